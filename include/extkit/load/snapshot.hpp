#pragma once

// Snapshots as versioned JSON text, which every later release reads. Safe to call from any thread.

#include <string>
#include <string_view>

#include "extkit/runtime/machine_snapshot.hpp"
#include "extkit/runtime/stance.hpp"

namespace extkit {

/// The newest version. `to_json` writes the oldest one that can hold the snapshot.
inline constexpr int snapshot_version = 2;

[[nodiscard]] std::string to_json(const machine::Snapshot& snapshot);
[[nodiscard]] std::string to_json(const stance::Snapshot& snapshot);

/// Each accepts any bytes. If they are not a snapshot of that kind, it returns the reason and leaves `snapshot`
/// unchanged.
[[nodiscard]] std::string from_json(std::string_view text, machine::Snapshot& snapshot);
[[nodiscard]] std::string from_json(std::string_view text, stance::Snapshot& snapshot);

}  // namespace extkit

#pragma once

// A scheduler's snapshot as versioned JSON text, which every later release reads. Safe to call from any thread.

#include <string>
#include <string_view>

#include "extkit/runtime/multitask_snapshot.hpp"

namespace extkit {

[[nodiscard]] std::string to_json(const multitask::Snapshot& snapshot);

/// Accepts any bytes. If they are not a scheduler's snapshot, it returns the reason and leaves `snapshot` unchanged.
[[nodiscard]] std::string from_json(std::string_view text, multitask::Snapshot& snapshot);

}  // namespace extkit

#pragma once

// Numbers that change when a part of a playbook does, but not when it only moves in its file. They are stored in
// snapshots, so how they are worked out is part of that format.

#include <cstdint>
#include <vector>

#include "runtime/multitask/program.hpp"
#include "runtime/multitask/snapshot/saved_world.hpp"

namespace extkit::multitask {

[[nodiscard]] std::uint64_t fingerprint_of(const Program& program, const Declaration& thing);
[[nodiscard]] std::vector<SavedFingerprint> interaction_fingerprints(const Program& program);
/// Of the postures, the floor, the walls, and the orders of the scenario.
[[nodiscard]] std::vector<SavedFingerprint> block_fingerprints(const Program& program, const Scene& scene,
                                                               std::string_view scenario);

}  // namespace extkit::multitask

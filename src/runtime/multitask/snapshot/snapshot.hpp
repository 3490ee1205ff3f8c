#pragma once

// Saving a director, and restoring one whose playbook may have been edited since.

#include <array>

#include "runtime/multitask/scheduler/director.hpp"
#include "runtime/multitask/snapshot/saved_world.hpp"

namespace extkit::multitask {

/// By `Director::Release::Kind`.
inline constexpr std::array<std::string_view, 4> release_kinds = {"news", "slot", "surface", "portable"};
/// By `Activity::Phase`, and then the loop.
inline constexpr std::array<std::string_view, 4> step_lists = {"begin", "repeat", "end", "loop"};

/// In the order of `step_lists`.
inline std::array<const std::vector<Step>*, 4> step_lists_of(const Interaction& interaction) {
    return {&interaction.begin, &interaction.repeat, &interaction.end, &interaction.loop};
}

[[nodiscard]] SavedWorld save_world(const Director& director);
/// The director must be new, and is of no use if the world is refused.
[[nodiscard]] Restored restore_world(const SavedWorld& world, Director& director);

}  // namespace extkit::multitask

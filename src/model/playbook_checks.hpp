#pragma once

// What the source files that implement `validate(Playbook)` share.

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "extkit/model/playbook.hpp"
#include "model/ticked.hpp"

namespace extkit::multitask {

/// `Any`, `All` and `Use` within each other. All recursion over parts is bounded by this.
inline constexpr std::size_t deepest_parts = 64;
/// In one block, with every `Use` written out.
inline constexpr std::size_t most_parts = 10'000;
inline constexpr std::size_t most_corners = 1'000;
inline constexpr std::size_t most_walls = 100'000;
/// In seconds: some thirty years, which a double still counts in microseconds.
inline constexpr double longest_time = 1e9;

/// The name by which `Requires` and `Set` mean the actor.
inline constexpr std::string_view self_name = "self";

/// Whether a brain's `Do` of that name is an order to its actor, and not a call to the host.
inline bool drives_actor(std::string_view call) {
    return call == "queue" || call == "cancel";
}

/// The element with that name or, if `name` is empty, the only element. Null if there is none.
template <typename Named>
const Named* named_or_only(const std::vector<Named>& all, std::string_view name) {
    for (const Named& one : all) {
        if (one.name == name) return &one;
    }
    return name.empty() && all.size() == 1 ? &all.front() : nullptr;
}

/// Checks the parts of all constraints, interactions, objects and actors.
void validate_parts(const Playbook& playbook, std::vector<Problem>& problems);

}  // namespace extkit::multitask

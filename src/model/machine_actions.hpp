#pragma once

#include <cstddef>
#include <vector>

#include "extkit/model/machine.hpp"

namespace extkit::machine {

/// How deep `When`s may nest, which bounds all recursion over actions.
inline constexpr std::size_t deepest_when = 32;
inline constexpr std::size_t most_fields = 32;

/// The expression that stands for an argument of a `Do`. Null for a constant.
inline const Expression* computed_argument(const Action& action, std::size_t index) {
    const auto& all = action.computed_arguments;
    return index < all.size() && !all[index].terms.empty() ? &all[index] : nullptr;
}

/// Calls `visit` with every action of a block, those inside a `When` too.
template <typename Visit>
void for_each_action(const std::vector<Action>& actions, Visit&& visit, std::size_t depth = 0) {
    for (const Action& action : actions) {
        visit(action);
        if (action.kind != Action::Kind::when || depth == deepest_when) continue;
        for_each_action(action.then, visit, depth + 1);
        for_each_action(action.otherwise, visit, depth + 1);
    }
}

/// The same for a state, with the actions of its transitions.
template <typename Visit>
void for_each_action(const State& state, Visit&& visit) {
    for (const auto* block :
         {&state.enter, &state.initial.actions, &state.update, &state.pause, &state.resume, &state.exit}) {
        for_each_action(*block, visit);
    }
    for (const Transition& transition : state.transitions) for_each_action(transition.actions, visit);
}

template <typename Visit>
void for_each_action(const Machine& machine, Visit&& visit) {
    for_each_action(machine.initial.actions, visit);
    for (const State& state : machine.states) for_each_action(state, visit);
}

}  // namespace extkit::machine

#pragma once

#include "extkit/model/machine.hpp"

namespace extkit::machine {

/// Calls `visit` with every action of a state, those of its transitions too.
template <typename Visit>
void for_each_action(const State& state, Visit&& visit) {
    for (const auto* block :
         {&state.enter, &state.initial.actions, &state.update, &state.pause, &state.resume, &state.exit}) {
        for (const Action& action : *block) visit(action);
    }
    for (const Transition& transition : state.transitions) {
        for (const Action& action : transition.actions) visit(action);
    }
}

template <typename Visit>
void for_each_action(const Machine& machine, Visit&& visit) {
    for (const Action& action : machine.initial.actions) visit(action);
    for (const State& state : machine.states) for_each_action(state, visit);
}

}  // namespace extkit::machine

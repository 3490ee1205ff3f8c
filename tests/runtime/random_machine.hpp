#pragma once

#include <random>
#include <string>
#include <utility>

#include "extkit/runtime/machine.hpp"

namespace extkit::test {

/// Makes statecharts that use every feature. Some have problems, and some run away.
class RandomMachines {
public:
    explicit RandomMachines(unsigned seed) : chance_(seed) {}

    unsigned below(std::size_t bound) { return static_cast<unsigned>(chance_() % bound); }

    std::string event() {
        constexpr const char* names[] = {"a", "a.x", "b", "c", "d"};
        return names[below(5)];
    }

    machine::Machine next() {
        model_ = {.name = "random", .variables = {{"n", 0.0}}};
        rarity_ = 3 + below(12);
        for (unsigned count = 2 + below(3); count > 0; --count) add_state(machine::no_state, 0);
        for (machine::State& state : model_.states) {
            if (state.kind == Kind::plain || state.kind == Kind::parallel) furnish(state);
        }
        return std::move(model_);
    }

private:
    using Kind = machine::State::Kind;
    using Transition = machine::Transition;

    bool rarely() { return below(rarity_) == 0; }

    machine::StateId add(Kind kind, machine::StateId parent) {
        const auto id = static_cast<machine::StateId>(model_.states.size());
        model_.states.push_back({.name = "s" + std::to_string(id), .kind = kind, .parent = parent});
        return id;
    }

    void add_state(machine::StateId parent, int depth) {
        const bool nests = depth < 3 && below(5) < 2;
        const Kind kind = nests && below(3) == 0 ? Kind::parallel : Kind::plain;
        const machine::StateId id = add(kind, parent);
        if (!nests) return;
        for (unsigned count = 2 + below(2); count > 0; --count) add_state(id, depth + 1);
        if (kind == Kind::plain && rarely()) add(Kind::final, id);
        if (below(3) == 0) add(below(2) == 0 ? Kind::history : Kind::deep_history, id);
    }

    std::string any_state() { return model_.states[below(model_.states.size())].name; }

    machine::Action action() {
        using Action = machine::Action;
        using Term = machine::Term;
        switch (below(6)) {
            case 0: return {.kind = Action::Kind::raise, .name = event()};
            case 1: return {.kind = Action::Kind::send, .name = event(), .delay = 0.5 * below(4), .id = "timer"};
            case 2: return {.kind = Action::Kind::cancel, .name = "timer"};
            case 3:
                return {.kind = Action::Kind::set,
                        .name = "n",
                        .value = {{{.value = 1.0}, {Term::Kind::variable, "n"}, {Term::Kind::subtract}}}};
            default: return {.name = "call" + std::to_string(below(100))};
        }
    }

    Transition transition() {
        using Term = machine::Term;
        Transition made{.internal = rarely()};
        if (rarely()) {
            made.trigger = Transition::Trigger::after;
            made.delay = 0.5 + 0.5 * below(4);
        } else {
            made.events = {{rarely() ? "done" : event()}};
        }
        if (rarely()) made.guard = {{{Term::Kind::variable, "n"}, {.value = 0.0}, {Term::Kind::equal}}};
        if (rarely()) made.actions = {action()};
        if (!rarely()) made.targets = {{any_state()}};
        return made;
    }

    void furnish(machine::State& state) {
        for (auto* block : {&state.enter, &state.exit, &state.pause, &state.resume}) {
            if (rarely()) block->push_back(action());
        }
        for (unsigned count = 1 + below(3); count > 0; --count) state.transitions.push_back(transition());
        if (state.parent != machine::no_state || !rarely()) return;
        if (&state == &model_.states.back() || state.name != "s0") {
            state.transitions.push_back({.events = {{event()}}, .kind = Transition::Kind::pop});
        }
        for (const machine::State& other : model_.states) {
            if (other.parent != machine::no_state || &other <= &state) continue;
            state.transitions.insert(
                state.transitions.begin(),
                {.events = {{event()}}, .kind = Transition::Kind::push, .targets = {{other.name}}});
        }
    }

    std::mt19937 chance_;
    machine::Machine model_;
    unsigned rarity_ = 1;
};

}  // namespace extkit::test

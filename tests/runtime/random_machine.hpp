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
        model_.events = {{"a", {{"size", 1.0}}}, {"a.x", {{"label", "x"}}}, {"b", {{"loud", true}, {"size", 2.0}}}};
        model_.functions = {{"ask", 0.0}};
        rarity_ = 3 + below(12);
        for (unsigned count = 2 + below(3); count > 0; --count) add_state(machine::no_state, 0);
        for (machine::State& state : model_.states) {
            if (state.kind == Kind::plain || state.kind == Kind::parallel) furnish(state);
        }
        return std::move(model_);
    }

private:
    using Kind = machine::State::Kind;
    using Action = machine::Action;
    using Term = machine::Term;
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

    /// `has_field` if it stands in a transition whose event has one.
    machine::Term number(bool has_field) {
        switch (below(6)) {
            case 0: return {Term::Kind::random};
            case 1: return {Term::Kind::function, "ask"};
            case 2: return {.value = 0.5 * below(4)};
            default: return {Term::Kind::variable, has_field && below(4) != 0 ? "event.size" : "n"};
        }
    }

    /// A quotient can fail.
    machine::Expression sum(bool has_field) {
        constexpr Term::Kind signs[] = {Term::Kind::add, Term::Kind::minimum, Term::Kind::remainder};
        return {{number(has_field), number(has_field), {signs[below(3)]}}};
    }

    machine::Expression condition(bool has_field) {
        constexpr Term::Kind signs[] = {Term::Kind::less, Term::Kind::equal, Term::Kind::greater_equal};
        machine::Expression made = below(2) == 0 ? sum(has_field) : machine::Expression{{number(has_field)}};
        made.terms.insert(made.terms.end(), {number(has_field), {signs[below(3)]}});
        return made;
    }

    machine::Action post(machine::Action action, bool has_field) {
        if (action.name[0] <= 'b' && below(4) != 0) action.fields = {{"size", sum(has_field)}};
        if (action.kind == Action::Kind::send && below(3) == 0) action.computed_delay = {{number(has_field)}};
        return action;
    }

    machine::Action action(bool has_field = false) {
        switch (below(8)) {
            case 0: return post({.kind = Action::Kind::raise, .name = event()}, has_field);
            case 1:
                return post({.kind = Action::Kind::send, .name = event(), .delay = 0.5 * below(4), .id = "timer"},
                            has_field);
            case 2: return {.kind = Action::Kind::cancel, .name = "timer"};
            case 3:
                return {.kind = Action::Kind::set,
                        .name = "n",
                        .value = {{{.value = 1.0}, number(has_field), {Term::Kind::subtract}}}};
            case 4:
                return {.kind = Action::Kind::when,
                        .value = condition(has_field),
                        .then = {action(has_field)},
                        .otherwise = {action(has_field)}};
            case 5: return {.name = "show", .arguments = {0.0}, .computed_arguments = {sum(has_field)}};
            default: return {.name = "call" + std::to_string(below(100))};
        }
    }

    Transition transition() {
        Transition made{.internal = rarely()};
        if (below(40) == 0) {
            made.trigger = Transition::Trigger::always;
            made.guard = {{{Term::Kind::random}, {.value = 0.3}, {Term::Kind::less}}};
        } else if (rarely()) {
            made.trigger = Transition::Trigger::after;
            made.delay = 0.5 + 0.5 * below(4);
            if (below(3) == 0) made.computed_delay = {{{Term::Kind::random}, {.value = 0.5}, {Term::Kind::add}}};
        } else {
            made.events = {{rarely() ? "done" : event()}};
        }
        const bool has_field = !made.events.empty() && made.events[0].name[0] <= 'b';
        if (made.guard.terms.empty() && below(3) == 0) made.guard = condition(has_field);
        if (rarely()) made.actions = {action(has_field)};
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

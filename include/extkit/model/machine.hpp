#pragma once

// A statechart, `{Machine ...}`, as plain values. Names are case-sensitive. A `Chart` checks and compiles it.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/model/expression.hpp"
#include "extkit/model/origin.hpp"

namespace extkit::machine {

/// An index into `Machine::states`.
using StateId = std::uint32_t;
inline constexpr StateId no_state = 0xFFFF'FFFF;

/// A reference to a state or an event by name.
struct Reference {
    std::string name;
    Origin origin = 0;
};

/// `{Field "damage" "hp / 2"}` in a `Raise` or a `Send`.
struct FieldValue {
    std::string name;
    Expression value;
    Origin origin = 0;
};

struct Action {
    enum class Kind : std::uint8_t {
        call,    ///< `Do`: calls the host with `name` and `arguments`.
        set,     ///< Gives the variable `name` the result of `value`.
        raise,   ///< Queues the event `name` ahead of all that come from outside.
        send,    ///< Queues the event `name` as if from outside, after `delay`.
        cancel,  ///< Withdraws the waiting sends whose `id` is `name`.
        when,    ///< Runs `then` if `value` is true, and else `otherwise`. It has no name.
    };

    Kind kind = Kind::call;
    std::string name;
    std::vector<Value> arguments;
    Expression value;
    double delay = 0;  ///< In seconds.
    std::string id;
    Origin origin = 0;
    /// Empty, or one for each of `arguments`. One that has terms stands for its argument.
    std::vector<Expression> computed_arguments;
    Expression computed_delay;       ///< If it has terms, it stands for `delay`.
    std::vector<FieldValue> fields;  ///< Those that are left out have their defaults.
    std::vector<Action> then;
    std::vector<Action> otherwise;
};

struct Transition {
    enum class Trigger : std::uint8_t {
        event,   ///< `On`: any of `events`. `hit` also matches `hit.fire`, and `*` matches all.
        always,  ///< No event is needed.
        after,   ///< `delay` seconds after the state was entered.
    };

    enum class Kind : std::uint8_t {
        to,     ///< Goes to `targets`. With none, only the actions run.
        push,   ///< Covers the active states with the one target, a top-level state.
        pop,    ///< Exits the active states and uncovers those beneath.
        reset,  ///< Exits the whole stack, then goes to `targets`.
    };

    Trigger trigger = Trigger::event;
    std::vector<Reference> events;
    double delay = 0;
    Expression guard;
    Kind kind = Kind::to;
    std::vector<Reference> targets;
    bool internal = false;  ///< If all targets lie inside the source, the source stays active.
    std::vector<Action> actions;
    Origin origin = 0;
    Expression computed_delay;  ///< If it has terms, it stands for `delay`. It is evaluated after the entry actions.
};

/// Where a machine or a state starts, or where a history leads before it remembers anything.
struct Initial {
    std::vector<Reference> targets;  ///< With none, the first child.
    std::vector<Action> actions;     ///< They run after the parent's entry and before the child's.
};

struct State {
    enum class Kind : std::uint8_t {
        plain,         ///< A leaf, or a state of which one child is active.
        parallel,      ///< All its children are active.
        final,         ///< Its parent is done.
        history,       ///< Never active: a target that stands for the child that its parent last had.
        deep_history,  ///< The same for the leaves.
    };

    std::string name;
    Kind kind = Kind::plain;
    StateId parent = no_state;
    Initial initial;
    std::vector<Transition> transitions;  ///< The first that fits is taken.
    std::vector<Action> enter;
    std::vector<Action> exit;
    std::vector<Action> pause;   ///< When a push covers it.
    std::vector<Action> resume;  ///< When a pop uncovers it.
    std::vector<Action> update;  ///< Each time that the clock is advanced.
    Origin origin = 0;
};

[[nodiscard]] std::string_view to_string(State::Kind kind);
[[nodiscard]] std::string_view to_string(Transition::Trigger trigger);
[[nodiscard]] std::string_view to_string(Transition::Kind kind);
[[nodiscard]] std::string_view to_string(Action::Kind kind);

struct Variable {
    std::string name;
    Value value;  ///< The initial value. The variable's type never changes.
    Origin origin = 0;
};

/// `{Event "hit" {Field "damage" 0}}`. An event that extends it, such as `hit.fire`, has these fields too.
struct EventType {
    std::string name;
    std::vector<Variable> fields;  ///< With their defaults.
    Origin origin = 0;
};

struct Machine {
    std::string name;
    std::vector<State> states;  ///< In source order: each state is directly followed by all that it holds.
    std::vector<Variable> variables;
    Initial initial;
    Origin origin = 0;
    std::vector<EventType> events;
    std::vector<Variable> functions;  ///< The value gives the type, and the answer when the host gives none.
};

}  // namespace extkit::machine

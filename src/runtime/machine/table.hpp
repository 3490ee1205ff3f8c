#pragma once

// The compiled form of a machine: every name is a number, and all that can be known before it runs is worked out.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "extkit/runtime/machine_chart.hpp"
#include "model/ticked.hpp"
#include "runtime/machine/events.hpp"
#include "runtime/machine/formula.hpp"

namespace extkit::machine {

using EdgeId = std::uint32_t;
inline constexpr std::uint32_t no_id = 0xFFFF'FFFF;

/// Where an expression finds a field of the present event. Fields of one name share a slot.
struct FieldSlot {
    std::uint32_t slot = 0;
    Type type = Type::number;
};

/// The fields that an event carries. The three lists are in step.
struct Layout {
    std::vector<Variable> fields;
    std::vector<Value> defaults;
    std::vector<FieldSlot> slots;
    Origin origin = 0;

    /// The place of a field, or their number if there is none of that name.
    [[nodiscard]] std::size_t find(std::string_view name) const {
        return static_cast<std::size_t>(std::ranges::find(fields, name, &Variable::name) - fields.begin());
    }
};

/// An argument of a `Do`, or a field of a `Raise` or a `Send`, that is computed when the action runs.
struct ComputedValue {
    std::size_t place = 0;
    Formula formula;
};

/// A compiled action. A `When` is directly followed by the commands of its two branches.
struct Command {
    const Action* action = nullptr;  ///< Null for the jump over an `Else`.
    std::uint32_t subject = 0;       ///< The variable or event, or how many commands a `When` or a jump skips.
    std::uint32_t send_id = no_id;   ///< An index into `Table::send_ids`.
    Time delay{};
    Formula value;  ///< That of a `Set`, the condition of a `When`, or the computed delay of a `Send`.
    Call call;      ///< For a `Do`. If it has computed arguments, `subject` is its place in `Table::arguments`.
    std::vector<ComputedValue> computed;
};

using Commands = std::vector<Command>;

/// A compiled transition.
struct Edge {
    const Transition* transition = nullptr;
    /// As written, except that going to a top-level final state is a reset, since that unwinds the stack.
    Transition::Kind kind = Transition::Kind::to;
    StateId source = 0;
    StateId domain = no_state;  ///< Every active state below it is exited. None if only the actions run.
    /// It goes to a history of a state around its source. The domain of a step then depends on what the history stands
    /// for, and `domain` is only the widest that it can be.
    bool recalls = false;
    std::vector<StateId> targets;  ///< Sorted.
    Formula guard;
    Time delay{};  ///< 0 if it is computed.
    Formula computed_delay;
    Commands commands;
};

struct Handler {
    EventRange events;
    EdgeId edge = 0;
};

/// A compiled state. Ids are in source order, so what it holds is the range from `first` to `end`.
struct Vertex {
    StateId parent = no_state;
    StateId first = 0;
    StateId end = 0;
    StateId top = no_state;  ///< The top-level state that it is or lies in.
    State::Kind kind = State::Kind::plain;
    bool remembers_leaves = false;
    std::uint32_t memory = no_id;  ///< Its index in `Table::remembering`, if it has a history.
    EventId done_event = 0;
    std::vector<StateId> children;  ///< Without histories.
    std::vector<StateId> initial;   ///< Sorted.
    std::vector<Handler> handlers;
    std::vector<EdgeId> always;
    std::vector<EdgeId> afters;
    Commands on_initial, on_enter, on_exit, on_pause, on_resume, on_update;

    [[nodiscard]] bool is_history() const { return kind == State::Kind::history || kind == State::Kind::deep_history; }
    [[nodiscard]] bool is_parallel() const { return kind == State::Kind::parallel; }
    [[nodiscard]] bool is_final() const { return kind == State::Kind::final; }
    [[nodiscard]] bool is_leaf() const { return children.empty(); }
    [[nodiscard]] bool is_compound() const { return !is_leaf() && !is_parallel(); }
    /// Whether `state` lies strictly inside.
    [[nodiscard]] bool holds(StateId state) const { return state >= first && state < end; }
};

struct Shortcut;

/// The shortcuts of one leaf: that for an event can only be `first[event & mask]`.
struct ShortcutRow {
    const Shortcut* first = nullptr;
    std::uint32_t mask = 0;
};

/// A guard that compares a field of the event with a variable or a constant. All are numbers.
struct Threshold {
    double constant = 0;
    VariableId variable = no_id;  ///< None, if the bound is `constant`.
    std::uint8_t place = 0;       ///< Of the field, in the event's `Layout`.
    std::uint8_t outcomes = 0;    ///< As in `Formula`, with the field on the left.

    [[nodiscard]] bool holds(const Value* variables, const Value* fields) const {
        const double bound = variable != no_id ? number_in(variables[variable]) : constant;
        return is_outcome(outcomes, number_in(fields[place]), bound);
    }
};

/// What an event does while one leaf alone is active, where that is only to run actions and make `leaf` the active one.
struct Shortcut {
    static constexpr std::uint64_t vacant = ~std::uint64_t{0};
    static constexpr std::uint64_t elaborate = std::uint64_t{1} << 32U;

    /// The event, plus `elaborate` if there is a `guard` or an `edge`, so that one comparison finds a plain step.
    std::uint64_t key = vacant;
    ShortcutRow next;            ///< The row of `leaf`.
    const Call* call = nullptr;  ///< The only action of the step, if that is a `Do` of constants as `leaf` is entered.
    StateId leaf = no_state;     ///< None, if no transition takes the event.
    EdgeId edge = no_id;         ///< None, if there is no action but `call`.
    const Formula* guard = nullptr;       ///< It is repeatable, so the general step can still take over.
    const Shortcut* otherwise = nullptr;  ///< If the guard refuses. Null for the general step.
    Threshold threshold;                  ///< The `guard`, in a chain that has `numbers`.
    /// How many fields the event has, if all are numbers and only thresholds read them, up to the end of the chain.
    /// They can then stay where the host has them.
    std::size_t numbers = std::dynamic_extent;

    [[nodiscard]] bool is_for(EventId event) const { return (key & ~elaborate) == event; }
};

/// The most of each that an instance holds at once, so that it can allocate in advance.
struct Sizes {
    std::size_t states = 0;  ///< Active ones.
    std::size_t leaves = 0;
    std::size_t afters = 0;

    std::size_t defaults = 0;        ///< Initials and history defaults that have actions.
    std::size_t covered_states = 0;  ///< Top-level ones.
    std::size_t covered_leaves = 0;
    std::size_t covered_afters = 0;
    std::size_t raised = 0;
    std::size_t sent = 0;
    std::size_t text = 0;  ///< The length of a string.

    std::size_t fields = 0;    ///< Of one event.
    std::size_t slots = 0;     ///< See `FieldSlot`.
    std::size_t payloads = 0;  ///< Raised and sent events that have fields of their own.
    std::size_t answers = 0;   ///< See `Surroundings`.
};

/// It points into its own `model`, so it cannot be moved. With problems, only the names can be relied on.
struct Table {
    Machine model;
    std::vector<Problem> problems;

    std::vector<Vertex> vertices;  ///< By `StateId`, and then one for the machine itself.
    StateId root = 0;
    std::vector<Edge> edges;  ///< Those of each state are together, in source order.

    Events events;
    EventId error = 0;
    std::vector<bool> handled;  ///< By `EventId`.
    std::vector<std::string> calls;
    std::vector<std::string> send_ids;
    std::unordered_map<std::string_view, StateId> state_ids;
    std::unordered_map<std::string_view, VariableId> variable_ids;
    std::unordered_map<std::string_view, std::uint32_t> function_ids;
    std::deque<Layout> layouts;          ///< The first has no fields.
    std::vector<const Layout*> carried;  ///< By `EventId`.
    /// The arguments of each `Do` that computes some, in a row. An instance fills in its own copy.
    std::vector<Value> arguments;

    std::vector<StateId> remembering;  ///< The states that have a history.
    std::vector<std::size_t> memory_sizes;
    std::vector<VariableId> assigned_texts;  ///< The strings that a `Set` changes.
    std::vector<ShortcutRow> rows;           ///< By `StateId`.
    std::vector<Shortcut> shortcuts;
    std::deque<Shortcut> alternatives;  ///< What `Shortcut::otherwise` points to.
    Sizes sizes;
    bool has_always = false;
    bool has_update = false;
    bool has_random = false;
    bool polls = false;  ///< An `Always` asks the host, whose answer can change between any two inputs.

    const Vertex& operator[](StateId state) const { return vertices[state]; }

    [[nodiscard]] const Layout& layout(EventId event) const { return *carried[event]; }

    [[nodiscard]] const std::string& name(StateId state) const {
        return state == root ? model.name : model.states[state].name;
    }

    /// Whether `state` is `outer` or lies inside it.
    [[nodiscard]] bool within(StateId state, StateId outer) const {
        return state == outer || vertices[outer].holds(state);
    }

    /// The child of `outer` that is or holds `state`.
    [[nodiscard]] StateId child_toward(StateId outer, StateId state) const {
        const auto& children = vertices[outer].children;
        return *std::prev(std::upper_bound(children.begin(), children.end(), state));
    }

    /// Those of the sorted `states` that are `outer` or lie inside it.
    [[nodiscard]] std::span<const StateId> part_in(std::span<const StateId> states, StateId outer) const {
        if (outer == root) return states;
        const auto first = std::lower_bound(states.begin(), states.end(), outer);
        const auto end = std::lower_bound(first, states.end(), vertices[outer].end);
        return states.subspan(static_cast<std::size_t>(first - states.begin()), static_cast<std::size_t>(end - first));
    }

    /// The innermost compound state that holds the source of `edge` and the sorted `targets`, or else the root.
    [[nodiscard]] StateId domain_for(const Edge& edge, std::span<const StateId> targets) const {
        StateId id = edge.transition->internal ? edge.source : vertices[edge.source].parent;
        for (; id != root; id = vertices[id].parent) {
            const Vertex& outer = vertices[id];
            if (outer.is_compound() && outer.holds(targets.front()) && outer.holds(targets.back())) break;
        }
        return id;
    }

    /// Whether `targets` is just a history of a state around `inner`.
    [[nodiscard]] bool is_history_around(std::span<const StateId> targets, StateId inner) const {
        if (targets.size() != 1) return false;
        const Vertex& target = vertices[targets[0]];
        return target.is_history() && vertices[target.parent].holds(inner);
    }

    /// Whether two states, `a` not after `b`, can be entered in one step.
    [[nodiscard]] bool compatible(StateId a, StateId b) const;
};

std::shared_ptr<const Table> compile(Machine model);

const Table& table_of(const Chart& chart);

}  // namespace extkit::machine

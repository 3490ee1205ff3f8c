#pragma once

// Running a statechart.
//
//     Instance game(chart);
//     game.on_call([&](const Call& call) { ... });
//     game.start();
//     game.send("new_game");
//     game.send("hit", {{"damage", 30.0}});
//     game.advance(from_seconds(0.016));

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/runtime/machine_chart.hpp"
#include "extkit/runtime/machine_snapshot.hpp"
#include "extkit/runtime/restored.hpp"

namespace extkit::machine {

class Interpreter;  // Internal.

/// A `{Do "name" ARG...}`. Its views are valid as long as the chart is, but if an argument is a `{Value ...}`,
/// `arguments` is valid only during the callback.
struct Call {
    std::uint32_t id = 0;  ///< An index into `Chart::calls()`.
    std::string_view name;
    std::span<const Value> arguments;
};

/// An expression asks for the value of a `{Function ...}`. The name is valid as long as the chart is.
struct Question {
    std::uint32_t id = 0;  ///< An index into `Machine::functions`.
    std::string_view name;
};

/// A value for a variable, or for a field of an event.
struct NamedValue {
    std::string_view name;
    Value value;
};

/// What became of an event with fields.
enum class Sent : std::uint8_t {
    taken,
    not_taken,  ///< No transition took it, or it comes from a callback and waits.
    bad_field,  ///< It was not sent: it has no such field, or a value has another type or is not finite.
};

/// One thing that an instance does, for logs and debuggers. Its views are valid during the callback.
struct Trace {
    enum class Kind : std::uint8_t {
        event,  ///< An event that the machine raised or sent, or that came from a callback, is taken from its queue.
        timer,  ///< An `After` of the state `name` is due.
        exit,   ///< For these four, `name` is the state.
        enter,  ///< Each comes before the state's actions.
        pause,
        resume,
        action,  ///< `action` is about to run; a `Set` has just run.
        error,   ///< The expression `name` has no finite result.
    };

    Kind kind = Kind::event;
    std::string_view name;
    const Action* action = nullptr;
    /// The arguments of a `Do`, the result of a `When`, or the fields of an event, a `Raise` or a `Send`.
    std::span<const Value> values;
    Time delay{};  ///< Of a `Send`.
};

/// A transition that is about to be taken, or whose guard has refused.
struct Decision {
    bool taken = false;
    StateId source = 0;
    const Transition* transition = nullptr;  ///< One of those of `source` in `Chart::model()`.
};

/// Why an instance has stopped.
struct Fault {
    enum class Kind : std::uint8_t {
        bad_chart,      ///< The chart has problems.
        runaway,        ///< It went past one of its `Limits`.
        covered_state,  ///< A transition pushes or targets a state that is on the stack.
        empty_stack,    ///< A pop finds nothing beneath.
    };

    Kind kind = Kind::bad_chart;
    std::string message;
    Origin origin = 0;           ///< The transition that caused it, if any.
    std::vector<StateId> cycle;  ///< For a runaway, the sources of the transitions that repeat.
};

enum class Status : std::uint8_t {
    ready,    ///< Not started.
    running,  ///< Waiting for events.
    done,     ///< In a top-level final state.
    failed,   ///< Stopped by a `Fault`.
};

[[nodiscard]] std::string_view to_string(Trace::Kind kind);
[[nodiscard]] std::string_view to_string(Fault::Kind kind);
[[nodiscard]] std::string_view to_string(Status status);

/// What keeps a chart from hanging its host. The size of the chart is added to `steps` and `queued`.
struct Limits {
    std::size_t steps = 10'000;     ///< The steps that one input may cause at one instant of the clock.
    std::size_t work = 20'000'000;  ///< The steps, exits, entries and actions of one input, over all its instants.
    std::size_t queued = 10'000;    ///< Waiting events and timers.
};

/// One run of a chart. Use it on one thread at a time; instances of one chart are independent. A copy goes on from
/// the same point, with the same callbacks. One that was moved from may only be assigned to or destroyed.
///
/// Each input runs to completion, along with the events that the machine sends itself and that are due. Inputs
/// allocate nothing, unless one action has several events waiting at once, which can make its queue grow, or a
/// string from a field or a function is copied.
///
/// Callbacks must not throw, nor copy, move or destroy the instance, nor replace a callback. They may read it, `set`
/// variables and `send` events, which are queued. `start`, `advance`, `save` and `restore` do nothing there.
class Instance {
public:
    explicit Instance(Chart chart, Limits limits = {});
    Instance(const Instance& other);
    Instance(Instance&& other) noexcept;
    Instance& operator=(const Instance& other);
    Instance& operator=(Instance&& other) noexcept;
    ~Instance();

    /// Sets the callback that carries out `Do`. Without one, `Do` does nothing.
    void on_call(std::function<void(const Call&)> callback);
    /// Sets the callback for each exit, action and entry. Tracing makes events several times slower.
    void on_trace(std::function<void(const Trace&)> callback);
    /// Sets the callback for each transition that is taken and each guard that refuses. It is called in order with
    /// that of `on_trace`, and costs as much.
    void on_decision(std::function<void(const Decision&)> callback);
    /// Sets the callback that answers each evaluation of a `Function`. It may only read the instance. Without an
    /// answer the declared value holds. One that has another type or is not finite raises `error.execution`.
    void on_function(std::function<std::optional<Value>(const Question&)> callback);

    /// Starts the sequence of `random()` anew. It is the same on every platform, and the first seed is 0.
    void seed(std::uint64_t seed);

    /// Enters the initial states, if the instance is `ready`. Variables can be set before.
    void start();

    /// Whether the event was taken by a transition. It is dropped unless the instance is `running`.
    bool send(EventId event);
    bool send(std::string_view event);
    /// Sends an event with the first of its fields, in the order of `Chart::fields`. The rest have their defaults.
    Sent send(EventId event, std::span<const Value> fields);
    Sent send(EventId event, std::initializer_list<Value> fields) { return send(event, std::span(fields)); }
    /// The same with any of its fields, by name.
    Sent send(std::string_view event, std::span<const NamedValue> fields);
    Sent send(std::string_view event, std::initializer_list<NamedValue> fields) {
        return send(event, std::span(fields));
    }

    /// Moves the clock on, firing each timer at its own time, and then runs the `Update` actions of the active states.
    void advance(Time elapsed);

    /// Sets a variable and takes the transitions that this enables. False, with nothing changed, if there is no such
    /// variable, or the value has another type or is not finite.
    bool set(VariableId variable, Value value);
    bool set(std::string_view variable, Value value);
    /// Sets all of them before any transition is tried, or none. An empty list only tries each `Always` again.
    bool set(std::span<const NamedValue> variables);
    bool set(std::initializer_list<NamedValue> variables) { return set(std::span(variables)); }
    /// Null if there is no such variable.
    [[nodiscard]] const Value* get(std::string_view variable) const;
    /// By `VariableId`.
    [[nodiscard]] std::span<const Value> variables() const;

    [[nodiscard]] const Chart& chart() const;
    [[nodiscard]] Status status() const;
    /// Null unless the instance has `failed`. It then stays as it was before the step that could not be taken.
    [[nodiscard]] const Fault* fault() const;

    /// The active leaves in source order, valid until the next input. A machine that is done keeps its final state.
    [[nodiscard]] std::span<const StateId> active() const;
    /// Whether a state, leaf or not, is active. A covered one is not.
    [[nodiscard]] bool in(StateId state) const;
    [[nodiscard]] bool in(std::string_view state) const;
    /// The top-level states under the top of the stack, lowest first, valid until the next input.
    [[nodiscard]] std::span<const StateId> covered() const;

    [[nodiscard]] Time now() const;
    /// How long it is until the next timer or delayed event, if one is waiting.
    [[nodiscard]] std::optional<Time> next_timer() const;

    /// Empty unless the instance is `running` or `done`.
    [[nodiscard]] std::optional<Snapshot> save() const;
    /// Goes on from a snapshot, whatever the status, without running entry actions. If it is refused, nothing changes.
    Restored restore(const Snapshot& snapshot);

private:
    std::unique_ptr<Interpreter> interpreter_;
};

}  // namespace extkit::machine

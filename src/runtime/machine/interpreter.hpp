#pragma once

// The algorithm of W3C SCXML over a table, with timers and a stack. Its parts are in send.cpp, inputs.cpp,
// faults.cpp, select.cpp, step.cpp and actions.cpp.

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "extkit/runtime/machine.hpp"
#include "runtime/machine/agenda.hpp"
#include "runtime/machine/entry.hpp"
#include "runtime/machine/table.hpp"

namespace extkit::machine {

/// Where the clock stops, far enough from the end of its type for any delay to be added.
inline constexpr Time end_of_time{std::int64_t{1} << 62};

inline constexpr Shortcut no_shortcut;

/// All that lasts from one input to the next, and so what a snapshot holds.
struct Progress {
    Status status = Status::ready;
    std::vector<StateId> leaves;   ///< The active ones, sorted. They imply the other active states.
    std::vector<StateId> covered;  ///< Top-level states, lowest first.
    std::vector<StateId> covered_leaves;
    Time now{};
    Agenda agenda;
    std::vector<Timer> frozen;  ///< The `After`s of covered states. `due` is the time that they have left.
    std::vector<Value> variables;
    Memories memories;
    Payloads payloads;
    std::uint64_t random = 0;
};

class Interpreter {
public:
    Interpreter(Chart chart, Limits limits);

    /// Allocates the memory that inputs need. A copy has to do so again.
    void reserve();

    void start();
    void advance(Time elapsed);
    bool set(VariableId variable, Value value);
    bool set(std::span<const NamedValue> variables);
    /// `unstarted` are `After`s of live states whose computed delays count from now.
    void resume_from(Progress progress, std::span<const EdgeId> unstarted);

    /// The commonest input, a step without a guard and with one call at most, is taken right here.
    bool send(EventId event) {
        const Shortcut& shortcut = row_.first[event & row_.mask];
        if (mode_ != Mode::direct || shortcut.key != event) [[unlikely]]
            return send_without_values(event);
        swap_leaf(shortcut);
        return true;
    }
    /// So is such a step for an event with numbers, where thresholds choose it.
    Sent send(EventId event, std::span<const Value> fields) {
        const Shortcut* shortcut = &row_.first[event & row_.mask];
        if (mode_ != Mode::direct || !shortcut->is_for(event) || shortcut->numbers != fields.size()) [[unlikely]]
            return send_with_values(event, fields);
        for (const Value& field : fields) {
            if (!can_hold(Type::number, field)) [[unlikely]]
                return Sent::bad_field;
        }
        while (shortcut->guard != nullptr && !shortcut->threshold.holds(progress_.variables.data(), fields.data()))
            shortcut = shortcut->otherwise;
        if (shortcut->leaf == no_state) [[unlikely]]
            return Sent::not_taken;
        swap_leaf(*shortcut);
        return Sent::taken;
    }
    Sent send_by_name(EventId event, std::span<const NamedValue> fields);

    void on_call(std::function<void(const Call&)> callback) { on_call_ = std::move(callback); }
    void on_function(HostFunctions callback) { on_function_ = std::move(callback); }
    void on_trace(std::function<void(const Trace&)> callback);
    void on_decision(std::function<void(const Decision&)> callback);
    void seed(std::uint64_t seed) { progress_.random = seed; }

    [[nodiscard]] const Chart& chart() const { return chart_; }
    [[nodiscard]] const Progress& progress() const { return progress_; }
    [[nodiscard]] const Fault* fault() const { return fault_.get(); }
    [[nodiscard]] bool busy() const { return mode_ >= Mode::busy; }
    [[nodiscard]] Configuration configuration() const { return {progress_.leaves, absent_}; }

private:
    /// An edge with the domain that it has in this step.
    struct Choice {
        const Edge* edge = nullptr;
        StateId domain = no_state;
    };

    enum class Mode : std::uint8_t {
        direct,       ///< Shortcuts apply: it is running and at rest in one leaf, with no stack and no tracing.
        resting,      ///< Between any other inputs.
        busy,         ///< In an input.
        interrupted,  ///< In an input, and a callback has sent an event.
    };

    // send.cpp: events from the host.
    bool send_without_values(EventId event);
    Sent send_with_values(EventId event, std::span<const Value> fields);
    Sent send_partly(EventId event, std::span<const Value> fields);
    Sent deliver(EventId event, std::span<const Value*> values);
    Sent enqueue(EventId event, std::span<const Value*> values);
    bool load(FieldSlot field, const Value& value);
    bool follow(EventId event);
    bool send_generally(EventId event);
    void send_by(const Shortcut& shortcut);
    void swap_leaf(const Shortcut& shortcut) {
        progress_.leaves[0] = shortcut.leaf;
        // Field by field: the next event would wait for one wide store to be read back in halves.
        row_.first = shortcut.next.first;
        row_.mask = shortcut.next.mask;
        if (shortcut.call == nullptr || !on_call_) return;
        mode_ = Mode::busy;
        on_call_(*shortcut.call);
        // The leaf has no `Always`, so only an event that the callback sent can take the machine further.
        if (mode_ == Mode::interrupted) [[unlikely]]
            return take_interruption();
        mode_ = Mode::direct;
    }

    // inputs.cpp: running to completion.
    [[nodiscard]] bool running() const { return progress_.status == Status::running; }
    void take_interruption();
    void variables_changed(bool has_text);
    void begin_input();
    void end_input();
    void settle();
    void run_until(Time time);
    bool handle(EventId event);
    void handle_queued(EventId event, std::uint32_t payload);
    void fire(const Timer& timer);
    void update(Time elapsed);

    // faults.cpp
    bool count_step();
    [[nodiscard]] bool near_a_limit() const;
    void stop_runaway(const std::string& what);
    void fail(Fault fault);

    // select.cpp: each fills `chosen_` and says whether it holds anything.
    bool select(EventId event);
    bool select_always();
    template <typename Pick>
    bool select_with(Pick pick);
    void choose(const Edge& edge);
    [[nodiscard]] Choice choice_of(const Edge& edge) const {
        return {&edge, edge.recalls ? recalled_domain(edge) : edge.domain};
    }
    [[nodiscard]] StateId recalled_domain(const Edge& edge) const;

    // step.cpp: taking the chosen transitions.
    void take_chosen();
    bool fits_stack(const Edge& edge);
    void list_active(StateId domain);
    void exit_listed();
    void leave_listed(Trace::Kind kind, Commands Vertex::*block);
    void remember(StateId state);
    void enter_planned();
    void enter(StateId state);
    void announce_done(StateId final_state);
    [[nodiscard]] bool all_regions_done(StateId parallel) const;
    void cover();
    void uncover();
    void resume();

    // actions.cpp
    bool passes(const Edge& edge) { return edge.guard.empty() || try_guard(edge); }
    bool try_guard(const Edge& edge);
    Operand evaluated(const Formula& formula);
    Operand compute(const Formula& formula);
    bool compute_all(const Command& command, std::span<Value> values);
    void run(const Commands& commands) {
        if (!commands.empty()) run_each(commands);
    }
    void run_each(const Commands& commands);
    bool call_computed(const Command& command);
    bool assign(const Command& command);
    void cancel(const Command& command);
    bool post(const Command& command);
    void announce(const Command& command, std::span<const Value> values = {}, Time delay = {}) const {
        if (on_trace_) on_trace_({Trace::Kind::action, command.action->name, command.action, values, delay});
    }
    void raise(EventId event, std::uint32_t payload = no_id);
    std::optional<Time> computed_delay(const Formula& formula);
    void arm(const Timer& timer);
    void trace(Trace::Kind kind, StateId state) const {
        if (on_trace_) on_trace_({kind, table_->name(state)});
    }

    const Table* table_;
    ShortcutRow row_{&no_shortcut, 0};  ///< That of the active leaf, if the mode is `direct`.
    std::function<void(const Call&)> on_call_;
    EventId known_events_ = 0;  ///< None, if the chart has problems.
    Mode mode_ = Mode::resting;
    bool resuming_ = false;    ///< Guards are tried only to see whether an edit has enabled an `Always`.
    bool changed_ = false;     ///< An `Always` may have become enabled.
    bool overflowed_ = false;  ///< A queue was full.
    Progress progress_;
    EventQueue raised_;
    std::size_t steps_ = 0;  ///< At this instant.
    std::size_t work_ = 0;   ///< For this input.

    Chart chart_;
    Limits limits_;
    std::function<void(const Trace&)> on_trace_;
    std::function<void(const Decision&)> on_decision_;
    HostFunctions on_function_;
    std::shared_ptr<const Fault> fault_;

    // Scratch space for one step.
    std::vector<Choice> chosen_;
    std::vector<StateId> listed_;      ///< States to exit, pause, resume or update, sorted; or those searched.
    std::span<const StateId> absent_;  ///< See `Configuration`.
    Entry entry_;
    std::vector<Operand> fields_;   ///< Those of the present event, by `FieldSlot::slot`.
    std::vector<Value> incoming_;   ///< Their values, if the event came from a queue.
    std::vector<Value> outgoing_;   ///< The fields of a `Raise` or a `Send`.
    std::vector<Value> arguments_;  ///< See `Table::arguments`.
    std::vector<Value> answers_;    ///< See `Surroundings`.
    double dt_ = 0;
    std::vector<const Edge*> recent_;  ///< Kept only when a limit is near, to name the cycle.
};

}  // namespace extkit::machine

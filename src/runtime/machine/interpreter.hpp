#pragma once

// The algorithm of W3C SCXML over a table, with timers and a stack. Its parts are in inputs.cpp, select.cpp,
// step.cpp and actions.cpp.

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
};

class Interpreter {
public:
    Interpreter(Chart chart, Limits limits);

    /// Allocates the memory that inputs need. A copy has to do so again.
    void reserve();

    void start();
    void advance(Time elapsed);
    bool set(VariableId variable, Value value);
    void resume_from(Progress progress);

    bool send(EventId event) {
        if (!direct_) return send_generally(event);
        StateId& leaf = progress_.leaves[0];
        const ShortcutRow row = table_->rows[leaf];
        const Shortcut& shortcut = table_->shortcuts[row.first + (event & row.mask)];
        if (shortcut.event != event || event == no_id) return send_generally(event);
        if (shortcut.edge != no_id) return send_by(shortcut);
        leaf = shortcut.leaf;
        if (shortcut.call != nullptr) run_alone(*shortcut.call);
        return true;
    }

    void on_call(std::function<void(const Call&)> callback) { on_call_ = std::move(callback); }
    void on_trace(std::function<void(const Trace&)> callback);

    [[nodiscard]] const Chart& chart() const { return chart_; }
    [[nodiscard]] const Progress& progress() const { return progress_; }
    [[nodiscard]] const Fault* fault() const { return fault_.get(); }
    [[nodiscard]] bool busy() const { return busy_; }
    [[nodiscard]] Configuration configuration() const { return {progress_.leaves, absent_}; }

private:
    /// An edge with the domain that it has in this step.
    struct Choice {
        const Edge* edge = nullptr;
        StateId domain = no_state;
    };

    // inputs.cpp: running to completion.
    [[nodiscard]] bool running() const { return progress_.status == Status::running; }
    bool send_generally(EventId event);
    bool send_by(const Shortcut& shortcut);
    void run_alone(const Command& call);
    void begin_input();
    void end_input();
    void settle();
    void run_until(Time time);
    bool handle(EventId event);
    void fire(const Timer& timer);
    void update();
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
    bool passes(const Edge& edge) { return edge.guard.empty() || compute(edge.guard).number == 1; }
    Operand compute(const Formula& formula);
    void run(const Commands& commands) {
        if (!commands.empty()) run_each(commands);
    }
    void run_each(const Commands& commands);
    bool assign(const Command& command);
    void raise(EventId event);
    void arm(const Timer& timer);
    void trace(Trace::Kind kind, StateId state) const {
        if (on_trace_) on_trace_({kind, table_->name(state)});
    }

    const Table* table_;
    bool direct_ = false;  ///< Shortcuts apply: it is running and at rest in one leaf, with no stack and no tracing.
    bool busy_ = false;
    bool changed_ = false;     ///< An `Always` may have become enabled.
    bool overflowed_ = false;  ///< A queue was full.
    Progress progress_;
    EventQueue raised_;
    std::size_t steps_ = 0;  ///< At this instant.
    std::size_t work_ = 0;   ///< For this input.

    Chart chart_;
    Limits limits_;
    std::function<void(const Call&)> on_call_;
    std::function<void(const Trace&)> on_trace_;
    std::shared_ptr<const Fault> fault_;

    // Scratch space for one step.
    std::vector<Choice> chosen_;
    std::vector<StateId> listed_;      ///< States to exit, pause, resume or update, sorted; or those searched.
    std::span<const StateId> absent_;  ///< See `Configuration`.
    Entry entry_;
    std::vector<const Edge*> recent_;  ///< Kept only when a limit is near, to name the cycle.
};

}  // namespace extkit::machine

// Running each input to completion, and stopping a run that does not complete.

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "runtime/machine/interpreter.hpp"

namespace extkit::machine {
namespace {

/// Room for events that callbacks send.
constexpr std::size_t spare_timers = 2;

/// Returns the last repetition of the cycle in `taken`, from its first state in source order. Empty if nothing repeats.
std::vector<const Edge*> last_lap(const std::vector<const Edge*>& taken) {
    if (taken.empty()) return {};
    const auto before = std::find(taken.rbegin() + 1, taken.rend(), taken.back());
    if (before == taken.rend()) return {};
    std::vector<const Edge*> lap(before.base(), taken.end());
    std::rotate(lap.begin(), std::min_element(lap.begin(), lap.end()), lap.end());
    return lap;
}

}  // namespace

Interpreter::Interpreter(Chart chart, Limits limits)
    : table_(&table_of(chart)), chart_(std::move(chart)), limits_(limits) {
    for (const Variable& variable : table_->model.variables) progress_.variables.push_back(variable.value);
    if (!chart_.ok()) {
        fail({.message = chart_.problems()[0].message, .origin = chart_.problems()[0].origin});
        return;
    }
    const auto widen = [](std::size_t& limit, std::size_t more) { limit = std::max(limit, limit + more); };
    widen(limits_.steps, table_->vertices.size() + table_->edges.size() + table_->sizes.raised + table_->sizes.sent);
    widen(limits_.queued, table_->edges.size() + table_->sizes.raised + table_->sizes.sent);
    progress_.memories.resize(table_->remembering.size());
    reserve();
}

void Interpreter::reserve() {
    if (!chart_.ok()) return;
    const Sizes& sizes = table_->sizes;
    progress_.leaves.reserve(sizes.leaves);
    progress_.covered.reserve(sizes.covered_states);
    progress_.covered_leaves.reserve(sizes.covered_leaves);
    progress_.frozen.reserve(sizes.covered_afters);
    progress_.agenda.reserve(sizes.afters + sizes.sent + (table_->calls.empty() ? 0 : spare_timers));
    for (std::size_t i = 0; i < progress_.memories.size(); ++i) progress_.memories[i].reserve(table_->memory_sizes[i]);
    std::size_t longest = sizes.text;
    for (const Value& value : progress_.variables) {
        if (const auto* text = std::get_if<std::string>(&value)) longest = std::max(longest, text->size());
    }
    for (const VariableId variable : table_->assigned_texts) {
        std::get_if<std::string>(&progress_.variables[variable])->reserve(longest);
    }
    raised_.reserve(sizes.raised);
    chosen_.reserve(sizes.leaves);
    listed_.reserve(sizes.states);
    entry_.reserve(*table_);
}

void Interpreter::on_trace(std::function<void(const Trace&)> callback) {
    on_trace_ = std::move(callback);
    direct_ = false;
}

void Interpreter::start() {
    if (progress_.status != Status::ready) return;
    progress_.status = Status::running;
    begin_input();
    entry_.clear();
    entry_.add(*table_, progress_.memories, table_->root, {});
    enter_planned();
    changed_ = true;
    end_input();
}

bool Interpreter::send_generally(EventId event) {
    if (!running() || event >= table_->events.names().size()) return false;
    if (busy_) {
        arm({.due = progress_.now, .event = event});
        return false;
    }
    begin_input();
    const bool taken = handle(event);
    end_input();
    return taken;
}

bool Interpreter::send_by(const Shortcut& shortcut) {
    const Edge& edge = table_->edges[shortcut.edge];
    if (!edge.guard.empty() && evaluate(edge.guard, *table_, progress_.variables, configuration()).number != 1) {
        return send_generally(shortcut.event);
    }
    begin_input();
    // Actions may ask which states are active, so those that have been left, or are still to be entered, are absent.
    listed_.clear();
    if (edge.domain != no_state) list_active(edge.domain);
    leave_listed(Trace::Kind::exit, &Vertex::on_exit);
    run(edge.commands);
    absent_ = {};
    progress_.leaves[0] = shortcut.leaf;
    listed_.clear();
    if (edge.domain != no_state) list_active(edge.domain);
    for (std::size_t i = 0; i < listed_.size(); ++i) {
        absent_ = std::span(listed_).subspan(i + 1);
        run((*table_)[listed_[i]].on_enter);
    }
    absent_ = {};
    end_input();
    return true;
}

void Interpreter::run_alone(const Command& call) {
    if (!on_call_) return;
    busy_ = true;
    direct_ = false;
    on_call_({call.subject, call.action->name, call.action->arguments});
    // The leaf has no `Always`, so only an event that the callback sent can take the machine further.
    if (progress_.agenda.has_due(progress_.now) || overflowed_) {
        begin_input();
        return end_input();
    }
    busy_ = false;
    direct_ = true;
}

void Interpreter::advance(Time elapsed) {
    if (busy_ || progress_.status == Status::ready || progress_.status == Status::failed) return;
    const Time until = progress_.now + std::clamp(elapsed, Time(0), end_of_time - progress_.now);
    begin_input();
    run_until(until);
    if (progress_.status != Status::failed && until > progress_.now) {
        progress_.now = until;
        steps_ = 0;
    }
    if (running() && table_->has_update) update();
    end_input();
}

bool Interpreter::set(VariableId variable, Value value) {
    if (variable >= progress_.variables.size() || type_of(value) != type_of(progress_.variables[variable]))
        return false;
    if (const auto* number = std::get_if<double>(&value); number != nullptr && !std::isfinite(*number)) return false;
    const bool is_text = type_of(value) == Type::string;
    progress_.variables[variable] = std::move(value);
    changed_ = true;
    if (busy_) return true;
    if (is_text) reserve();
    if (running()) {
        begin_input();
        end_input();
    }
    return true;
}

void Interpreter::resume_from(Progress progress) {
    progress_ = std::move(progress);
    fault_.reset();
    overflowed_ = false;
    reserve();
    // An edit of the chart may have enabled an `Always`. A guard that fails has reported that before the snapshot.
    begin_input();
    changed_ = running() && select_always();
    raised_.clear();
    end_input();
}

void Interpreter::begin_input() {
    busy_ = true;
    direct_ = false;
    steps_ = 0;
    work_ = 0;
    recent_.clear();
}

void Interpreter::end_input() {
    if ((changed_ && table_->has_always) || !raised_.empty() || progress_.agenda.has_due(progress_.now)) {
        run_until(progress_.now);
    }
    if (overflowed_ && running()) count_step();
    if (progress_.status == Status::done) {
        progress_.agenda.clear();
        raised_.clear();
    }
    busy_ = false;
    direct_ = running() && progress_.leaves.size() == 1 && progress_.covered.empty() && !on_trace_;
}

/// Takes eventless transitions and internal events until there are none.
void Interpreter::settle() {
    while (running()) {
        // Guards have no side effects, so a second look at the same state of affairs would find nothing new.
        if (std::exchange(changed_, false) && table_->has_always && select_always()) {
            if (count_step()) take_chosen();
        } else if (raised_.empty()) {
            return;
        } else if (count_step()) {
            const EventId event = raised_.take();
            if (on_trace_) on_trace_({Trace::Kind::event, table_->events.names()[event]});
            handle(event);
        }
    }
}

void Interpreter::run_until(Time time) {
    for (settle(); running() && progress_.agenda.has_due(time); settle()) {
        if (progress_.agenda.next().due > progress_.now) {
            progress_.now = progress_.agenda.next().due;
            steps_ = 0;
            if (!near_a_limit()) recent_.clear();
        }
        if (count_step()) fire(progress_.agenda.take());
    }
}

bool Interpreter::handle(EventId event) {
    if (!select(event)) return false;
    take_chosen();
    return progress_.status != Status::failed;
}

void Interpreter::fire(const Timer& timer) {
    if (timer.edge == no_id) {
        if (on_trace_) on_trace_({Trace::Kind::event, table_->events.names()[timer.event]});
        handle(timer.event);
        return;
    }
    const Edge& edge = table_->edges[timer.edge];
    trace(Trace::Kind::timer, edge.source);
    if (!passes(edge)) return;
    chosen_.assign(1, choice_of(edge));
    take_chosen();
}

void Interpreter::update() {
    listed_.clear();
    list_active(table_->root);
    for (const StateId state : listed_) run((*table_)[state].on_update);
}

/// False, with the instance stopped, if that is one step too many.
bool Interpreter::count_step() {
    if (overflowed_) {
        stop_runaway("more than " + std::to_string(limits_.queued) + " events are waiting");
    } else if (++steps_ > limits_.steps) {
        stop_runaway("the machine does not come to rest");
    } else if (++work_ > limits_.work) {
        stop_runaway("one input takes more than " + std::to_string(limits_.work) + " steps and actions");
    }
    return running();
}

bool Interpreter::near_a_limit() const {
    // The steps of one instant may hold a cycle as long as the chart, so half of them are watched.
    return steps_ > limits_.steps / 2 || work_ > limits_.work - limits_.work / 100 ||
           (steps_ > 0 && std::max(raised_.size(), progress_.agenda.size()) > limits_.queued / 2 &&
            recent_.size() < limits_.steps);
}

void Interpreter::stop_runaway(const std::string& what) {
    constexpr std::size_t most_named = 12;
    Fault fault{.kind = Fault::Kind::runaway, .message = what};
    const auto lap = last_lap(recent_);
    for (const Edge* edge : lap) fault.cycle.push_back(edge->source);
    if (!lap.empty()) {
        fault.origin = lap[0]->transition->origin;
        fault.message += ": it goes round ";
        for (std::size_t i = 0; i < std::min(lap.size(), most_named); ++i) {
            fault.message += ticked(table_->name(lap[i]->source)) + " -> ";
        }
        fault.message += (lap.size() > most_named ? "... -> " : "") + ticked(table_->name(lap[0]->source));
    }
    fail(std::move(fault));
}

void Interpreter::fail(Fault fault) {
    progress_.status = Status::failed;
    fault_ = std::make_shared<const Fault>(std::move(fault));
    raised_.clear();
    recent_ = {};
}

}  // namespace extkit::machine

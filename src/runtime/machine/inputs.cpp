// Running each input to completion.

#include <algorithm>
#include <string>
#include <utility>

#include "runtime/machine/snapshot.hpp"

namespace extkit::machine {
namespace {

/// Room for events that callbacks send.
constexpr std::size_t spare_timers = 2;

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
    known_events_ = static_cast<EventId>(table_->carried.size());
    fields_.resize(table_->sizes.slots);
    incoming_.resize(table_->sizes.fields);
    outgoing_.resize(table_->sizes.fields);
    answers_.resize(table_->sizes.answers);
    arguments_ = table_->arguments;
    reserve();
}

void Interpreter::reserve() {
    if (!chart_.ok()) return;
    const Sizes& sizes = table_->sizes;
    progress_.leaves.reserve(sizes.leaves);
    progress_.covered.reserve(sizes.covered_states);
    progress_.covered_leaves.reserve(sizes.covered_leaves);
    progress_.frozen.reserve(sizes.covered_afters);
    const std::size_t spare = table_->calls.empty() ? 0 : spare_timers;
    progress_.agenda.reserve(sizes.afters + sizes.sent + spare);
    progress_.payloads.reserve(sizes.fields, sizes.payloads + spare);
    for (std::size_t i = 0; i < progress_.memories.size(); ++i) progress_.memories[i].reserve(table_->memory_sizes[i]);
    std::size_t longest = sizes.text;
    for (const Value& value : progress_.variables) {
        if (const auto* text = std::get_if<std::string>(&value)) longest = std::max(longest, text->size());
    }
    for (const VariableId variable : table_->assigned_texts) {
        std::get_if<std::string>(&progress_.variables[variable])->reserve(longest);
    }
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
        // A computed string is empty in the table.
        const auto* text = std::get_if<std::string>(&table_->arguments[i]);
        if (text != nullptr && text->empty()) std::get_if<std::string>(&arguments_[i])->reserve(longest);
    }
    raised_.reserve(sizes.raised);
    chosen_.reserve(sizes.leaves);
    listed_.reserve(sizes.states);
    entry_.reserve(*table_);
}

void Interpreter::on_trace(std::function<void(const Trace&)> callback) {
    on_trace_ = std::move(callback);
    if (mode_ == Mode::direct) mode_ = Mode::resting;
}

void Interpreter::on_decision(std::function<void(const Decision&)> callback) {
    on_decision_ = std::move(callback);
    if (mode_ == Mode::direct) mode_ = Mode::resting;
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

void Interpreter::take_interruption() {
    begin_input();
    end_input();
}

void Interpreter::advance(Time elapsed) {
    if (busy() || progress_.status == Status::ready || progress_.status == Status::failed) return;
    elapsed = std::clamp(elapsed, Time(0), end_of_time - progress_.now);
    const Time until = progress_.now + elapsed;
    begin_input();
    run_until(until);
    if (progress_.status != Status::failed && until > progress_.now) {
        progress_.now = until;
        steps_ = 0;
    }
    if (table_->polls) {
        changed_ = true;
        run_until(progress_.now);
    }
    if (running() && table_->has_update) update(elapsed);
    end_input();
}

bool Interpreter::set(VariableId variable, Value value) {
    auto& variables = progress_.variables;
    if (variable >= variables.size() || !can_hold(type_of(variables[variable]), value)) return false;
    variables[variable] = std::move(value);
    variables_changed(type_of(variables[variable]) == Type::string);
    return true;
}

bool Interpreter::set(std::span<const NamedValue> variables) {
    const auto held = [&](const NamedValue& given) {
        const auto found = table_->variable_ids.find(given.name);
        return found == table_->variable_ids.end() ? nullptr : &progress_.variables[found->second];
    };
    bool has_text = false;
    for (const NamedValue& given : variables) {
        const Value* variable = held(given);
        if (variable == nullptr || !can_hold(type_of(*variable), given.value)) return false;
        has_text |= type_of(given.value) == Type::string;
    }
    for (const NamedValue& given : variables) *held(given) = given.value;
    variables_changed(has_text);
    return true;
}

void Interpreter::variables_changed(bool has_text) {
    changed_ = true;
    if (busy()) return;
    if (has_text) reserve();
    if (!running()) return;
    begin_input();
    end_input();
}

void Interpreter::resume_from(Progress progress, std::span<const EdgeId> unstarted) {
    progress_ = std::move(progress);
    fault_.reset();
    overflowed_ = false;
    reserve();
    // An edit of the chart may have enabled an `Always`. A guard that fails has reported that before the snapshot.
    begin_input();
    resuming_ = true;
    changed_ = running() && select_always();
    resuming_ = false;
    raised_.clear();
    for (const EdgeId edge : unstarted) {
        if (const auto delay = computed_delay(table_->edges[edge].computed_delay))
            start_late(*table_, progress_, edge, *delay);
    }
    end_input();
}

void Interpreter::begin_input() {
    mode_ = Mode::busy;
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
    const bool direct =
        running() && progress_.leaves.size() == 1 && progress_.covered.empty() && !on_trace_ && !on_decision_;
    mode_ = direct ? Mode::direct : Mode::resting;
    if (direct) row_ = table_->rows[progress_.leaves[0]];
}

/// Takes eventless transitions and internal events until there are none.
void Interpreter::settle() {
    while (running()) {
        // Only after a change, so that the number of ticks does not decide how often `random()` is drawn.
        if (std::exchange(changed_, false) && table_->has_always && select_always()) {
            if (count_step()) take_chosen();
        } else if (raised_.empty()) {
            return;
        } else if (count_step()) {
            const Raised raised = raised_.take();
            handle_queued(raised.event, raised.payload);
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

void Interpreter::handle_queued(EventId event, std::uint32_t payload) {
    const Layout& layout = table_->layout(event);
    std::span<const Value> values = layout.defaults;
    if (payload != no_id) {
        // The step may add payloads, which can move their rows.
        std::ranges::swap_ranges(progress_.payloads.row(payload), incoming_);
        progress_.payloads.release(payload);
        values = std::span(incoming_).first(values.size());
    }
    for (std::size_t i = 0; i < values.size(); ++i) fields_[layout.slots[i].slot] = operand_of(values[i]);
    if (on_trace_) on_trace_({.kind = Trace::Kind::event, .name = table_->events.names()[event], .values = values});
    handle(event);
}

void Interpreter::fire(const Timer& timer) {
    if (timer.edge == no_id) return handle_queued(timer.event, timer.payload);
    const Edge& edge = table_->edges[timer.edge];
    trace(Trace::Kind::timer, edge.source);
    if (!passes(edge)) return;
    chosen_.assign(1, choice_of(edge));
    take_chosen();
}

void Interpreter::update(Time elapsed) {
    dt_ = to_seconds(elapsed);
    listed_.clear();
    list_active(table_->root);
    for (const StateId state : listed_) run((*table_)[state].on_update);
}

}  // namespace extkit::machine

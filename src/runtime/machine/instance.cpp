#include <utility>

#include "runtime/machine/snapshot.hpp"

namespace extkit::machine {

std::string_view to_string(Trace::Kind kind) {
    constexpr std::string_view names[] = {"event", "timer", "exit", "enter", "pause", "resume", "action", "error"};
    return names[static_cast<std::size_t>(kind)];
}

std::string_view to_string(Fault::Kind kind) {
    constexpr std::string_view names[] = {"bad_chart", "runaway", "covered_state", "empty_stack"};
    return names[static_cast<std::size_t>(kind)];
}

std::string_view to_string(Status status) {
    constexpr std::string_view names[] = {"ready", "running", "done", "failed"};
    return names[static_cast<std::size_t>(status)];
}

Instance::Instance(Chart chart, Limits limits)
    : interpreter_(std::make_unique<Interpreter>(std::move(chart), limits)) {}

Instance::Instance(const Instance& other) : interpreter_(std::make_unique<Interpreter>(*other.interpreter_)) {
    interpreter_->reserve();
}

Instance& Instance::operator=(const Instance& other) {
    if (this != &other) *this = Instance(other);
    return *this;
}

Instance::Instance(Instance&& other) noexcept = default;
Instance& Instance::operator=(Instance&& other) noexcept = default;
Instance::~Instance() = default;

void Instance::on_call(std::function<void(const Call&)> callback) {
    interpreter_->on_call(std::move(callback));
}

void Instance::on_trace(std::function<void(const Trace&)> callback) {
    interpreter_->on_trace(std::move(callback));
}

void Instance::on_decision(std::function<void(const Decision&)> callback) {
    interpreter_->on_decision(std::move(callback));
}

void Instance::on_function(std::function<std::optional<Value>(const Question&)> callback) {
    interpreter_->on_function(std::move(callback));
}

void Instance::seed(std::uint64_t seed) {
    interpreter_->seed(seed);
}

void Instance::start() {
    interpreter_->start();
}

bool Instance::send(EventId event) {
    return interpreter_->send(event);
}

bool Instance::send(std::string_view event) {
    return send(chart().event(event));
}

Sent Instance::send(EventId event, std::span<const Value> fields) {
    return interpreter_->send(event, fields);
}

Sent Instance::send(std::string_view event, std::span<const NamedValue> fields) {
    return interpreter_->send_by_name(chart().event(event), fields);
}

void Instance::advance(Time elapsed) {
    interpreter_->advance(elapsed);
}

bool Instance::set(VariableId variable, Value value) {
    return interpreter_->set(variable, std::move(value));
}

bool Instance::set(std::string_view variable, Value value) {
    return set(chart().variable(variable).value_or(no_id), std::move(value));
}

bool Instance::set(std::span<const NamedValue> variables) {
    return interpreter_->set(variables);
}

const Value* Instance::get(std::string_view variable) const {
    const auto id = chart().variable(variable);
    return id ? &variables()[*id] : nullptr;
}

std::span<const Value> Instance::variables() const {
    return interpreter_->progress().variables;
}

const Chart& Instance::chart() const {
    return interpreter_->chart();
}

Status Instance::status() const {
    return interpreter_->progress().status;
}

const Fault* Instance::fault() const {
    return interpreter_->fault();
}

std::span<const StateId> Instance::active() const {
    return interpreter_->progress().leaves;
}

bool Instance::in(StateId state) const {
    const Table& table = table_of(chart());
    return state < table.root && !active().empty() && interpreter_->configuration().has(table, state);
}

bool Instance::in(std::string_view state) const {
    return in(chart().state(state).value_or(no_state));
}

std::span<const StateId> Instance::covered() const {
    return interpreter_->progress().covered;
}

Time Instance::now() const {
    return interpreter_->progress().now;
}

std::optional<Time> Instance::next_timer() const {
    const Agenda& agenda = interpreter_->progress().agenda;
    if (status() != Status::running || agenda.empty()) return std::nullopt;
    return agenda.next().due - now();
}

std::optional<Snapshot> Instance::save() const {
    if (interpreter_->busy() || (status() != Status::running && status() != Status::done)) return std::nullopt;
    return take_snapshot(table_of(chart()), interpreter_->progress());
}

Restored Instance::restore(const Snapshot& snapshot) {
    if (!chart().ok()) return {.error = "the chart cannot run: " + chart().problems()[0].message};
    if (interpreter_->busy()) return {.error = "the instance is in the middle of a step"};
    Progress progress{.random = interpreter_->progress().random};
    std::vector<EdgeId> unstarted;
    Restored result = fit_snapshot(table_of(chart()), snapshot, progress, unstarted);
    if (result.ok()) interpreter_->resume_from(std::move(progress), unstarted);
    return result;
}

}  // namespace extkit::machine

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/machine/compile/compile.hpp"

namespace extkit::machine {
namespace {

template <typename Ids>
std::optional<std::uint32_t> look_up(const Ids& ids, std::string_view name) {
    const auto found = ids.find(name);
    return found == ids.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

Time from_seconds(double seconds) {
    return Time(seconds > 0 ? std::llround(std::min(seconds, longest_seconds) * 1e6) : 0);
}

double to_seconds(Time time) {
    return static_cast<double>(time.count()) / 1e6;
}

std::shared_ptr<const Table> compile(Machine model) {
    auto table = std::make_shared<Table>();
    table->model = std::move(model);
    if (arrange(*table)) resolve(*table);
    if (table->problems.empty()) {
        measure(*table);
        find_shortcuts(*table);
    }
    return table;
}

const Table& table_of(const Chart& chart) {
    return *chart.table_;
}

Chart::Chart(Machine model) : table_(compile(std::move(model))) {}

std::span<const Problem> Chart::problems() const {
    return table_->problems;
}

const Machine& Chart::model() const {
    return table_->model;
}

std::optional<StateId> Chart::state(std::string_view name) const {
    return look_up(table_->state_ids, name);
}

std::optional<VariableId> Chart::variable(std::string_view name) const {
    return look_up(table_->variable_ids, name);
}

std::string_view Chart::name(StateId state) const {
    return state < table_->root ? table_->name(state) : std::string_view();
}

EventId Chart::event(std::string_view name) const {
    return table_->events.find(name);
}

std::span<const std::string> Chart::events() const {
    return table_->events.names();
}

bool Chart::handles(EventId event) const {
    return event < table_->handled.size() && table_->handled[event];
}

std::span<const Variable> Chart::fields(EventId event) const {
    return event < table_->carried.size() ? table_->layout(event).fields : std::span<const Variable>();
}

std::span<const std::string> Chart::calls() const {
    return table_->calls;
}

}  // namespace extkit::machine

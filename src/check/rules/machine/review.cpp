#include "check/rules/machine/review.hpp"

#include <fmt/format.h>

namespace extkit::machine {

std::optional<bool> Review::verdict(const Edge& edge) const {
    if (edge.guard.empty()) return true;
    if (edge.guard.varies) return std::nullopt;
    return evaluate(edge.guard, table, {}).number == 1;
}

std::string Review::guard_key(const Edge& edge) const {
    std::string key;
    if (is_sure(edge)) return key;
    // Each draw is a new chance, so such a guard equals no other.
    if (edge.guard.draws) return "random " + std::to_string(&edge - table.edges.data());
    for (const Instruction& step : edge.guard.code) {
        key += fmt::format("{} {} {} ", static_cast<int>(step.op), to_string(step.kind), step.subject);
        key += step.constant.text != nullptr ? '\'' + *step.constant.text + '\''
                                             : fmt::format("{} ", step.constant.number + 0.0);
    }
    return key;
}

EventId Review::stem_of(EventId event) const {
    const std::string_view name = table.events.names()[event];
    const std::size_t dot = name.rfind('.');
    return dot == std::string_view::npos ? 0 : table.events.find(name.substr(0, dot));
}

std::vector<std::string_view> review_chart(Reader& reader, const Chart& chart) {
    Review review{reader, table_of(chart)};
    review.reported.resize(review.table.edges.size());
    check_cycles(review);
    check_reach(review);
    check_precedence(review);
    check_events(review);
    check_regions(review);
    check_stack(review);
    return std::move(review.cut_short);
}

}  // namespace extkit::machine

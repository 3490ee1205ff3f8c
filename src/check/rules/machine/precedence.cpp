// Transitions that are never taken, because another always comes first or their guard never passes.

#include <map>
#include <utility>

#include <fmt/format.h>

#include "check/rules/machine/review.hpp"
#include "document/reporting.hpp"

namespace extkit::machine {
namespace {

void report_false_guards(Review& review) {
    for (EdgeId id = 0; id < review.table.edges.size(); ++id) {
        const Edge& edge = review.table.edges[id];
        if (review.verdict(edge).value_or(true)) continue;
        review.reported[id] = true;
        raise(review.reader, machine_rule("false-guard"), review.node(edge.transition->guard.origin),
              "this guard never passes");
    }
}

void report_hidden(Review& review, EdgeId hidden, EdgeId by, const std::string& why) {
    if (review.reported[hidden] || review.reported[by]) return;
    review
        .report_transition(machine_rule("hidden-transition"), hidden,
                           Message("this transition is never taken: {}", why))
        .note(review.edge_node(by), "this one is taken instead");
}

/// The first `Always` of the state that is sure to pass, if any.
EdgeId check_eventless(Review& review, const Vertex& vertex) {
    std::map<std::string, EdgeId> earlier;
    for (const EdgeId id : vertex.always) {
        const auto [same, fresh] = earlier.emplace(review.guard_key(review.table.edges[id]), id);
        if (const auto sure = earlier.find(""); sure != earlier.end() && sure->second != id) {
            report_hidden(review, id, sure->second, "an earlier `Always` has no guard");
        } else if (!fresh) {
            report_hidden(review, id, same->second, "an earlier `Always` has the same guard");
        }
    }
    const auto sure = earlier.find("");
    return sure == earlier.end() ? no_id : sure->second;
}

void check_handlers(Review& review, const Vertex& vertex) {
    std::map<std::pair<EventId, std::string>, EdgeId> earlier;
    const auto taker = [&](EventId event, const std::string& guard) {
        for (;; event = review.stem_of(event)) {
            for (const std::string& key : {std::string(), guard}) {
                if (const auto found = earlier.find({event, key}); found != earlier.end()) return found->second;
            }
            if (event == 0) return no_id;
        }
    };
    for (auto first = vertex.handlers.begin(); first != vertex.handlers.end();) {
        const EdgeId id = first->edge;
        const std::string guard = review.guard_key(review.table.edges[id]);
        const auto end = std::find_if(first, vertex.handlers.end(), [&](const Handler& h) { return h.edge != id; });
        if (std::all_of(first, end, [&](const Handler& h) { return taker(h.events.first, guard) != no_id; })) {
            const EdgeId by = taker(first->events.first, guard);
            report_hidden(review, id, by,
                          std::string(review.is_sure(review.table.edges[by]) ? "an earlier one without a guard"
                                                                             : "an earlier one with the same guard") +
                              " takes " + ticked(review.table.events.names()[first->events.first]));
        }
        for (; first != end; ++first) earlier.emplace(std::pair(first->events.first, guard), id);
    }
}

/// `deadline` is the timer of a state around this one that is sure to end it soonest. Gives the same for its children.
EdgeId check_timers(Review& review, const Vertex& vertex, EdgeId deadline) {
    const auto& edges = review.table.edges;
    for (const EdgeId id : vertex.afters) {
        const Edge& edge = edges[id];
        if (!edge.computed_delay.empty()) continue;
        const bool may_stay = edge.domain == edge.source || (edge.recalls && edge.transition->internal);
        const bool leaves = edge.domain != no_state && !may_stay && edge.kind != Transition::Kind::push;
        if (leaves && review.is_sure(edge) && (deadline == no_id || edge.delay < edges[deadline].delay)) deadline = id;
    }
    for (const EdgeId id : vertex.afters) {
        if (deadline == no_id || review.reported[id] || !edges[id].computed_delay.empty()) continue;
        const Edge& winner = edges[deadline];
        if (std::pair(edges[id].delay, id) <= std::pair(winner.delay, deadline)) continue;
        review
            .report_transition(machine_rule("beaten-timer"), id,
                               Message("this timer never fires: {} is always left after {} s",
                                       review.named(winner.source), fmt::format("{}", to_seconds(winner.delay))))
            .note(review.edge_node(deadline), "this one comes first");
    }
    return deadline;
}

}  // namespace

void check_precedence(Review& review) {
    const Table& table = review.table;
    report_false_guards(review);
    std::vector<EdgeId> deadlines(table.vertices.size(), no_id);
    for (StateId id = 0; id < table.root; ++id) {
        const Vertex& vertex = table[id];
        if (const EdgeId always = check_eventless(review, vertex); always != no_id) {
            const std::string why = "an `Always` without a guard leaves " + review.named(id) + " at once";
            for (const Handler& handler : vertex.handlers) report_hidden(review, handler.edge, always, why);
            for (const EdgeId timer : vertex.afters) report_hidden(review, timer, always, why);
        }
        check_handlers(review, vertex);
        deadlines[id] = check_timers(review, vertex, deadlines[vertex.parent]);
    }
}

}  // namespace extkit::machine

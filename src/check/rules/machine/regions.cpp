// Transitions of two regions that react to the same event and cannot both be taken.

#include <map>

#include "check/rules/machine/review.hpp"
#include "document/reporting.hpp"

namespace extkit::machine {
namespace {

/// The transitions of the regions seen so far that are sure to pass: the first for each event.
using Answers = std::map<EventId, EdgeId>;

/// `Always` is listed as if it were this event.
constexpr EventRange no_event{no_id - 1, no_id};

class RegionChecker {
public:
    RegionChecker(Review& review, StateId parallel) : review_(review), table_(review.table), parallel_(parallel) {}

    void run() {
        for (const StateId region : table_[parallel_].children) {
            std::vector<Handler> handlers;
            for (StateId id = region; id < table_[region].end; ++id) {
                if (!review_.reachable[id]) continue;
                handlers.insert(handlers.end(), table_[id].handlers.begin(), table_[id].handlers.end());
                for (const EdgeId edge : table_[id].always) handlers.push_back({no_event, edge});
            }
            std::erase_if(handlers, [&](const Handler& handler) { return review_.reported[handler.edge]; });
            for (const Handler& handler : handlers) check(handler);
            for (const Handler& handler : handlers) note(handler);
        }
    }

private:
    static bool uses_stack(const Edge& edge) { return edge.transition->kind != Transition::Kind::to; }
    [[nodiscard]] bool leaves(const Edge& edge) const {
        return edge.domain != no_state && !edge.recalls && table_[edge.domain].holds(parallel_);
    }

    void note(const Handler& handler) {
        const Edge& edge = table_.edges[handler.edge];
        if (!review_.is_sure(edge)) return;
        all_.emplace(handler.events.first, handler.edge);
        if (edge.domain != no_state) moving_.emplace(handler.events.first, handler.edge);
        if (leaves(edge)) leaving_.emplace(handler.events.first, handler.edge);
        if (uses_stack(edge)) stacking_.emplace(handler.events.first, handler.edge);
    }

    void check(const Handler& handler) {
        const Edge& edge = table_.edges[handler.edge];
        const Answers& rivals = uses_stack(edge)          ? all_
                                : leaves(edge)            ? moving_
                                : edge.domain != no_state ? leaving_
                                                          : stacking_;
        const EdgeId rival = first_overlap(rivals, handler.events);
        if (rival == no_id || review_.reported[handler.edge]) return;
        const Edge& winner = table_.edges[rival];
        if (winner.kind == edge.kind && winner.targets == edge.targets && edge.commands.empty()) return;
        const bool eventless = handler.events.first == no_event.first;
        review_
            .report_transition(
                machine_rule("conflicting-regions"), handler.edge,
                Message("this transition is dropped while {} is active, whose {} cannot be taken with it",
                        review_.named(winner.source),
                        eventless ? "`Always`" : "answer to " + ticked(table_.events.names()[handler.events.first])))
            .note(review_.edge_node(rival),
                  "this one wins, since its region of " + review_.named(parallel_) + " is earlier");
    }

    [[nodiscard]] EdgeId first_overlap(const Answers& answers, EventRange events) const {
        const auto narrower = answers.lower_bound(events.first);
        if (narrower != answers.end() && events.contains(narrower->first)) return narrower->second;
        for (EventId event = events.first; event != 0 && event != no_event.first;) {
            event = review_.stem_of(event);
            if (const auto wider = answers.find(event); wider != answers.end()) return wider->second;
        }
        return no_id;
    }

    Review& review_;
    const Table& table_;
    StateId parallel_;
    Answers all_, moving_, leaving_, stacking_;
};

}  // namespace

void check_regions(Review& review) {
    for (StateId id = 0; id < review.table.root; ++id) {
        if (review.table[id].is_parallel()) RegionChecker(review, id).run();
    }
}

}  // namespace extkit::machine

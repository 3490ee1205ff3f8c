// States that are never entered, and states that are never left.

#include <algorithm>
#include <set>
#include <utility>

#include "check/rules/machine/review.hpp"
#include "document/reporting.hpp"

namespace extkit::machine {
namespace {

/// Follows every transition, even one that is never taken: that is a finding of its own.
class ReachSearch {
public:
    ReachSearch(const Table& table, std::size_t budget)
        : table_(table), memories_(table.remembering.size()), reached_(table.root), budget_(budget) {
        edges_.resize(table.root);
        for (const Edge& edge : table.edges) {
            if (!edge.targets.empty()) edges_[edge.source].push_back(&edge);
        }
    }

    [[nodiscard]] const std::vector<bool>& reached() const { return reached_; }
    [[nodiscard]] bool gave_up() const { return budget_ == 0; }

    void from(StateId domain, const std::vector<StateId>& targets) {
        enter(domain, targets);
        while (!open_.empty()) {
            const StateId state = open_.back();
            open_.pop_back();
            for (const Edge* edge : edges_[state]) enter(edge->domain, edge->targets);
            // A shallow history enters it by default, however it was entered before.
            if (table_[table_[state].parent].memory != no_id && !table_[state].is_leaf()) enter(state, {});
        }
        if (budget_ == 0) reached_.assign(reached_.size(), true);
    }

private:
    void enter(StateId domain, const std::vector<StateId>& targets) {
        if (budget_ == 0 || !followed_.emplace(domain, targets).second) return;
        entry_.clear();
        entry_.add(table_, memories_, domain, targets);
        budget_ -= std::min(budget_, entry_.states().size());
        for (const StateId state : entry_.states()) {
            if (!reached_[state]) open_.push_back(state);
            reached_[state] = true;
        }
    }

    const Table& table_;
    Memories memories_;
    Entry entry_;
    std::vector<std::vector<const Edge*>> edges_;
    std::vector<bool> reached_;
    std::size_t budget_;
    std::vector<StateId> open_;
    std::set<std::pair<StateId, std::vector<StateId>>> followed_;
};

/// By state, whether a transition from outside it leads to it or into it.
std::vector<bool> targeted_states(const Table& table) {
    std::vector<bool> targeted(table.root);
    for (const Edge& edge : table.edges) {
        for (const StateId target : edge.targets) {
            for (StateId id = target; !table.within(edge.source, id); id = table[id].parent) targeted[id] = true;
        }
    }
    return targeted;
}

void report_unreachable(Review& review, ReachSearch& flood) {
    const Table& table = review.table;
    const std::vector<bool> targeted = targeted_states(table);
    // Report first the states that no transition targets; the rest are cycles. States that follow a reported one are
    // not reported.
    for (const bool in_circle : {false, true}) {
        for (StateId id = 0; id < table.root; ++id) {
            const StateId parent = table[id].parent;
            if (flood.reached()[id] || table[id].is_history() || targeted[id] != in_circle) continue;
            if (parent != table.root && !flood.reached()[parent]) continue;
            raise(review.reader, machine_rule("unreachable-state"), review.state_node(id),
                  Message("{} is never entered: {}", review.named(id),
                          in_circle ? "only states that cannot be reached lead to it" : "no transition leads to it"));
            flood.from(parent, {id});
        }
    }
}

void report_dead_ends(Review& review) {
    const Table& table = review.table;
    if (table.root == 1) return;
    // Whether the state, or one inside it, reacts to events or to time.
    std::vector<bool> lively(table.vertices.size());
    const auto acts = [&](StateId id) {
        return !table.model.states[id].transitions.empty() || !table[id].on_update.empty();
    };
    for (StateId id = table.root; id-- > 0;) {
        if (lively[id] || acts(id)) lively[id] = lively[table[id].parent] = true;
    }
    for (StateId id = 0; id < table.root;) {
        const Vertex& vertex = table[id];
        const bool is_whole = vertex.is_leaf() || vertex.is_parallel();
        if (is_whole && !lively[id] && review.reachable[id] && !vertex.is_final()) {
            raise(review.reader, machine_rule("dead-end-state"), review.state_node(id),
                  Message("nothing leads out of {}, and it is not final", review.named(id)));
        }
        id = is_whole || acts(id) ? vertex.end : id + 1;
    }
}

}  // namespace

void check_reach(Review& review) {
    ReachSearch flood(review.table, review.most_entries());
    flood.from(review.table.root, {});
    review.reachable = flood.reached();
    report_unreachable(review, flood);
    report_dead_ends(review);
    if (flood.gave_up()) review.cut_short.emplace_back("unreachable states");
}

}  // namespace extkit::machine

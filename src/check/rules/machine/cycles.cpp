// Cycles of transitions that wait for nothing. This is an error, so only transitions that are certain to be taken
// count.

#include <algorithm>

#include "check/rules/machine/review.hpp"
#include "document/reporting.hpp"
#include "model/machine_actions.hpp"

namespace extkit::machine {
namespace {

class CycleFinder {
public:
    explicit CycleFinder(Review& review)
        : review_(review), table_(review.table), memories_(table_.remembering.size()), forced_(table_.root, no_id) {}

    void run() {
        survey();
        for (StateId id = 0; id < table_.root; ++id) {
            if (table_[id].is_leaf() && !table_[id].is_history()) forced_[id] = forced_edge(id);
        }
        std::vector<StateId> walk_of(table_.root, no_state);
        for (StateId first = 0; first < table_.root; ++first) {
            StateId leaf = first;
            for (; leaf != no_state && walk_of[leaf] == no_state; leaf = next(leaf)) {
                if (entries_ > review_.most_entries()) {
                    review_.cut_short.emplace_back("endless transitions");
                    return;
                }
                walk_of[leaf] = first;
            }
            if (leaf != no_state && walk_of[leaf] == first) report(leaf);
        }
    }

private:
    void survey() {
        escapes_.resize(table_.root);
        for (const Edge& edge : table_.edges) {
            if (edge.transition->trigger != Transition::Trigger::always || edge.domain == no_state) continue;
            for (StateId id = edge.source; id != edge.domain; id = table_[id].parent) {
                if (id != edge.source && table_[id].is_parallel()) ++escapes_[id];
            }
        }
        for_each_action(table_.model, [&](const Action& action) {
            has_own_events_ |= action.kind != Action::Kind::call && action.kind != Action::Kind::cancel;
            has_own_events_ |= !action.computed_arguments.empty();
        });
        for (const Edge& edge : table_.edges) has_own_events_ |= !edge.computed_delay.empty();
        for (const Vertex& vertex : table_.vertices) has_own_events_ |= vertex.done_event != 0;
    }

    /// The edge that is sure to be taken, at once, while this leaf is active.
    [[nodiscard]] EdgeId forced_edge(StateId leaf) const {
        EdgeId found = no_id;
        bool in_parallel = false;
        bool others_timed = false;
        for (StateId id = leaf; id != table_.root; id = table_[id].parent) {
            const Vertex& vertex = table_[id];
            // Another region may break the cycle by leaving.
            const bool own_escape = found != no_id && table_.edges[found].domain != no_state &&
                                    table_[table_.edges[found].domain].holds(id);
            if (escapes_[id] > (own_escape ? 1U : 0U)) return no_id;
            if (found == no_id && !vertex.always.empty()) found = vertex.always[0];
            in_parallel |= vertex.is_parallel();
            others_timed |= id != leaf && instant_timer(id) != no_id;
        }
        if (found == no_id && !in_parallel && !others_timed && !has_own_events_) {
            found = instant_timer(leaf);
            if (found != no_id && table_.edges[found].domain == no_state) return no_id;
        }
        return found != no_id && review_.is_sure(table_.edges[found]) ? found : no_id;
    }

    [[nodiscard]] EdgeId instant_timer(StateId state) const {
        for (const EdgeId edge : table_[state].afters) {
            if (table_.edges[edge].delay == Time(0)) return edge;
        }
        return no_id;
    }

    [[nodiscard]] bool names_history(const std::vector<StateId>& targets) const {
        return std::any_of(targets.begin(), targets.end(), [&](StateId id) { return table_[id].is_history(); });
    }

    /// A leaf that the forced edge of this one is sure to enter, and that has a forced edge too.
    StateId next(StateId leaf) {
        if (forced_[leaf] == no_id) return no_state;
        const Edge& edge = table_.edges[forced_[leaf]];
        if (edge.domain == no_state) return leaf;
        if (edge.kind == Transition::Kind::push || edge.kind == Transition::Kind::pop) return no_state;
        entry_.clear();
        entry_.add(table_, memories_, edge.domain, edge.targets);
        const auto states = entry_.states();
        entries_ += states.size();
        const auto starts_from_history = [&](StateId id) { return names_history(table_[id].initial); };
        if (names_history(edge.targets) || std::any_of(states.begin(), states.end(), starts_from_history)) {
            return no_state;
        }
        const auto found = std::find_if(states.begin(), states.end(), [&](StateId id) { return forced_[id] != no_id; });
        return found == states.end() ? no_state : *found;
    }

    void report(StateId start) {
        constexpr std::size_t most_named = 8;
        std::vector<StateId> leaves{start};
        for (StateId leaf = next(start); leaf != start; leaf = next(leaf)) leaves.push_back(leaf);
        std::rotate(leaves.begin(), std::min_element(leaves.begin(), leaves.end()), leaves.end());
        if (review_.reported[forced_[leaves[0]]]) return;

        const std::size_t named = std::min(leaves.size(), most_named);
        std::string circle;
        for (std::size_t i = 0; i < named; ++i) circle += review_.named(leaves[i]) + " -> ";
        circle += (named < leaves.size() ? "... -> " : "") + review_.named(leaves[0]);
        auto report = review_.report_transition(
            machine_rule("endless-transitions"), forced_[leaves[0]],
            Message("the machine never comes to rest: it goes round {} without an event", circle));
        for (std::size_t i = 1; i < named; ++i) report.note(review_.edge_node(forced_[leaves[i]]), "it goes on here");
        for (const StateId leaf : leaves) review_.reported[forced_[leaf]] = true;
    }

    Review& review_;
    const Table& table_;
    Memories memories_;
    Entry entry_;
    std::size_t entries_ = 0;
    std::vector<EdgeId> forced_;        ///< By leaf.
    std::vector<std::size_t> escapes_;  ///< By parallel state: how many `Always` of its regions leave it.
    bool has_own_events_ = false;       ///< One, or a computed delay, could come before an `{After 0}`.
};

}  // namespace

void check_cycles(Review& review) {
    CycleFinder(review).run();
}

}  // namespace extkit::machine

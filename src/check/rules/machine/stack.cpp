// Pushes, pops and transitions that the stack never allows.

#include <optional>

#include "check/rules/machine/review.hpp"
#include "document/reporting.hpp"

namespace extkit::machine {
namespace {

using Kind = Transition::Kind;

/// By top-level state, what lies directly beneath it whenever it is active: a state, `nothing`, or `various`.
class Beneath {
public:
    static constexpr StateId unseen = no_state;
    static constexpr StateId nothing = no_state - 1;
    static constexpr StateId various = no_state - 2;

    explicit Beneath(const Review& review) : table_(review.table), states_(table_.root, unseen), next_(table_.root) {
        const Vertex& root = table_[table_.root];
        join(table_[root.initial.empty() ? root.children[0] : root.initial[0]].top, nothing);
        for (const Edge& edge : table_.edges) {
            if (edge.targets.empty()) continue;
            const StateId from = table_[edge.source].top;
            const StateId to = table_[edge.targets[0]].top;
            if (edge.kind == Kind::to) next_[from].push_back(to);
            if (edge.kind == Kind::push && from != to) join(to, from);
            if (edge.kind == Kind::reset) join(to, nothing);
        }
        while (!open_.empty()) {
            const StateId state = open_.back();
            open_.pop_back();
            for (const StateId next : next_[state]) join(next, states_[state]);
        }
    }

    [[nodiscard]] StateId of(StateId top) const { return states_[top]; }

    /// Whether `state` is always somewhere beneath `top`. Nothing if the stack is too deep to say.
    [[nodiscard]] std::optional<bool> covers(StateId top, StateId state) const {
        constexpr int deepest = 16;
        for (int level = 0; states_[top] < table_.root; ++level) {
            if (level == deepest) return std::nullopt;
            top = states_[top];
            if (top == state) return true;
        }
        return false;
    }

private:
    void join(StateId top, StateId beneath) {
        const StateId joined = states_[top] == unseen || states_[top] == beneath ? beneath : various;
        if (joined != states_[top]) open_.push_back(top);
        states_[top] = joined;
    }

    const Table& table_;
    std::vector<StateId> states_;
    std::vector<std::vector<StateId>> next_;
    std::vector<StateId> open_;
};

}  // namespace

void check_stack(Review& review) {
    const Table& table = review.table;
    const Beneath beneath(review);
    bool too_deep = false;
    for (EdgeId id = 0; id < table.edges.size(); ++id) {
        const Edge& edge = table.edges[id];
        if (review.reported[id] || !review.reachable[edge.source] || edge.kind == Kind::reset) continue;
        const StateId top = table[edge.source].top;
        if (edge.kind == Kind::pop && beneath.of(top) == Beneath::nothing) {
            review.report_transition(
                machine_rule("pop-without-push"), id,
                Message("this pops, but no push leads to {}, so nothing lies beneath it", review.named(top)));
        }
        if (edge.targets.empty()) continue;
        const StateId to = table[edge.targets[0]].top;
        const std::optional<bool> covered = to == top ? edge.kind == Kind::push : beneath.covers(top, to);
        too_deep = too_deep || !covered.has_value();
        if (covered.value_or(false)) {
            review.report_transition(
                machine_rule("covered-target"), id,
                Message("{} is always on the stack when this transition is taken", review.named(to)));
        }
    }
    if (too_deep) review.cut_short.emplace_back("covered targets");
}

}  // namespace extkit::machine

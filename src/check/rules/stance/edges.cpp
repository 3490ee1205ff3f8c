// What the game checks when it loads a stance graph.

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/suggest.hpp"
#include "check/rules/stance/review.hpp"
#include "document/reporting.hpp"
#include "load/gaps.hpp"

namespace extkit::stance {
namespace {

class EdgeChecker {
public:
    explicit EdgeChecker(Review& review)
        : review_(review),
          graph_(review.graph),
          states_(review.model.states),
          dying_(states_.size()),
          meant_(states_.size()),
          reached_(states_.size()) {
        for (const StateId state : graph_.tagged("dying")) dying_[state] = true;
        for (const State& state : states_) {
            if (state.declared) declared_.emplace_back(state.name);
        }
    }

    void run() {
        check_declarations();
        check_reach();
        for (StateId id = 0; id < states_.size(); ++id) {
            const State& state = states_[id];
            if (state.declared && !meant_[id] && state.name != "dead" && state.name != "common") check_exits(id);
        }
        check_transits();
    }

private:
    void check_declarations() {
        std::unordered_map<StateId, Reader::Report> reports;
        for (StateId id = 0; id < states_.size(); ++id) {
            if (!states_[id].declared) reports.emplace(id, report_undeclared(review_.node(states_[id].origin), id));
        }
        for (const Edge& edge : review_.model.edges) {
            const StateId named = edge.kind == Edge::Kind::from ? edge.source : edge.target;
            const auto report = reports.find(named);
            if (report == reports.end() || edge.origin == states_[named].origin) continue;
            report->second.note(review_.node(edge.origin), "it is also named here");
        }
        for (const Switch& each : review_.model.switches) {
            for (const Switch::Rule& rule : each.rules) {
                if (!rule.part && !graph_.state(rule.from)) report_name(review_.node(rule.origin).value(0), rule.from);
                if (!rule.part && !graph_.state(rule.to)) report_name(review_.node(rule.origin).value(1), rule.to);
            }
        }
    }

    Reader::Report report_name(Node at, const std::string& name) {
        auto report =
            raise(review_.reader, stance_rule("undeclared-stance"), at, Message("no state `{}` is declared", name));
        if (++undeclared_ <= most_suggestions) report.suggest(declared_);
        return report;
    }

    /// The state that was probably meant lacks an edge because of this mistake, so it is not reported as well.
    Reader::Report report_undeclared(Node at, StateId id) {
        sources_.push_back(id);
        const auto meant =
            undeclared_ < most_suggestions ? graph_.state(closest(states_[id].name, declared_)) : std::nullopt;
        if (meant) {
            sources_.push_back(*meant);
            meant_[*meant] = !graph_.neighbours(id).empty();
        }
        return report_name(at, states_[id].name);
    }

    void flood(StateId first) {
        std::vector<StateId> open{first};
        reached_[first] = true;
        while (!open.empty()) {
            const StateId state = open.back();
            open.pop_back();
            for (const StateId next : graph_.neighbours(state)) {
                if (!reached_[next]) open.push_back(next);
                reached_[next] = true;
            }
        }
    }

    void check_reach() {
        const auto start = review_.model.start;
        if (!start || !states_[*start].declared) return;
        flood(*start);
        for (const StateId source : sources_) flood(source);
        std::vector<bool> targeted(states_.size());
        for (const Edge& edge : review_.model.edges) {
            if (edge.source != edge.target) targeted[edge.target] = true;
        }
        // Report first the states that no edge leads to; the rest are cycles.
        for (const bool in_circle : {false, true}) {
            for (StateId id = 0; id < states_.size(); ++id) {
                if (reached_[id] || targeted[id] != in_circle || states_[id].name == "boarding") continue;
                blame(stance_rule("unreachable-stance"), id,
                      review_.named(id) + " cannot be reached from " + review_.named(*start) +
                          (in_circle ? "" : ": no edge leads to it"));
                flood(id);
            }
        }
    }

    void check_exits(StateId id) {
        const auto next = graph_.neighbours(id);
        if (next.empty()) {
            explain(blame(stance_rule("stance-without-exit"), id, "no edge leads out of " + review_.named(id)), id);
            return;
        }
        std::vector<StateId> deaths;
        std::copy_if(next.begin(), next.end(), std::back_inserter(deaths), [&](StateId to) { return dying_[to]; });
        std::sort(deaths.begin(), deaths.end());
        deaths.erase(std::unique(deaths.begin(), deaths.end()), deaths.end());
        const auto undeclared = [&](StateId to) { return !states_[to].declared; };
        if (deaths.size() > 1) {
            blame(stance_rule("dying-edges"), id,
                  review_.named(id) + " leads to " + counted(deaths.size(), "state") + " tagged `dying`, not to one: " +
                      review_.named(deaths[0]) + (deaths.size() == 2 ? " and " : ", ") + review_.named(deaths[1]) +
                      (deaths.size() == 2 ? "" : " and more"));
        } else if (deaths.empty() && std::none_of(next.begin(), next.end(), undeclared)) {
            report_deathless(id);
        }
    }

    void report_deathless(StateId id) {
        if (!graph_.tagged("dying").empty()) {
            explain(blame(stance_rule("dying-edges"), id, review_.named(id) + " has no edge to a state tagged `dying`"),
                    id);
        } else if (!std::exchange(reported_no_death_, true)) {
            raise(review_.reader, stance_rule("dying-edges"), review_.node(review_.model.origin),
                  "no state is tagged `dying`, though each should lead to one that is")
                .help("give the state in which a unit falls {tag \"dying\"}")
                .note(review_.node(states_[id].origin), review_.named(id) + " is the first without such an edge");
        }
    }

    /// Names the cause, if it is that the state got its tag too late.
    void explain(Reader::Report report, StateId id) {
        const auto& late = review_.late;
        auto tag = std::partition_point(late.begin(), late.end(), [&](const LateTag& each) { return each.state < id; });
        for (; tag != late.end() && tag->state == id; ++tag) {
            if (!dying_[tag->group->target]) continue;
            report
                .note(review_.node(tag->group->tags[0].origin),
                      "this `fromTagged` is read before the state has its tag")
                .note(review_.node(tag->tag->origin), "the tag comes only here")
                .help("move the state above " + review_.named(tag->group->target));
            return;
        }
    }

    void check_transits() {
        std::vector<std::optional<StateId>> walk_of(states_.size());
        for (StateId first = 0; first < states_.size(); ++first) {
            std::optional<StateId> state = first;
            for (; state && !walk_of[*state]; state = graph_.transit(*state)) walk_of[*state] = first;
            if (!state || walk_of[*state] != first) continue;
            raise(review_.reader, stance_rule("transit-loop"), review_.node(states_[*state].origin),
                  Message("`transit` leads from {} back to it, without end", review_.named(*state)));
        }
    }

    Reader::Report blame(const Rule& rule, StateId id, std::string message) {
        review_.reported[id] = true;
        return raise(review_.reader, rule, review_.node(states_[id].origin), std::move(message));
    }

    Review& review_;
    const Graph& graph_;
    const std::vector<State>& states_;
    std::vector<bool> dying_;
    std::vector<bool> meant_;  ///< A misspelt `from` was meant to give it an exit.
    std::vector<bool> reached_;
    std::vector<StateId> sources_;
    std::vector<std::string_view> declared_;
    std::size_t undeclared_ = 0;
    bool reported_no_death_ = false;
};

}  // namespace

void check_edges(Review& review) {
    EdgeChecker(review).run();
}

}  // namespace extkit::stance

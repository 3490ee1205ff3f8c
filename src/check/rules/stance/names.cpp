// Names in a stance graph that match nothing. The game says nothing of these, and stock data has harmless ones.

#include "base/names.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/suggest.hpp"
#include "check/rules/stance/review.hpp"
#include "diagnostics/finding_limits.hpp"
#include "document/reporting.hpp"

namespace extkit::stance {
namespace {

class NameChecker {
public:
    explicit NameChecker(Review& review)
        : review_(review),
          graph_(review.graph),
          model_(review.model),
          requests_(names_of(model_.requests)),
          switches_(names_of(model_.switches)) {
        std::ranges::sort(switches_);
        for (const State& state : model_.states) {
            for (const Reference& tag : state.tags) first_tags_.emplace(tag.name, tag.origin);
            for (const Reference& condition : state.conditions) selectors_.insert(condition.name);
        }
        for (const FromTagged& group : model_.from_tagged) {
            for (const Reference& tag : group.tags) selectors_.insert(tag.name);
        }
        for (const Subset& subset : model_.subsets) {
            for (const Subset::Rule& rule : subset.rules) selectors_.insert(rule.tag.name);
        }
        for (const auto& [tag, origin] : first_tags_) {
            tags_.push_back(tag);
            if (!graph_.request(tag) && !selectors_.contains(tag) && tag != "dying") idle_tags_.push_back(tag);
        }
    }

    void run() {
        for (const Request& request : model_.requests) check_request(request);
        check_idle_tags();
        for (const State& state : model_.states) check_conditions(state);
        check_from_tagged();
        check_late_tags();
        for (const Subset& subset : model_.subsets) {
            for (const Subset::Rule& rule : subset.rules) check_subset_rule(rule);
        }
        for (const Switch& each : model_.switches) check_switch(each);
    }

private:
    std::string_view nearest(std::string_view word, const std::vector<std::string_view>& names) {
        return is_worth_searching(searches_++, names.size()) ? closest(word, names) : std::string_view();
    }

    /// A note, or a warning if the name is close to one of `names`.
    Reader::Report report_unmatched(const Reference& name, std::string message,
                                    const std::vector<std::string_view>& names) {
        auto report =
            raise(review_.reader, stance_rule("unmatched-stance-name"), review_.node(name.origin), std::move(message));
        if (!nearest(name.name, names).empty()) report.severity(Severity::warning).suggest(names);
        return report;
    }

    void check_request(const Request& request) {
        if (!request.exit.name.empty() && !graph_.request(request.exit.name)) {
            auto report = raise(review_.reader, stance_rule("undeclared-request"), review_.node(request.exit.origin),
                                Message("no request `{}` is declared", request.exit.name));
            if (!nearest(request.exit.name, requests_).empty()) report.suggest(requests_);
        }
        if (!request.through.name.empty() &&
            !std::ranges::binary_search(switches_, std::string_view(request.through.name))) {
            raise(review_.reader, stance_rule("undeclared-subset"), review_.node(request.through.origin),
                  Message("no switch `{}` is declared", request.through.name))
                .suggest(switches_);
        }
        if (!graph_.tagged(request.name).empty()) return;
        auto report = raise(review_.reader, stance_rule("request-without-goal"), review_.node(request.origin),
                            Message("no state is tagged `{}`, so it is never served", request.name));
        if (const std::string_view tag = nearest(request.name, idle_tags_); !tag.empty()) {
            report.note(review_.node(first_tags_[tag]), "the tag " + code(tag) + " is close to it");
            explained_.insert(tag);
        }
    }

    /// Tags that are not requests are normal, unless they look like a typo of one.
    void check_idle_tags() {
        for (const std::string_view tag : idle_tags_) {
            const std::string_view meant = nearest(tag, requests_);
            // A tag such as `can-aim` builds on the name of a request on purpose.
            const bool is_typo = !meant.empty() && tag.size() <= meant.size() + 1 && meant.size() <= tag.size() + 1;
            if (!is_typo || explained_.contains(tag)) continue;
            raise(review_.reader, stance_rule("unmatched-stance-name"), review_.node(first_tags_[tag]),
                  Message("the tag `{}` is not the request `{}`, so it makes no goal", tag, meant))
                .suggest(requests_);
        }
    }

    void check_conditions(const State& state) {
        const auto is_request = [&](const Reference& name) { return graph_.request(name.name).has_value(); };
        const bool open = std::any_of(state.conditions.begin(), state.conditions.end(), is_request);
        for (const Reference& condition : state.conditions) {
            if (is_request(condition)) continue;
            report_unmatched(condition,
                             "the condition " + code(condition.name) + " names no request" +
                                 (open ? "" : ", so no route enters " + code(state.name)),
                             requests_);
        }
    }

    void check_subset_rule(const Subset::Rule& rule) {
        if (!graph_.tagged(rule.tag.name).empty()) return;
        report_unmatched(rule.tag, "no state is tagged " + code(rule.tag.name) + ", so this rule does nothing", tags_)
            .severity(Severity::warning);
    }

    /// Whether some state has this tag of a `fromTagged`.
    bool check_source_tag(const Reference& tag) {
        if (!graph_.tagged(tag.name).empty()) return true;
        report_unmatched(tag, "no state is tagged " + code(tag.name) + ", so this makes no edge", tags_);
        return false;
    }

    void check_from_tagged() {
        std::vector<bool> matched(model_.from_tagged.size());
        for (const Edge& edge : model_.edges) {
            if (edge.kind == Edge::Kind::from_tagged) matched[edge.group] = true;
        }
        for (const LateTag& late : review_.late)
            matched[static_cast<std::size_t>(late.group - model_.from_tagged.data())] = true;
        for (std::size_t i = 0; i < matched.size(); ++i) {
            const auto& tags = model_.from_tagged[i].tags;
            const auto is_used = [&](const Reference& tag) { return check_source_tag(tag); };
            if (matched[i] || !std::all_of(tags.begin(), tags.end(), is_used)) continue;
            report_unmatched(tags[0],
                             tags.size() > 1 ? "no earlier state has all these tags, so this makes no edge"
                                             : "no earlier state has this tag, so this makes no edge",
                             {});
        }
    }

    /// Whether it is a reaction itself, or already serves what the edge would be for.
    [[nodiscard]] bool looks_meant(const LateTag& late) const {
        const auto serves = [&](const Reference& request) {
            const auto goals = graph_.tagged(request.name);
            return std::binary_search(goals.begin(), goals.end(), late.state);
        };
        const auto& requests = model_.states[late.group->target].conditions;
        return !model_.states[late.state].conditions.empty() || std::any_of(requests.begin(), requests.end(), serves);
    }

    void check_late_tags() {
        const LateTag* previous = nullptr;
        for (const LateTag& late : review_.late) {
            const bool same_state = previous != nullptr && previous->state == late.state;
            previous = &late;
            if (same_state || review_.reported[late.state]) continue;
            auto report = raise(review_.reader, stance_rule("late-tag"), review_.node(late.tag->origin),
                                Message("{} gets the tag `{}` too late for an edge to {}", review_.named(late.state),
                                        late.tag->name, review_.named(late.group->target)));
            report.note(review_.node(late.group->tags[0].origin), "this `fromTagged` is read earlier");
            if (looks_meant(late)) report.severity(Severity::note);
        }
    }

    void check_switch(const Switch& each) {
        std::vector<bool> paired(each.rules.size());
        for (const Graph::Pair& pair : graph_.pairs(each.name)) paired[pair.rule] = true;
        for (std::size_t i = 0; i < paired.size(); ++i) {
            const Switch::Rule& rule = each.rules[i];
            if (paired[i] || !rule.part) continue;
            report_unmatched(
                {{}, rule.origin},
                *rule.part >= model_.parts
                    ? "this pairs no states: the body has " + counted(model_.parts, "part") + ", counted from 0"
                    : "this pairs no states: no two differ only in " + code(rule.from) + " and " + code(rule.to),
                {});
        }
    }

    Review& review_;
    const Graph& graph_;
    const Fsm& model_;
    std::vector<std::string_view> requests_;
    std::vector<std::string_view> switches_;
    std::vector<std::string_view> tags_;
    std::vector<std::string_view> idle_tags_;  ///< Those that nothing refers to.
    std::map<std::string_view, Origin> first_tags_;
    std::set<std::string_view> selectors_;  ///< The names in conditions, `fromTagged` and subsets.
    std::set<std::string_view> explained_;
    std::size_t searches_ = 0;
};

}  // namespace

void check_names(Review& review) {
    NameChecker(review).run();
}

}  // namespace extkit::stance

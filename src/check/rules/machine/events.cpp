// Events that a machine waits for but never gets, or sends but never handles.

#include <algorithm>
#include <set>

#include "check/rules/machine/review.hpp"
#include "document/reporting.hpp"
#include "load/gaps.hpp"
#include "model/machine_actions.hpp"

namespace extkit::machine {
namespace {

bool is_event_action(const Action& action) {
    return action.kind == Action::Kind::raise || action.kind == Action::Kind::send;
}

void check_actions(Review& review) {
    const Table& table = review.table;
    std::vector<std::string_view> heard;
    for (EventId event = 0; event < table.handled.size(); ++event) {
        if (table.handled[event]) heard.emplace_back(table.events.names()[event]);
    }
    std::set<std::string_view> ids;
    for_each_action(table.model, [&](const Action& action) { ids.insert(action.id); });
    const std::vector<std::string_view> id_list(ids.begin(), ids.end());

    std::size_t reported = 0;
    for_each_action(table.model, [&](const Action& action) {
        const bool unheard = is_event_action(action) && !table.handled[table.events.find(action.name)];
        if (!unheard && (action.kind != Action::Kind::cancel || ids.contains(action.name))) return;
        auto report = raise(
            review.reader, unheard ? machine_rule("unheard-event") : machine_rule("unknown-send-id"),
            review.node(action.origin),
            Message("{}{}", unheard ? "no transition listens for " : "no `Send` has the id ", ticked(action.name)));
        if (++reported <= most_suggestions) report.suggest(unheard ? heard : id_list);
    });
}

class CompletionChecker {
public:
    explicit CompletionChecker(Review& review) : review_(review), table_(review.table), unfinished_(table_.root) {
        for (StateId id = table_.root; id-- > 0;) unfinished_[id] = find_unfinished(id);
        for (StateId id = 0; id < table_.root; ++id) {
            if (unfinished_[id] == no_state) arriving_.insert(table_[id].done_event);
        }
        for_each_action(table_.model, [&](const Action& action) {
            if (!is_event_action(action)) return;
            arriving_.insert(table_.events.find(action.name));
            sends_ = true;
        });
        for (const EventId event : arriving_) {
            if (table_.events.names()[event].starts_with(done_prefix))
                suggestions_.emplace_back(table_.events.names()[event]);
        }
    }

    void run() {
        for (EdgeId id = 0; id < table_.edges.size(); ++id) {
            for (const Reference& event : table_.edges[id].transition->events) {
                if (!review_.reported[id]) check(id, event);
            }
        }
    }

private:
    /// The state, this one or a region of it, that lacks a final child. None, if it can be done.
    [[nodiscard]] StateId find_unfinished(StateId id) const {
        const auto& children = table_[id].children;
        if (!table_[id].is_parallel() || children.empty()) {
            const auto is_final = [&](StateId child) { return table_[child].is_final(); };
            return std::any_of(children.begin(), children.end(), is_final) ? no_state : id;
        }
        for (const StateId region : children) {
            if (unfinished_[region] != no_state) return unfinished_[region];
        }
        return no_state;
    }

    void check(EdgeId edge, const Reference& event) {
        const std::string_view name = without_wildcard(event.name);
        if (!name.starts_with(done_prefix)) return;
        const std::string_view subject = name.substr(done_prefix.size());
        const auto state = table_.state_ids.find(subject);
        const EventRange family = table_.events.family(table_.events.find(name));
        const auto first = arriving_.lower_bound(family.first);
        if (first != arriving_.end() && family.contains(*first)) {
            const bool only_its_own = arriving_.upper_bound(family.first) == arriving_.lower_bound(family.end);
            if (state != table_.state_ids.end() && only_its_own && !sends_ && !table_.has_always)
                check_listener(edge, event, state->second);
        } else if (state == table_.state_ids.end()) {
            auto finding = report(edge, event, "there is no state " + ticked(subject));
            if (++unknown_ <= most_suggestions) finding.suggest(suggestions_);
        } else if (const StateId lacking = unfinished_[state->second]; table_[lacking].is_final()) {
            report(edge, event, "a final state makes its parent done, not itself")
                .help("name the parent of " + review_.named(lacking));
        } else {
            report(edge, event,
                   (lacking == state->second ? "" : "the region ") + review_.named(lacking) + " has no final child")
                .note(review_.state_node(lacking), "it is declared here");
        }
    }

    /// With nothing that could move the machine on in between, the listener must be active when `done` is.
    void check_listener(EdgeId edge, const Reference& event, StateId done) {
        const StateId source = table_.edges[edge].source;
        const bool is_sibling_of_final = table_[done].is_compound() && table_[done].holds(source);
        if (!is_sibling_of_final && table_.compatible(std::min(source, done), std::max(source, done))) return;
        report(edge, event, review_.named(source) + " is not active when " + review_.named(done) + " is done")
            .help("move the transition to " + review_.named(done));
    }

    Reader::Report report(EdgeId edge, const Reference& event, const std::string& why) {
        review_.reported[edge] = true;
        return raise(review_.reader, machine_rule("impossible-completion"), review_.node(event.origin),
                     Message("{} never comes: {}", ticked(event.name), why));
    }

    Review& review_;
    const Table& table_;
    std::vector<StateId> unfinished_;
    std::set<EventId> arriving_;
    std::vector<std::string_view> suggestions_;
    std::size_t unknown_ = 0;
    bool sends_ = false;
};

}  // namespace

void check_events(Review& review) {
    check_actions(review);
    CompletionChecker(review).run();
}

}  // namespace extkit::machine

// The words by which a brain and its actor talk to each other.

#include <set>

#include "base/names.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "check/rules/interactions/review.hpp"
#include "diagnostics/rules/interactions.hpp"
#include "document/reporting.hpp"
#include "load/multitask/playbook.hpp"
#include "model/machine_actions.hpp"

namespace extkit::multitask {

namespace {

void check_brain_events(Reader& reader, const Playbook& playbook) {
    const std::vector<std::string_view> interactions = names_of(playbook.interactions);
    const auto check = [&](const machine::Reference& event) {
        const std::vector<std::string_view> words = split(event.name, ".");
        if (words.size() < 2 || words[1] == "*" ||
            (words[0] != "started" && words[0] != "ended" && words[0] != "failed"))
            return;
        const auto is_meant = [&](std::string_view name) { return name.substr(0, name.find('.')) == words[1]; };
        if (std::any_of(interactions.begin(), interactions.end(), is_meant)) return;
        std::vector<std::string> events;
        events.reserve(interactions.size());
        for (const std::string_view name : interactions)
            events.push_back(std::string(words[0]) + "." + std::string(name));
        raise(reader, interaction_rule("unknown-interaction"), reader.document().node(event.origin),
              Message("the actor never sends `{}`: there is no interaction `{}`", event.name, words[1]))
            .severity(Severity::warning)
            .suggest(events);
    };
    for (const machine::Machine& brain : playbook.brains) {
        for (const machine::State& state : brain.states) {
            for (const machine::Transition& transition : state.transitions) {
                std::for_each(transition.events.begin(), transition.events.end(), check);
            }
        }
    }
}

/// The one of `words` that `word` is a misspelling or the stem of. Empty if there is none, or `word` is right.
std::string_view word_meant(std::string_view word, std::span<const std::string_view> words) {
    constexpr std::size_t shortest_stem = 3;
    if (std::ranges::find(words, word) != words.end()) return {};
    for (const std::string_view each : words) {
        if (word.size() >= shortest_stem && each.starts_with(lower(word))) return each;
    }
    return closest(word, words);
}

/// Any other call or event may be the host's, so only a near miss before the name of an interaction is reported.
void check_brain_words(Reader& reader, const machine::Machine& brain, const NameSet& interactions) {
    static constexpr std::string_view orders[] = {"queue", "cancel"};
    static constexpr std::string_view outcomes[] = {"started", "ended", "failed"};
    const auto report = [&](Origin origin, const std::string& name, const char* complaint, const std::string& meant) {
        raise(reader, interaction_rule("misspelt-brain-word"), value_named(reader.document().node(origin), name),
              Message("{}`{}`; did you mean `{}`?", complaint, name, meant));
    };
    NameSet own_events;
    machine::for_each_action(brain, [&](const machine::Action& action) {
        using Kind = machine::Action::Kind;
        if (action.kind == Kind::raise || action.kind == Kind::send) own_events.insert(action.name);
        if (action.kind != Kind::call || action.arguments.empty()) return;
        const auto* first = std::get_if<std::string>(&action.arguments.front());
        if (first == nullptr || !interactions.contains(*first)) return;
        if (const std::string_view meant = word_meant(action.name, orders); !meant.empty())
            report(action.origin, action.name, "the actor takes no order ", std::string(meant));
    });
    for (const machine::State& state : brain.states) {
        for (const machine::Transition& transition : state.transitions) {
            for (const machine::Reference& event : transition.events) {
                const std::string_view name = event.name;
                const std::size_t dot = name.find('.');
                if (dot == std::string_view::npos || own_events.contains(name)) continue;
                const std::string_view meant = word_meant(name.substr(0, dot), outcomes);
                if (meant.empty() || !interactions.contains(name.substr(dot + 1))) continue;
                report(event.origin, event.name, "the actor never sends ", std::string(meant).append(name.substr(dot)));
            }
        }
    }
}

}  // namespace

void check_brains(Reader& reader, const Playbook& playbook) {
    check_brain_events(reader, playbook);
    const std::vector<std::string_view> names = names_of(playbook.interactions);
    const NameSet interactions(names.begin(), names.end());
    for (const machine::Machine& brain : playbook.brains) check_brain_words(reader, brain, interactions);
}

}  // namespace extkit::multitask

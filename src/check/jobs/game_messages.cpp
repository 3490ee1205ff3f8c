#include "check/jobs/game_messages.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "diagnostics/rules/all.hpp"

namespace extkit {
namespace {

bool starts_with_phrase(std::span<const std::string> words, std::span<const std::string> phrase) {
    // Dots and spaces split a name into words.
    constexpr std::size_t most_words_of_name = 3;
    for (; !phrase.empty() && !phrase.front().starts_with('<'); phrase = phrase.subspan(1)) {
        if (words.empty() || words.front() != phrase.front()) return false;
        words = words.subspan(1);
    }
    if (phrase.empty()) return true;
    for (std::size_t taken = 1; taken <= std::min(most_words_of_name, words.size()); ++taken) {
        if (starts_with_phrase(words.subspan(taken), phrase.subspan(1))) return true;
    }
    return false;
}

void add_rule_once(std::vector<const Rule*>& rules, const Rule* rule) {
    if (rules.empty() || rules.back() != rule) rules.push_back(rule);
}

}  // namespace

MessageWords message_words(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, " \t\r\n!.:,\"`[]");
    MessageWords words;
    words.reserve(parts.size());
    for (const std::string_view part : parts) words.push_back(lower(part));
    return words;
}

bool has_phrase(const MessageWords& words, const MessageWords& phrase) {
    for (std::size_t start = 0; start + phrase.size() <= words.size(); ++start) {
        if (starts_with_phrase(std::span(words).subspan(start), phrase)) return true;
    }
    return false;
}

GameMessages::GameMessages() {
    for (const RuleTopic& topic : rule_topics()) {
        for (const Rule& rule : topic.rules) {
            for (const std::string_view message : split(rule.game_message, "|"))
                known_.push_back({&rule, message_words(message)});
        }
    }
}

std::vector<const Rule*> GameMessages::rules_in(std::string_view line) const {
    const MessageWords words = message_words(line);
    std::vector<const Rule*> rules;
    for (const Known& known : known_) {
        if (has_phrase(words, known.words)) add_rule_once(rules, known.rule);
    }
    return rules;
}

std::vector<const Rule*> GameMessages::rules_with_part(std::string_view part) const {
    constexpr std::size_t shortest_part = 5;
    const MessageWords words = message_words(part);
    std::vector<const Rule*> rules;
    if (words.empty() || (words.size() == 1 && words.front().size() < shortest_part)) return rules;
    for (const Known& known : known_) {
        if (std::search(known.words.begin(), known.words.end(), words.begin(), words.end()) != known.words.end())
            add_rule_once(rules, known.rule);
    }
    return rules;
}

}  // namespace extkit

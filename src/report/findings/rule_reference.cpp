#include "report/findings/rule_reference.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "check/jobs/game_messages.hpp"
#include "diagnostics/rules/all.hpp"
#include "report/output/terminal.hpp"
#include "report/output/wrap.hpp"

namespace extkit {
namespace {

std::string standing(const Rule& rule) {
    return fmt::format("{}, {}{}", to_string(rule.severity), to_string(rule.effect), rule.inferred ? ", inferred" : "");
}

std::string game_messages(const Rule& rule) {
    std::string text;
    for (const std::string_view message : split(rule.game_message, "|"))
        text += (text.empty() ? "" : " or ") + code(message);
    return text;
}

std::string indented_example(const Rule& rule) {
    const std::string example = to_utf8(rule.example);
    std::string text;
    for (const std::string_view line : split(example, "\n")) {
        const std::size_t tabs = std::min(line.find_first_not_of('\t'), line.size());
        text += fmt::format("{}{}\n", std::string(4 * (tabs + 1), ' '), line.substr(tabs));
    }
    return text;
}

}  // namespace

std::vector<const Rule*> rules_behind(std::string_view game_message) {
    const GameMessages messages;
    const std::vector<const Rule*> rules = messages.rules_in(game_message);
    return rules.empty() ? messages.rules_with_part(game_message) : rules;
}

std::string explain_rule(const Rule& rule, bool colour) {
    std::string text =
        fmt::format("{} ({})\n\n{}", styled(rule.name, Style::bold, colour), standing(rule), wrapped(rule.explanation));
    if (!rule.game_message.empty()) text += "\n" + wrapped("The game may say " + game_messages(rule) + ".");
    if (!rule.example.empty()) text += "\nExample:\n" + indented_example(rule);
    return text + "\n" + wrapped(fmt::format("To fix it: {}.", rule.help));
}

std::string rule_list(const std::vector<const Rule*>& rules) {
    std::string text;
    for (const Rule* rule : rules)
        text += fmt::format("{:<26} {:<8} {}\n", rule->name, to_string(rule->severity),
                            rule->explanation.substr(0, rule->explanation.find(". ")));
    return text;
}

std::string rules_as_json(const std::vector<const Rule*>& rules) {
    JsonWriter json;
    json.begin_object().key("rules").begin_array();
    for (const Rule* rule : rules) {
        json.begin_object()
            .field("rule", rule->name)
            .field("severity", to_string(rule->severity))
            .field("effect", to_string(rule->effect));
        json.field("inferred", rule->inferred)
            .field("explanation", rule->explanation)
            .field("help", rule->help)
            .field("example", rule->example);
        json.key("game_messages").array(split(rule->game_message, "|")).end_object();
    }
    return json.end_array().end_object().finish();
}

std::string rule_reference() {
    std::string page =
        "# Rules\n\n"
        "<!-- Written by `extkit explain --format markdown` from src/diagnostics/rules/. -->\n\n"
        "Each rule has its usual severity, then what the game is expected to do: stop (fatal), write to its log "
        "(logged) or\n"
        "nothing (silent). \"Inferred\" marks a rule that rests on a guess about the engine.\n";
    for (const RuleTopic& topic : rule_topics()) {
        page += fmt::format("\n## {}\n", topic.title);
        for (const Rule& rule : topic.rules) {
            const std::string says = rule.game_message.empty() ? "" : " The game may say " + game_messages(rule) + ".";
            page += fmt::format(
                "\n### {}\n\n{}", rule.name,
                wrapped(fmt::format("*{}.* {}{} To fix it: {}.", standing(rule), rule.explanation, says, rule.help)));
            if (!rule.example.empty()) page += "\n" + indented_example(rule);
        }
    }
    return page;
}

}  // namespace extkit

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/reading.hpp"
#include "extkit/check/check.hpp"
#include "report/findings/rule_reference.hpp"

namespace extkit::cli {
namespace {

struct ExplainSettings {
    std::vector<std::string> words;
    std::string format;
};

Status explain(const ExplainSettings& settings, Console& console) {
    std::string asked;
    for (const std::string& word : settings.words) asked += (asked.empty() ? "" : " ") + word;
    const Rule* named = find_rule(lower(asked));
    const std::vector<const Rule*> rules = asked.empty()      ? all_rules()
                                           : named != nullptr ? std::vector{named}
                                                              : rules_behind(asked);
    if (rules.empty()) {
        const std::string_view meant = nearest_rule(asked);
        return console.fail(
            Status::failed, code(asked) + " is neither a rule nor a known message of the game",
            meant.empty() ? "`extkit explain` lists the rules" : fmt::format("did you mean {}?", code(meant)));
    }
    if (settings.format != "text") {
        console.out.write(settings.format == "json" ? rules_as_json(rules) : rule_reference());
    } else if (rules.size() == 1) {
        console.out.write(explain_rule(*rules.front(), console.out.colour()));
    } else {
        if (!asked.empty())
            console.out.write("The game says that for any of these. `extkit check` finds which, and where.\n\n");
        console.out.write(rule_list(rules));
    }
    return Status::ok;
}

}  // namespace

void add_explain(Command& program) {
    Command& command = program.add_command("explain", "Explain a rule, or find the rules behind a message of the game");
    auto& settings = command.settings<ExplainSettings>();
    command.argument("RULE", settings.words, "A rule's name or a line of the game's log; with none, all are listed")
        .required(false);
    add_format_option(command, settings.format, {"markdown"});
    command.example("extkit explain unclosed-block");
    command.example("extkit explain \"define components_tank not found\"");
    command.on_run([&settings](Console& console) { return explain(settings, console); });
}

}  // namespace extkit::cli

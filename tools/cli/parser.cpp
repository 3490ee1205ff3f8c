// Hands a command's description to CLI11, which is slow to compile and so is included nowhere else.
//
// Each command is an application of its own. Within a subcommand, CLI11 would give `--` and `++` a further meaning.

#include "cli/parser.hpp"

#include <algorithm>
#include <memory>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "report/output/wrap.hpp"

namespace extkit::cli {
namespace {

using Kind = Parameter::Kind;

/// CLI11's help with commands before options, and broken into lines as our other pages are, in any of its releases.
class HelpFormatter : public CLI::Formatter {
public:
    HelpFormatter() {
        // Later releases spell this label in capitals.
        for (const char* spelling : {"Positionals", "POSITIONALS"}) label(spelling, "Arguments");
        label("SUBCOMMAND", "COMMAND");
    }

    [[nodiscard]] std::string form(const CLI::App* app, const std::string& path) const {
        return path + std::string(trim(make_usage(app, "")).substr(std::string_view("Usage:").size()));
    }

    std::string make_help(const CLI::App* app, std::string path, CLI::AppFormatMode mode) const override {
        return app->get_description() + "\nUsage: " + form(app, path) + '\n' + make_subcommands(app, mode) +
               make_positionals(app) + make_groups(app, mode) + app->get_footer();
    }

    std::string make_option(const CLI::Option* option, bool is_positional) const override {
        return row(make_option_name(option, is_positional) + ' ' + option->get_type_name(), option->get_description());
    }

    std::string make_subcommand(const CLI::App* command) const override {
        return row(command->get_name(), command->get_description());
    }

private:
    [[nodiscard]] std::string row(const std::string& term, const std::string& meaning) const {
        return fmt::format("  {:<{}}{}", term, get_column_width() - 2, wrapped(meaning, get_column_width()));
    }
};

bool is_list_argument(const Parameter& parameter) {
    return parameter.kind == Kind::argument && parameter.repeats;
}

CLI::Option* declare(CLI::App& app, const Parameter& parameter) {
    if (parameter.kind == Kind::flag) return app.add_flag(parameter.name)->disable_flag_override();
    CLI::Option* const option = app.add_option(parameter.name)->take_all()->type_name(parameter.placeholder);
    if (is_list_argument(parameter)) option->expected(1, -1);
    return option->required(parameter.is_required);
}

std::string help_of(const Parameter& parameter) {
    std::string help = parameter.help;
    const std::vector<std::string_view> choices(parameter.allowed.begin(), parameter.allowed.end());
    if (!choices.empty()) help += ": " + listed(choices);
    if (parameter.kind == Kind::option && parameter.repeats) help += " (repeatable)";
    if (parameter.kind == Kind::option && parameter.is_required) help += " (required)";
    return help;
}

void describe(CLI::App& app, const Command& command, bool is_program) {
    std::size_t column = std::string_view("  --version  ").size();
    for (const Parameter& parameter : command.parameters())
        column = std::max(column, parameter.name.size() + parameter.placeholder.size() + 5);
    app.formatter(std::make_shared<HelpFormatter>());
    app.get_formatter()->column_width(column);

    std::string description = wrapped(command.summary() + '.');
    for (const std::string& paragraph : command.paragraphs()) description += '\n' + wrapped(paragraph);
    app.description(description);
    std::string examples;
    for (const std::string& example : command.examples()) examples += "  " + example + '\n';
    if (!examples.empty()) app.footer("\nExamples:\n" + examples);

    app.option_defaults()->group("Options");
    // Declared again below, so that it comes last.
    app.set_help_flag();
    for (const Parameter& parameter : command.parameters()) declare(app, parameter)->description(help_of(parameter));
    for (const Command& inner : command.commands())
        app.add_subcommand(inner.name(), inner.summary())->group("Commands");
    if (!command.action()) app.require_subcommand(1);
    app.set_help_flag("-h,--help", command.action() ? "Show this page" : "Show this page, or that of a command");
    if (is_program) app.add_flag("--version")->description("Show the version");
}

/// CLI11 takes the words last first. It would give `--name=` the next word, so that becomes `--name ""`.
std::vector<std::string> words_for_cli11(const Command& command, std::span<const std::string> arguments) {
    std::vector<std::string> words;
    bool takes_options = true;
    for (const std::string& word : arguments) {
        takes_options = takes_options && word != "--";
        const auto is_left_empty = [&](const Parameter& each) {
            return each.kind == Kind::option && word == each.name + '=';
        };
        if (takes_options && std::ranges::any_of(command.parameters(), is_left_empty)) {
            words.push_back(word.substr(0, word.size() - 1));
            words.emplace_back();
        } else {
            words.push_back(word);
        }
    }
    std::ranges::reverse(words);
    return words;
}

/// Checks the words that no declared parameter took, and removes the `--` after which none is an option.
std::string check_rest(const Command& command, std::vector<std::string>& rest) {
    const auto mark = std::ranges::find(rest, "--");
    const auto option = std::find_if(rest.begin(), mark, [](const std::string& word) {
        return word.size() > 1 && word[0] == '-' && !is_digit(word[1]) && word[1] != '.';
    });
    if (option != mark) {
        std::vector<std::string_view> names = {"--help"};
        for (const Parameter& parameter : command.parameters()) {
            if (parameter.kind != Kind::argument) names.emplace_back(parameter.name);
        }
        const std::string name = option->substr(0, option->find('='));
        return "unknown option " + code(name) + suggestion(name, names);
    }
    if (mark != rest.end()) rest.erase(mark);
    if (rest.empty() || std::ranges::any_of(command.parameters(), is_list_argument)) return {};
    return "unexpected argument " + code(rest.front());
}

}  // namespace

std::string help_page(const Command& command, const std::string& path) {
    CLI::App app("", path);
    describe(app, command, path == command.name());
    return app.help();
}

std::string usage_line(const Command& command, const std::string& path) {
    CLI::App app;
    describe(app, command, false);
    return HelpFormatter().form(&app, path);
}

std::string parse(const Command& command, std::span<const std::string> arguments) {
    CLI::App app;
    app.set_help_flag();
    app.allow_extras()->allow_windows_style_options(false);
    // A list takes the remaining words. If it were declared, CLI11 would split `[a,b]` in it and refuse `-.5`.
    for (const Parameter& parameter : command.parameters()) {
        if (!is_list_argument(parameter)) declare(app, parameter);
    }
    for (const Parameter& parameter : command.parameters()) {
        for (const std::string& rival : parameter.rivals) app.get_option(parameter.name)->excludes(rival);
    }

    std::string refusal;
    try {
        app.parse(words_for_cli11(command, arguments));
    } catch (const CLI::ArgumentMismatch& error) {
        // Either a flag has a value, or the last option has none.
        const bool lacks_value = std::string_view(error.what()).ends_with("missing");
        return lacks_value ? code(arguments.back()) + " needs a value" : error.what();
    } catch (const CLI::ParseError& error) {
        refusal = error.what();
    }
    // A misspelt option is the likely cause of a missing one, so it comes first.
    std::vector<std::string> rest = app.remaining();
    if (std::string problem = check_rest(command, rest); !problem.empty()) return problem;
    if (!refusal.empty()) return refusal;

    for (const Parameter& parameter : command.parameters()) {
        const std::vector<std::string>& words =
            is_list_argument(parameter) ? rest : app.get_option(parameter.name)->results();
        if (words.empty() && parameter.is_required) return CLI::RequiredError(parameter.name).what();
        if (std::string problem = parameter.take(words); !problem.empty()) return problem;
    }
    return {};
}

}  // namespace extkit::cli

#include "cli/parse.hpp"

#include <algorithm>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace extkit::cli {
namespace {

// CLI11 reads `[a,b]` as a list, `++` as the end of a command and `-.5` as an option, and takes the word after an
// empty `--name=`. A NUL, which no real argument can hold, keeps such words as they are.
std::string shielded(const std::string& word) {
    if (word.starts_with('[') || word == "++" || word.starts_with("-.")) return '\0' + word;
    return word.starts_with("--") && word.ends_with('=') ? word + '\0' : word;
}

std::vector<std::string> unshielded(std::vector<std::string> words) {
    for (std::string& word : words) std::erase(word, '\0');
    return words;
}

void declare(CLI::App& app, const Parameter& parameter) {
    if (parameter.kind == Parameter::Kind::flag) {
        app.add_flag(parameter.name)->disable_flag_override();
        return;
    }
    CLI::Option* const option = app.add_option(parameter.name)->take_all();
    if (parameter.kind == Parameter::Kind::argument && parameter.repeats) option->expected(1, -1)->allow_extra_args();
}

}  // namespace

Words parse(const Command& command, std::span<const std::string> arguments) {
    CLI::App app;
    app.set_help_flag();
    app.allow_extras()->allow_windows_style_options(false);
    for (const Parameter& parameter : command.parameters()) declare(app, parameter);

    Words words;
    std::vector<std::string> reversed(arguments.size());
    std::transform(arguments.rbegin(), arguments.rend(), reversed.begin(), shielded);
    try {
        app.parse(reversed);
    } catch (const CLI::ParseError& error) {
        // Only two things are left for CLI11 to refuse: a flag with a value, and a last option without one.
        const bool lacks_value = std::string_view(error.what()).ends_with("missing");
        words.problem = lacks_value ? '`' + arguments.back() + "` needs a value" : error.what();
        return words;
    }
    for (const Parameter& parameter : command.parameters()) {
        const CLI::Option* const option = app.get_option(parameter.name);
        if (option->count() > 0) words.given[parameter.name] = unshielded(option->results());
    }
    words.left_over = unshielded(app.remaining());
    std::erase(words.left_over, "--");
    return words;
}

}  // namespace extkit::cli

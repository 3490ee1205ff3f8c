// From the words of a command line to a running command, or to a message that says what is wrong with them.

#include <algorithm>

#include <fmt/format.h>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/help.hpp"
#include "cli/parse.hpp"
#include "cli/paths.hpp"
#include "extkit/version.hpp"

namespace extkit::cli {
namespace {

std::string did_you_mean(std::string_view word, std::span<const std::string_view> names) {
    const std::string_view near = closest(word, names);
    return near.empty() ? "" : "; did you mean " + code(near) + '?';
}

std::string left_over_problem(const Command& command, const std::vector<std::string>& words) {
    const auto option = std::find_if(words.begin(), words.end(), [](const std::string& word) {
        return word.size() > 1 && word[0] == '-' && !is_digit(word[1]);
    });
    if (option == words.end()) return "unexpected argument " + code(words.front());
    std::vector<std::string_view> names = {"--help"};
    for (const Parameter& parameter : command.parameters()) {
        if (parameter.kind != Parameter::Kind::argument) names.emplace_back(parameter.name);
    }
    const std::string name = option->substr(0, option->find('='));
    return "unknown option " + code(name) + did_you_mean(name, names);
}

std::string store(const Parameter& parameter, std::string_view word) {
    if (parameter.allowed.empty()) return parameter.store(word);
    const std::vector<std::string_view> choices(parameter.allowed.begin(), parameter.allowed.end());
    for (const std::string_view choice : choices) {
        if (same_name(choice, word)) return parameter.store(choice);
    }
    return fmt::format("{} is not {}{}", code(word), listed(choices), did_you_mean(word, choices));
}

/// What the parameter gets for one word of the command line.
std::vector<std::string> values_of(const Parameter& parameter, const std::string& word) {
    if (!parameter.takes_paths()) return {word};
    return expand_wildcards(plain_path(word));
}

std::string fill(const Parameter& parameter, const Words& words) {
    const auto given = words.given.find(parameter.name);
    if (given == words.given.end()) return parameter.is_required ? code(parameter.name) + " is missing" : "";
    if (given->second.size() > 1 && !parameter.repeats) return code(parameter.name) + " is given more than once";
    for (const std::string& rival : parameter.rivals) {
        if (words.given.contains(rival)) return fmt::format("`{}` does not go with `{}`", parameter.name, rival);
    }
    for (const std::string& word : given->second) {
        if (std::string joined = parameter.takes_paths() ? joined_arguments_problem(word) : ""; !joined.empty())
            return joined;
        const std::vector<std::string> values = values_of(parameter, word);
        if (values.size() > 1 && !parameter.repeats)
            return fmt::format("{} matches {} paths, and `{}` takes one", code(word), values.size(), parameter.name);
        for (const std::string& value : values) {
            const std::string problem = store(parameter, value);
            if (!problem.empty()) return parameter.name + ": " + problem;
        }
    }
    return {};
}

/// Returns the first thing that is wrong, or nothing.
std::string fill(const Command& command, std::span<const std::string> arguments) {
    const Words words = parse(command, arguments);
    if (!words.problem.empty()) return words.problem;
    if (!words.left_over.empty()) return left_over_problem(command, words.left_over);
    for (const Parameter& parameter : command.parameters()) {
        std::string problem = fill(parameter, words);
        if (!problem.empty()) return problem;
    }
    return {};
}

const Command* find_command(const Command& group, std::string_view name) {
    for (const Command& command : group.commands()) {
        if (command.name() == name) return &command;
    }
    return nullptr;
}

Status refuse_command(const Command& group, std::string_view word, const std::string& path, Console& console) {
    std::vector<std::string_view> names;
    for (const Command& command : group.commands()) names.emplace_back(command.name());
    const std::string problem = word.starts_with('-') ? "a command must come before " + code(word)
                                                      : "unknown command " + code(word) + did_you_mean(word, names);
    return console.fail(Status::unusable, problem, fmt::format("`{}` takes {}", path, listed(names)));
}

bool asks_for_help(std::span<const std::string> arguments) {
    const auto end = std::find(arguments.begin(), arguments.end(), "--");
    return std::any_of(arguments.begin(), end,
                       [](const std::string& word) { return word == "--help" || word == "-h"; });
}

}  // namespace

Status run(const Command& program, const std::vector<std::string>& arguments, Console& console) {
    std::span<const std::string> rest = arguments;
    if (!rest.empty() && rest.front() == "--version") {
        console.out.write(fmt::format("{} {}\n", program.name(), version()));
        return Status::ok;
    }
    const bool help_command = !rest.empty() && rest.front() == "help";
    if (help_command) rest = rest.subspan(1);

    const Command* command = &program;
    std::string path = program.name();
    for (; !command->action() && !rest.empty() && !asks_for_help(rest.first(1)); rest = rest.subspan(1)) {
        const Command* const inner = find_command(*command, rest.front());
        if (inner == nullptr) return refuse_command(*command, rest.front(), path, console);
        command = inner;
        path += ' ' + inner->name();
    }

    if (help_command || asks_for_help(rest)) {
        console.out.write(help_page(*command, path, console.out.colour()));
        return Status::ok;
    }
    if (!command->action()) {
        console.err.write(help_page(*command, path, console.err.colour()));
        return Status::unusable;
    }
    const std::string problem = fill(*command, rest);
    if (problem.empty()) return command->action()(console);
    return console.fail(Status::unusable, problem,
                        fmt::format("the form is `{}`; `{} --help` says more", usage_line(*command, path), path));
}

}  // namespace extkit::cli

#include "cli/command.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/parser.hpp"
#include "cli/paths.hpp"
#include "extkit/version.hpp"

namespace extkit::cli {
namespace {

bool takes_paths(const Parameter& parameter) {
    constexpr std::array<std::string_view, 6> path_names = {"PATH", "FILE", "DIR", "MOD", "OLD", "NEW"};
    const std::string_view name = parameter.kind == Parameter::Kind::argument ? parameter.name : parameter.placeholder;
    return std::ranges::count(path_names, name) > 0;
}

std::string store_if_allowed(const Parameter& parameter, std::string_view word) {
    if (parameter.allowed.empty()) return parameter.store(word);
    const std::vector<std::string_view> choices(parameter.allowed.begin(), parameter.allowed.end());
    for (const std::string_view choice : choices) {
        if (same_name(choice, word)) return parameter.store(choice);
    }
    return fmt::format("{} is not {}{}", code(word), listed(choices), suggestion(word, choices));
}

Status refuse_command(const Command& group, std::string_view word, const std::string& path, Console& console) {
    std::vector<std::string_view> names;
    for (const Command& command : group.commands()) names.emplace_back(command.name());
    const std::string problem = word.starts_with('-') ? "a command must come before " + code(word)
                                                      : "unknown command " + code(word) + suggestion(word, names);
    return console.fail(Status::unusable, problem, fmt::format("`{}` takes {}", path, listed(names)));
}

/// It counts even in place of a value, so that `--write-baseline --help` writes no file.
bool asks_for_help(std::span<const std::string> arguments) {
    return std::any_of(arguments.begin(), std::ranges::find(arguments, "--"),
                       [](const std::string& word) { return word == "--help" || word == "-h"; });
}

}  // namespace

std::string Parameter::take(const std::vector<std::string>& words) const {
    if (words.size() > 1 && !repeats) return code(name) + " is given more than once";
    const bool is_path = takes_paths(*this);
    for (const std::string& word : words) {
        if (std::string joined = is_path ? joined_arguments_problem(word) : ""; !joined.empty()) return joined;
        const std::vector<std::string> values = is_path ? expand_wildcards(plain_path(word)) : std::vector{word};
        if (values.size() > 1 && !repeats)
            return fmt::format("{} matches {} paths, and `{}` takes one", code(word), values.size(), name);
        for (const std::string& value : values) {
            const std::string problem = store_if_allowed(*this, value);
            if (!problem.empty()) return name + ": " + problem;
        }
    }
    return {};
}

Parameter& Parameter::required(bool yes) {
    is_required = yes;
    return *this;
}

Parameter& Parameter::choices(std::vector<std::string> words) {
    allowed = std::move(words);
    return *this;
}

Parameter& Parameter::excludes(std::string other) {
    rivals.push_back(std::move(other));
    return *this;
}

Command& Command::add_command(std::string name, std::string summary) {
    return commands_.emplace_back(std::move(name), std::move(summary));
}

Parameter& Command::flag(std::string name, bool& target, std::string help) {
    const auto store = [&target](std::string_view /*word*/) {
        target = true;
        return std::string();
    };
    return add(Parameter::Kind::flag, std::move(name), {}, std::move(help), store, true);
}

Parameter& Command::add(Parameter::Kind kind, std::string name, std::string placeholder, std::string help,
                        Parameter::Store store, bool repeats) {
    parameters_.push_back({kind, std::move(name), std::move(placeholder), std::move(help), std::move(store), repeats});
    return parameters_.back();
}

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
        const auto inner = std::ranges::find(command->commands(), rest.front(), &Command::name);
        if (inner == command->commands().end()) return refuse_command(*command, rest.front(), path, console);
        command = &*inner;
        path += ' ' + inner->name();
    }

    if (help_command || asks_for_help(rest)) {
        console.out.write(help_page(*command, path));
        return Status::ok;
    }
    if (!command->action()) {
        console.err.write(help_page(*command, path));
        return Status::unusable;
    }
    const std::string problem = parse(*command, rest);
    if (problem.empty()) return command->action()(console);
    return console.fail(Status::unusable, problem,
                        fmt::format("the form is `{}`; `{} --help` says more", usage_line(*command, path), path));
}

}  // namespace extkit::cli

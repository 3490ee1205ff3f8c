#include "cli/help.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "report/output/terminal.hpp"
#include "report/output/wrap.hpp"

namespace extkit::cli {
namespace {

struct Entry {
    std::string term;
    std::string meaning;
};

std::string section(std::string_view title, const std::vector<Entry>& entries, bool colour) {
    if (entries.empty()) return {};
    std::size_t width = 0;
    for (const Entry& entry : entries) width = std::max(width, entry.term.size() + 2);
    std::string text = '\n' + styled(title, Style::bold, colour) + '\n';
    for (const Entry& entry : entries) {
        text += "  " + entry.term + std::string(width - entry.term.size(), ' ') + wrapped(entry.meaning, width + 2);
    }
    return text;
}

Entry entry_of(const Parameter& parameter) {
    Entry entry = {parameter.name, parameter.help};
    if (!parameter.placeholder.empty()) entry.term += ' ' + parameter.placeholder;
    const std::vector<std::string_view> choices(parameter.allowed.begin(), parameter.allowed.end());
    if (!choices.empty()) entry.meaning += ": " + listed(choices);
    if (parameter.kind == Parameter::Kind::option && parameter.repeats) entry.meaning += " (repeatable)";
    return entry;
}

}  // namespace

std::string usage_line(const Command& command, std::string_view path) {
    std::string line(path);
    if (!command.commands().empty()) line += " COMMAND";
    for (const Parameter& parameter : command.parameters()) {
        if (parameter.kind == Parameter::Kind::argument) {
            const std::string name = parameter.name + (parameter.repeats ? "..." : "");
            line += parameter.is_required ? ' ' + name : " [" + name + ']';
        } else if (parameter.is_required) {
            line += ' ' + entry_of(parameter).term;
        }
    }
    return line + " [options]";
}

std::string help_page(const Command& command, std::string_view path, bool colour) {
    std::vector<Entry> commands;
    std::vector<Entry> arguments;
    std::vector<Entry> options;
    for (const Command& inner : command.commands()) commands.push_back({inner.name(), inner.summary()});
    for (const Parameter& parameter : command.parameters()) {
        (parameter.kind == Parameter::Kind::argument ? arguments : options).push_back(entry_of(parameter));
    }
    options.push_back({"-h, --help", commands.empty() ? "Show this page" : "Show this page, or that of a command"});
    if (path == command.name()) options.push_back({"--version", "Show the version"});

    std::string text = wrapped(command.summary() + '.', 0);
    text += '\n' + styled("Usage:", Style::bold, colour) + ' ' + usage_line(command, path) + '\n';
    for (const std::string& paragraph : command.paragraphs()) text += '\n' + wrapped(paragraph, 0);
    text += section("Commands:", commands, colour);
    text += section("Arguments:", arguments, colour);
    text += section("Options:", options, colour);
    if (!command.examples().empty()) text += '\n' + styled("Examples:", Style::bold, colour) + '\n';
    for (const std::string& example : command.examples()) text += "  " + example + '\n';
    return text;
}

}  // namespace extkit::cli

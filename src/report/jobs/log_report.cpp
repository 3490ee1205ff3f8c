#include "report/jobs/log_report.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "check/jobs/log_parser.hpp"
#include "extkit/report/findings.hpp"
#include "report/findings/finding_json.hpp"
#include "report/output/terminal.hpp"
#include "report/output/wrap.hpp"

namespace extkit {
namespace {

constexpr std::size_t shown_log_warnings = 20;
constexpr std::size_t shown_crash_suspects = 3;

std::string logged_place(std::string_view file, std::uint32_t line) {
    return printable(file) + (line == 0 ? "" : fmt::format(":{}", line));
}

std::string logged_rule_names(const LogEntry& entry, bool colour) {
    constexpr std::size_t most_named = 3;
    const std::size_t named = std::min(most_named, entry.rules.size());
    if (named == 0) return {};
    std::string names;
    for (const Rule* rule : std::span(entry.rules).first(named)) (names += names.empty() ? "" : ", ") += rule->name;
    if (named < entry.rules.size()) names += fmt::format(" and {} more", entry.rules.size() - named);
    return " " + styled("[" + names + "]", Style::dim, colour);
}

std::string log_entry_line(const LogEntry& entry, bool colour) {
    return fmt::format("{:>5}x {}{}{}\n", entry.count,
                       entry.file.empty() ? "" : logged_place(entry.file, entry.line) + ": ", printable(entry.message),
                       logged_rule_names(entry, colour));
}

std::vector<std::size_t> log_entry_numbers(const detail::LogContents& log, bool only_warnings) {
    std::vector<std::size_t> numbers;
    for (std::size_t i = 0; i < log.entries.size(); ++i) {
        if (!only_warnings || log.marks[i].is_warning) numbers.push_back(i);
    }
    return numbers;
}

std::string log_entries_text(const detail::LogContents& log, bool all, bool colour) {
    std::vector<std::size_t> shown = log_entry_numbers(log, !all);
    if (!all) {
        std::ranges::stable_sort(shown, std::greater(), [&](std::size_t i) { return log.entries[i].count; });
        shown.resize(std::min(shown.size(), shown_log_warnings));
    }
    std::string text = shown.empty() || all ? "" : "Warnings, the most frequent first:\n";
    for (const std::size_t i : shown) text += log_entry_line(log.entries[i], colour);
    if (const std::size_t left = log.entries.size() - shown.size(); left > 0)
        text += fmt::format("--all shows {}.\n", counted(left, "more message"));
    if (log.dropped > 0) text += fmt::format("Left out {}.\n", counted(log.dropped, "routine line"));
    return text.empty() ? text : text + "\n";
}

/// For a crash that names no file.
std::string last_warnings_text(const detail::LogContents& log, bool colour) {
    std::vector<std::size_t> last = log_entry_numbers(log, false);
    std::erase_if(last, [&](std::size_t i) { return log.marks[i].last_seen == 0; });
    // Other lines count only if there is no warning.
    std::ranges::sort(last, {},
                      [&](std::size_t i) { return std::pair(log.marks[i].is_warning, log.marks[i].last_seen); });
    const bool has_warning = !last.empty() && log.marks[last.back()].is_warning;
    std::erase_if(last, [&](std::size_t i) { return has_warning && !log.marks[i].is_warning; });
    std::string text = last.empty() ? "" : "The last messages before it are the suspects:\n";
    for (const std::size_t i : std::span(last).last(std::min(last.size(), shown_crash_suspects)))
        text += log_entry_line(log.entries[i], colour);
    return text;
}

std::string crash_advice(const detail::LogContents& log) {
    const bool has_file = std::ranges::any_of(log.frames, [](const LogFrame& frame) { return !frame.file.empty(); });
    if (log.frames.empty() && (log.has_layers || log.crash->rules.empty()))
        return "The report names no file. `extkit check --fail-on fatal` looks through the whole mod.";
    if (!log.has_layers) return "To find the mistake, name the mod with --mod.";
    if (!has_file) return "The layers have none of these files. Name the game and the other active mods with --base.";
    return "Checking these files finds no cause. They may have changed since the crash, or the game and the other "
           "active "
           "mods may need to be named with --base.";
}

std::string crash_findings_text(const detail::LogContents& log, bool all, bool colour) {
    const auto fits = [&](const Finding& finding) {
        return std::ranges::count(log.crash->rules, finding.rule, &Rule::name) > 0;
    };
    const auto fitting = static_cast<std::size_t>(std::ranges::count_if(log.findings, fits));
    const std::size_t shown =
        all ? log.findings.size() : std::min(fitting > 0 ? fitting : log.findings.size(), shown_crash_suspects);
    std::string text = "The likely cause:\n";
    if (fitting == 0) text = "No finding fits the game's message, but these can stop the game too:\n";
    if (fitting > 1 && log.frames.empty()) text = "The log names no file. Any of these could give its message:\n";
    for (const Finding& finding : std::span(log.findings).first(shown)) text += to_text(finding, colour);
    if (shown < log.findings.size())
        text += fmt::format("--all shows {}.\n", counted(log.findings.size() - shown, "more finding"));
    return text;
}

std::string crash_text(const detail::LogContents& log, bool all, bool colour) {
    std::string text = fmt::format("{} {}{}\n", styled("The game crashed:", Style::red, colour),
                                   printable(log.crash->message), logged_rule_names(*log.crash, colour));
    if (!log.activity.empty()) text += fmt::format("  during: {}\n", printable(log.activity));
    for (const LogFrame& frame : log.frames) {
        const bool is_absent = log.has_layers && frame.file.empty() && !detail::is_macro_frame(frame);
        text += fmt::format("  in {}{}\n", logged_place(frame.file.empty() ? frame.name : frame.file, frame.line),
                            is_absent ? " (not in the layers)" : "");
    }
    text += '\n';
    if (!log.findings.empty()) return text + crash_findings_text(log, all, colour);
    if (log.frames.empty()) text += last_warnings_text(log, colour);
    return text + wrapped(crash_advice(log));
}

void write_logged_message(JsonWriter& json, const LogEntry& entry) {
    json.field("message", entry.message).key("rules").begin_array();
    for (const Rule* rule : entry.rules) json.value(rule->name);
    json.end_array();
}

void write_logged_place(JsonWriter& json, std::string_view file, std::uint32_t line) {
    json.field("file", file.empty() ? std::nullopt : std::optional(file));
    json.field("line", line == 0 ? std::nullopt : std::optional(line));
}

}  // namespace

std::string log_as_text(const GameLog& log, bool all, bool colour) {
    const std::string entries = log_entries_text(log.contents(), all, colour);
    if (log.crash() != nullptr) return entries + crash_text(log.contents(), all, colour);
    return entries +
           wrapped(
               "The log reports no crash. Each start of the game overwrites it, so look for an earlier crash in "
               "`log/minidumps/*.mdmp.log`. If the game closed without a report, suspect a cycle of includes, "
               "`from` or `filling`, which `extkit check` looks for.");
}

std::string log_as_json(const GameLog& log) {
    JsonWriter json;
    json.begin_object().key("crash");
    if (const LogEntry* crash = log.crash()) {
        write_logged_message(json.begin_object(), *crash);
        json.key("frames").begin_array();
        for (const LogFrame& frame : log.frames()) {
            write_logged_place(json.begin_object().field("name", frame.name), frame.file, frame.line);
            json.end_object();
        }
        json.end_array().key("findings").begin_array();
        for (const Finding& finding : log.findings()) write_finding(json, finding);
        json.end_array().end_object();
    } else {
        json.null();
    }
    json.key("entries").begin_array();
    for (const LogEntry& entry : log.entries()) {
        write_logged_message(json.begin_object(), entry);
        write_logged_place(json.field("count", entry.count), entry.file, entry.line);
        json.end_object();
    }
    return json.end_array().field("dropped", log.contents().dropped).end_object().finish();
}

}  // namespace extkit

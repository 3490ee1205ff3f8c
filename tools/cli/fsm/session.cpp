#include "cli/fsm/session.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/support/reading.hpp"
#include "report/output/terminal.hpp"

namespace extkit::cli {

std::string comma_separated(const std::vector<std::string_view>& names) {
    std::string text;
    for (const std::string_view name : names) text.append(text.empty() ? "" : ", ").append(name);
    return text;
}

Session::Session(Console& console, Player& player, bool as_json)
    : console_(console), player_(player), shown_time_(player.time()) {
    if (as_json) json_.emplace().begin_object().key("steps").begin_array();
}

void Session::show(std::optional<std::string_view> input, std::string_view heading) {
    StepLog log = player_.take_log();
    // The error names the cycle, and printing its thousands of repetitions would bury it.
    constexpr std::size_t before_failure = 20;
    if (player_.failure() && log.entries.size() > before_failure) {
        log.omitted += log.entries.size() - before_failure;
        log.entries.resize(before_failure);
    }
    if (json_) return show_json(log, input);
    show_text(log, heading);
}

void Session::show_text(const StepLog& log, std::string_view heading) {
    const bool colour = console_.out.colour();
    std::string text = heading.empty() ? "" : styled(printable(heading), Style::bold, colour) + "\n";
    const auto add = [&](std::string_view kind, std::string_view rest, Style style) {
        text += "  " + styled(fmt::format("{:<9} ", kind), Style::dim, colour) +
                styled(printable(rest), style, colour) + "\n";
    };
    for (const StepLog::Entry& entry : log.entries) {
        if (std::exchange(shown_time_, entry.time) != entry.time) add("at", player_.moment(entry.time), Style::cyan);
        add(entry.kind, entry.text, Style::plain);
    }
    if (log.omitted > 0) add("...", fmt::format("{} more", log.omitted), Style::dim);
    if (std::exchange(shown_time_, player_.time()) != player_.time())
        add("at", player_.moment(shown_time_), Style::cyan);
    add("=>", player_.summary(), Style::green);
    console_.out.write(text);
}

void Session::show_json(const StepLog& log, std::optional<std::string_view> input) {
    if (!json_) return;
    JsonWriter& json = json_->begin_object().field("input", input).field("time", player_.time());
    player_.write_state(json);
    json.field("done", player_.done()).key("trace").begin_array();
    for (const StepLog::Entry& entry : log.entries) json.begin_array().value(entry.kind).value(entry.text).end_array();
    json.end_array();
    if (log.omitted > 0) json.field("omitted", log.omitted);
    json.end_object();
}

std::optional<std::string> Session::read_line() {
    std::string line;
    for (char c = 0; console_.in.read({&c, 1}) == 1;) {
        if (c == '\n') return line;
        if (line.size() <= longest_line) line += c;
    }
    return line.empty() ? std::nullopt : std::optional(line);
}

void Session::run_interactively() {
    console_.err.write("Type one input a line. `?` lists what fits now, and `:q` ends.\n");
    while (!player_.done() && !player_.failure() && !console_.out.closed()) {
        console_.err.write("> ");
        const auto line = read_line();
        if (!line) return console_.err.write("\n");
        const std::string_view input = trim(*line);
        if (input == ":q") return;
        if (line->size() > longest_line) {
            console_.fail(Status::unusable,
                          "the line is longer than " + counted(longest_line, "byte") + ", and is left out");
        } else if (input == "?") {
            console_.err.write("  " + printable(player_.choices()) + "\n");
        } else if (const std::string input_error = player_.input_error(input); !input_error.empty()) {
            console_.fail(Status::unusable, input_error);
        } else if (!input.empty()) {
            player_.feed(input);
            show(input, {});
        }
    }
}

Status Session::finish() {
    const auto failure = player_.failure();
    if (json_) {
        json_->end_array();
        if (failure) {
            json_->key("error").begin_object().field("rule", failure->rule).field("message", failure->message);
            json_->field("file", failure->location.file).field("line", failure->location.line).end_object();
        }
        console_.out.write(json_->end_object().finish());
    }
    return failure ? print_findings(console_, {&*failure, 1}) : Status::ok;
}

}  // namespace extkit::cli

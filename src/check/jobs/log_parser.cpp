#include "check/jobs/log_parser.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <unordered_map>
#include <utility>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/jobs/game_messages.hpp"

namespace extkit::detail {
namespace {

constexpr std::size_t longest_log_line = 1000;
constexpr std::size_t most_log_frames = 256;
constexpr std::string_view termination_notice = "Program will be terminated";

constexpr std::array<std::string_view, 2> routine_rules = {"duplicate-text", "duplicate-entity"};
/// Routine messages that no rule carries.
constexpr std::array<std::string_view, 6> routine_messages = {
    "Mission <name> is skipped", "No MIP levels", "No obstacle ID", "Unknown props", "SyncFile", "EVT"};

/// 0 unless the whole text is a number.
std::uint32_t logged_line_number(std::string_view text) {
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? number : 0;
}

/// The length of the `[00:00:16]` that the text starts with, or 0.
std::size_t time_stamp_length(std::string_view text) {
    const std::string_view head = text.substr(0, 20);
    const std::size_t end = head.find_first_not_of("0123456789:.", 1);
    const bool is_stamp = end != std::string_view::npos && head.front() == '[' && head[end] == ']' &&
                          std::ranges::count(head.substr(0, end), ':') >= 2;
    return is_stamp ? end + 1 : 0;
}

/// Takes text up to the next line end or time stamp, since several warnings may share a line.
std::string_view take_logged_line(std::string_view& text) {
    text.remove_prefix(time_stamp_length(text));
    std::size_t end = 0;
    while (end < text.size() && !is_line_end(text[end]) &&
           (text[end] != '[' || time_stamp_length(text.substr(end)) == 0))
        ++end;
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(end < text.size() && is_line_end(text[end]) ? end + 1 : end);
    return first_code_points(trim(line), longest_log_line);
}

/// Where the `(` lies that matches the `)` at the end.
std::size_t final_group_start(std::string_view text) {
    if (!text.ends_with(')')) return std::string_view::npos;
    std::size_t depth = 0;
    for (std::size_t at = text.size(); at-- > 0;) {
        if (text[at] == ')') ++depth;
        if (text[at] == '(' && --depth == 0) return at;
    }
    return std::string_view::npos;
}

/// Splits `MESSAGE (PLACE, 40) @ [phase]`. A place in the engine's own code says nothing about the mod, and is dropped.
LogEntry split_logged_message(std::string_view text) {
    if (text.ends_with(']')) text = trim(text.substr(0, text.rfind(" @ [")));
    LogEntry entry;
    for (std::size_t start = final_group_start(text); start != std::string_view::npos && entry.file.empty();
         start = final_group_start(text)) {
        const std::string_view place = text.substr(start + 1, text.size() - start - 2);
        const std::size_t comma = place.find_last_of(",:");
        const std::uint32_t line =
            comma == std::string_view::npos ? 0 : logged_line_number(trim(place.substr(comma + 1)));
        if (line == 0) break;
        const std::string_view file = place.substr(0, comma);
        if (!file.ends_with(".cpp") && !file.ends_with(".h")) {
            if (file.find('/') == std::string_view::npos) break;
            entry.file = file;
            entry.line = line;
        }
        text = trim(text.substr(0, start));
    }
    entry.message = text;
    return entry;
}

bool names_crash_kind(std::string_view line) {
    const std::string_view word = line.substr(0, line.find_first_of(": \t"));
    return word.starts_with("EXCEPTION_") || (word.starts_with("APP_") && word.ends_with("_ERROR"));
}

class LogParser {
public:
    LogParser() {
        routine_.reserve(routine_messages.size());
        for (const std::string_view message : routine_messages) routine_.push_back(message_words(message));
    }

    LogContents parse(std::string_view text) {
        while (!text.empty()) {
            const std::string_view line = take_logged_line(text);
            if (!line.empty() && !read_crash_line(line)) add_entry(line);
        }
        if (stage_ != Stage::playing) finish_crash();
        return std::move(log_);
    }

private:
    /// Only the first report counts, since any later one follows from it.
    enum class Stage : std::uint8_t { playing, message, frames, over };

    bool read_crash_line(std::string_view line) {
        const bool is_banner = line.starts_with("***") && lower(line).find("exception") != std::string::npos;
        if (is_banner || line.starts_with(termination_notice)) {
            if (stage_ == Stage::playing) stage_ = Stage::message;
            if (is_banner && !log_.frames.empty()) stage_ = Stage::over;
            return true;
        }
        if (stage_ == Stage::playing && names_crash_kind(line)) stage_ = Stage::message;
        if (line.find_first_not_of("-=*") == std::string_view::npos) return true;
        if (stage_ == Stage::playing || stage_ == Stage::over) return false;
        if (line.starts_with('>')) {
            stage_ = Stage::frames;
            return read_frame(line);
        }
        if (stage_ == Stage::frames) return read_excerpt(line);
        (crash_message_ += crash_message_.empty() ? "" : " ") += line;
        // The kind of error may stand on a line of its own.
        if (!crash_message_.starts_with("APP_") || crash_message_.find(' ') != std::string::npos)
            stage_ = Stage::frames;
        return true;
    }

    bool read_frame(std::string_view line) {
        if (line.starts_with(">>")) {
            log_.activity = trim(line.substr(2));
            return true;
        }
        line = trim(line.substr(1));
        if (!line.starts_with("file \"") || log_.frames.size() == most_log_frames) return false;
        line.remove_prefix(line.find('"') + 1);
        log_.frames.push_back({.name = std::string(line.substr(0, line.rfind('"')))});
        return true;
    }

    /// `41: text`. The line with U+FFFD has the token at which the game stopped; without one, the last line counts.
    bool read_excerpt(std::string_view line) {
        const std::size_t colon = line.find(':');
        const std::uint32_t number = colon == std::string_view::npos ? 0 : logged_line_number(line.substr(0, colon));
        if (number == 0) return false;
        if (!has_marked_line_) excerpt_line_ = number;
        has_marked_line_ = has_marked_line_ || line.find("\xEF\xBF\xBD") != std::string_view::npos;
        return true;
    }

    void finish_crash() {
        LogEntry crash = split_logged_message(crash_message_.empty() ? termination_notice : crash_message_);
        crash.rules = messages_.rules_in(crash.message);
        if (log_.frames.empty() && !crash.file.empty()) log_.frames.push_back({.name = crash.file, .line = crash.line});
        // After a macro, the number may count from the start of its body, and so is not given to a file.
        if (excerpt_line_ != 0 && !log_.frames.empty()) log_.frames.back().line = excerpt_line_;
        log_.crash = std::move(crash);
    }

    void add_entry(std::string_view line) {
        const auto [known, is_new] = entry_of_line_.try_emplace(line, log_.entries.size());
        if (is_new) {
            add_new_entry(line);
        } else {
            ++log_.entries[known->second].count;
        }
        if (stage_ == Stage::playing) log_.marks[known->second].last_seen = ++lines_;
    }

    void add_new_entry(std::string_view line) {
        constexpr std::string_view warning_mark = "!!! WARNING:";
        const bool is_marked = line.starts_with(warning_mark);
        LogEntry entry = split_logged_message(is_marked ? trim(line.substr(warning_mark.size())) : line);
        entry.rules = messages_.rules_in(entry.message);
        log_.marks.push_back(
            {.is_warning = is_marked || !entry.file.empty() || !entry.rules.empty(), .is_routine = is_routine(entry)});
        log_.entries.push_back(std::move(entry));
    }

    [[nodiscard]] bool is_routine(const LogEntry& entry) const {
        if (!entry.rules.empty()) return std::ranges::count(routine_rules, entry.rules.front()->name) > 0;
        const MessageWords words = message_words(entry.message);
        return std::ranges::any_of(routine_, [&](const MessageWords& phrase) { return has_phrase(words, phrase); });
    }

    GameMessages messages_;
    std::vector<MessageWords> routine_;
    LogContents log_;
    std::unordered_map<std::string_view, std::size_t> entry_of_line_;
    std::size_t lines_ = 0;
    Stage stage_ = Stage::playing;
    std::string crash_message_;
    std::uint32_t excerpt_line_ = 0;
    bool has_marked_line_ = false;
};

}  // namespace

LogContents parse_game_log(std::string_view bytes) {
    if (bytes.starts_with(utf8_mark)) bytes.remove_prefix(utf8_mark.size());
    return LogParser().parse(to_utf8(bytes));
}

bool is_macro_frame(const LogFrame& frame) {
    return frame.name.starts_with("define '");
}

}  // namespace extkit::detail

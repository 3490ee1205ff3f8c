#include "extkit/report/findings.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "report/terminal.hpp"
#include "source/encoding.hpp"
#include "source/text.hpp"

namespace extkit {
namespace {

/// How many characters of a long line are shown on either side of the start of the mark.
constexpr std::size_t shown_before = 80;
constexpr std::size_t shown_after = 100;

Style style_of(Severity severity) {
    return severity == Severity::error ? Style::red : severity == Severity::warning ? Style::yellow : Style::cyan;
}

std::string place_text(const Location& location) {
    if (location.line == 0) return printable(location.file);
    return fmt::format("{}:{}:{}", printable(location.file), location.line, location.column);
}

bool is_wide(char32_t point) {
    return (point >= 0x2E80 && point <= 0xD7A3) || (point >= 0xFF01 && point <= 0xFF60) ||
           (point >= 0x1F300 && point <= 0x1FAFF);
}

/// A source line as the terminal shows it, and the cells that the mark covers.
struct ShownLine {
    std::string text;
    std::size_t mark_start = 0;
    std::size_t mark_width = 1;
};

ShownLine show(const Location& location) {
    const std::size_t first = location.column - std::min(location.column, location.excerpt_column);
    const std::size_t skipped = first - std::min(first, shown_before);
    const std::string excerpt = to_utf8(location.excerpt);
    std::string_view rest = excerpt;
    rest.remove_prefix(first_code_points(rest, skipped).size());

    ShownLine line{skipped > 0 || location.excerpt_column > 1 ? "..." : ""};
    std::size_t cells = line.text.size();
    line.mark_start = cells;
    for (std::size_t index = skipped; !rest.empty() && index < first + shown_after; ++index) {
        const std::string_view character = first_code_points(rest, 1);
        const char32_t point = take_code_point(rest);
        const std::string shown = point == '\t' ? std::string(4 - cells % 4, ' ') : printable(character);
        line.text += shown;
        cells += is_wide(point) ? 2 : count_code_points(shown);
        if (index < first) line.mark_start = cells;
        if (index >= first && index < first + location.length) line.mark_width = cells - line.mark_start;
    }
    line.text.erase(line.text.find_last_not_of(' ') + 1);
    if (!trim(rest).empty()) line.text += "...";
    return line;
}

std::string snippet(const Location& location, Style style, bool colour) {
    if (location.line == 0 || location.excerpt.empty()) return {};
    const ShownLine line = show(location);
    const std::string number = fmt::format("{:>5}", location.line);
    return fmt::format("{} {}\n{} {}{}\n", styled(number + " |", Style::dim, colour), line.text,
                       styled(std::string(number.size(), ' ') + " |", Style::dim, colour),
                       std::string(line.mark_start, ' '),
                       styled("^" + std::string(line.mark_width - 1, '~'), style, colour));
}

}  // namespace

std::string to_line(const Finding& finding, bool colour) {
    const std::string reach = finding.roots > 1 ? fmt::format(" (reaches {} files)", finding.roots) : "";
    return fmt::format("{} {} {}{} {}\n", styled(place_text(finding.location) + ":", Style::bold, colour),
                       styled(std::string(to_string(finding.severity)) + ":", style_of(finding.severity), colour),
                       styled(printable(finding.message), Style::bold, colour), reach,
                       styled("[" + printable(finding.rule) + "]", Style::dim, colour));
}

std::string to_text(const Finding& finding, bool colour) {
    std::string text = to_line(finding, colour) + snippet(finding.location, style_of(finding.severity), colour);
    for (const Note& note : finding.notes) {
        text += fmt::format("  {}: {} {}\n", place_text(note.location), styled("note:", Style::cyan, colour),
                            printable(note.message));
        text += snippet(note.location, Style::cyan, colour);
    }
    if (!finding.help.empty())
        text += fmt::format("  {} {}\n", styled("help:", Style::green, colour), printable(finding.help));
    return text;
}

}  // namespace extkit

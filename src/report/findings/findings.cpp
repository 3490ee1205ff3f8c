#include "extkit/report/findings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "report/output/terminal.hpp"

namespace extkit {
namespace {

/// How many characters of a long line are shown on either side of the start of the mark.
constexpr std::size_t shown_before = 80;
constexpr std::size_t shown_after = 100;

Style style_of(Severity severity) {
    return severity == Severity::error ? Style::red : severity == Severity::warning ? Style::yellow : Style::cyan;
}

bool is_wide(char32_t point) {
    return (point >= 0x2E80 && point <= 0xD7A3) || (point >= 0xFF01 && point <= 0xFF60) ||
           (point >= 0x1F300 && point <= 0x1FAFF);
}

/// Appends each part in place, since a report can have tens of thousands of findings.
class Printer {
public:
    Printer(std::string& text, bool colour) : text_(text), colour_(colour) {}

    void headline(const Finding& finding) {
        style(Style::bold);
        place(finding.location);
        style(Style::plain);
        text_ += ' ';
        word(style_of(finding.severity), "", to_string(finding.severity), ":");
        text_ += ' ';
        word(Style::bold, "", finding.message, "");
        if (finding.roots > 1) text_ += fmt::format(" (reaches {} files)", finding.roots);
        text_ += ' ';
        word(Style::dim, "[", finding.rule, "]");
        text_ += '\n';
    }

    void details(const Finding& finding) {
        snippet(finding.location, style_of(finding.severity));
        for (const Note& note : finding.notes) {
            text_ += "  ";
            place(note.location);
            remark(Style::cyan, "note:", note.message);
            snippet(note.location, Style::cyan);
        }
        if (finding.help.empty()) return;
        text_ += ' ';
        remark(Style::green, "help:", finding.help);
    }

private:
    /// The cells of a shown line that the mark covers.
    struct Mark {
        std::size_t start = 0;
        std::size_t width = 1;
    };

    void style(Style next) {
        if (colour_) text_ += style_code(next);
    }

    void word(Style look, std::string_view before, std::string_view bytes, std::string_view after) {
        style(look);
        text_ += before;
        append_printable(text_, bytes);
        text_ += after;
        style(Style::plain);
    }

    void place(const Location& location) {
        append_printable(text_, location.file);
        text_ += ':';
        if (location.line == 0) return;
        (text_ += std::to_string(location.line)) += ':';
        (text_ += std::to_string(location.column)) += ':';
    }

    void remark(Style look, std::string_view label, std::string_view message) {
        text_ += ' ';
        word(look, label, "", "");
        text_ += ' ';
        append_printable(text_, message);
        text_ += '\n';
    }

    void gutter(std::size_t blanks, std::string_view number) {
        style(Style::dim);
        text_.append(blanks, ' ').append(number).append(" |");
        style(Style::plain);
        text_ += ' ';
    }

    void snippet(const Location& location, Style look) {
        if (location.line == 0 || location.excerpt.empty()) return;
        const std::string number = std::to_string(location.line);
        const std::size_t width = std::max<std::size_t>(number.size(), 5);
        gutter(width - number.size(), number);
        const Mark mark = source_line(location);
        text_ += '\n';
        gutter(width, "");
        text_.append(mark.start, ' ');
        style(look);
        text_.append(1, '^').append(mark.width - 1, '~');
        style(Style::plain);
        text_ += '\n';
    }

    /// Appends the first of `rest`, or up to `most` if they take one cell each. Returns how many characters it took.
    std::size_t take_characters(std::string_view& rest, std::size_t most, std::size_t& cells) {
        const std::string_view run = rest.substr(0, std::min(most, rest.find('\t')));
        if (!run.empty() && is_plain_ascii(run)) {
            text_ += run;
            cells += run.size();
            rest.remove_prefix(run.size());
            return run.size();
        }
        const std::string_view character = first_code_points(rest, 1);
        const char32_t point = take_code_point(rest);
        const std::string shown = point == '\t' ? std::string(4 - cells % 4, ' ') : printable(character);
        text_ += shown;
        cells += is_wide(point) ? 2 : count_code_points(shown);
        return 1;
    }

    Mark source_line(const Location& location) {
        const std::size_t first = location.column - std::min(location.column, location.excerpt_column);
        const std::string recoded = is_utf8(location.excerpt) ? "" : to_utf8(location.excerpt);
        std::string_view rest = recoded.empty() ? location.excerpt : recoded;
        std::size_t index = first - std::min(first, shown_before);
        rest.remove_prefix(first_code_points(rest, index).size());

        const std::size_t line_start = text_.size();
        if (index > 0 || location.excerpt_column > 1) text_ += "...";
        std::size_t cells = text_.size() - line_start;
        const auto show_up_to = [&](std::size_t end) {
            while (!rest.empty() && index < end) index += take_characters(rest, end - index, cells);
            return cells;
        };
        Mark mark{.start = show_up_to(first)};
        const std::size_t mark_end = show_up_to(first + std::min<std::size_t>(location.length, shown_after));
        mark.width = std::max<std::size_t>(mark_end - mark.start, 1);
        show_up_to(first + shown_after);
        while (text_.size() > line_start && text_.back() == ' ') text_.pop_back();
        if (!trim(rest).empty()) text_ += "...";
        return mark;
    }

    std::string& text_;
    bool colour_;
};

}  // namespace

std::string to_line(const Finding& finding, bool colour) {
    std::string text;
    Printer(text, colour).headline(finding);
    return text;
}

std::string to_text(const Finding& finding, bool colour) {
    constexpr std::size_t usual_size = 1000;
    std::string text;
    text.reserve(usual_size);
    Printer printer(text, colour);
    printer.headline(finding);
    printer.details(finding);
    return text;
}

}  // namespace extkit

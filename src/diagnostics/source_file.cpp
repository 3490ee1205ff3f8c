#include "diagnostics/source_file.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

/// How much of a very long line is kept on either side of a place, in bytes.
constexpr std::size_t excerpt_reach = 400;

std::uint32_t narrow(std::size_t value) {
    return static_cast<std::uint32_t>(value);
}

}  // namespace

const SourceFile::Index& SourceFile::index() const {
    std::call_once(indexed_, [this] {
        const std::string_view text = bytes_;
        index_.line_starts.push_back(text.starts_with(utf8_mark) ? narrow(utf8_mark.size()) : 0);
        std::size_t feed = text.find('\n');
        std::size_t carriage = text.find('\r');
        while (feed != carriage) {
            const std::size_t end = std::min(feed, carriage);
            if (end == feed || end + 1 != feed) index_.line_starts.push_back(narrow(end + 1));
            (end == feed ? feed : carriage) = text.find(text[end], end + 1);
        }
        index_.is_ascii = ascii_length(text) == text.size();
        if (index_.is_ascii || !is_utf8(text)) return;
        std::size_t characters = 0;
        for (std::size_t start = 0; start <= text.size(); start += stride) {
            index_.characters_before.push_back(narrow(characters));
            characters += count_code_points(text.substr(start, stride));
        }
    });
    return index_;
}

std::size_t SourceFile::characters_before(std::size_t offset) const {
    const std::size_t rest = offset % stride;
    return index().characters_before[offset / stride] + count_code_points(bytes().substr(offset - rest, rest));
}

std::uint32_t SourceFile::line_of(std::size_t offset) const {
    const auto& starts = index().line_starts;
    return std::max(narrow(std::ranges::upper_bound(starts, offset) - starts.begin()), 1U);
}

Location SourceFile::locate(std::size_t offset, std::size_t length) const {
    const std::string_view text = bytes_;
    const std::uint32_t line = line_of(offset);
    const Index& known = index();
    const std::size_t line_start = known.line_starts[line - 1];
    std::size_t line_end = line < known.line_starts.size() ? known.line_starts[line] : text.size();
    while (line_end > line_start && is_line_end(text[line_end - 1])) --line_end;
    offset = std::clamp(offset, line_start, text.size());

    std::size_t first = offset - std::min(offset - line_start, excerpt_reach);
    std::size_t last = std::clamp(line_end, offset, offset + excerpt_reach);
    const bool file_is_utf8 = !known.characters_before.empty();
    const auto inside_character = [&](std::size_t at) { return count_code_points(text.substr(at, 1)) == 0; };
    while (file_is_utf8 && first > line_start && inside_character(first)) --first;
    while (file_is_utf8 && last < text.size() && inside_character(last)) ++last;

    // Files that several people edited mix encodings, so each line is decoded by itself.
    const std::string_view excerpt = text.substr(first, last - first);
    const bool is_plain = known.is_ascii || ascii_length(excerpt) == excerpt.size();
    const bool utf8 = !is_plain && (file_is_utf8 || is_utf8(excerpt));
    const auto width = [&](std::size_t from, std::size_t to) {
        return narrow(utf8 ? count_code_points(text.substr(from, to - from)) : to - from);
    };
    const std::size_t hidden = file_is_utf8 && first > line_start
                                   ? characters_before(first) - characters_before(line_start)
                                   : first - line_start;
    return {.file = name_,
            .line = line,
            .column = narrow(hidden + 1) + width(first, offset),
            .length = width(offset, std::min(offset + length, last)),
            .offset = narrow(offset),
            .excerpt = is_plain ? std::string(excerpt) : to_utf8(excerpt),
            .excerpt_column = narrow(hidden + 1)};
}

Finding make_finding(const Rule& rule, Location location, std::string message) {
    return {.rule = std::string(rule.name),
            .severity = rule.severity,
            .effect = rule.effect,
            .message = std::move(message),
            .location = std::move(location),
            .help = std::string(rule.help)};
}

}  // namespace extkit

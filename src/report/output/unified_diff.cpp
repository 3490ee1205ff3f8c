#include "report/output/unified_diff.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include <fmt/format.h>

#include "base/align.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "report/output/terminal.hpp"

namespace extkit {
namespace {

constexpr std::size_t context = 3;

/// Lines with their ends.
using Lines = std::vector<std::string_view>;

enum class Look : std::uint8_t { bytes, readable, coloured };

constexpr std::string_view no_line_end = "\n\\ No newline at end of file\n";

/// The lines from `from` up to `to` differ.
struct Stretch {
    Pair from;
    Pair to;
};

Lines lines_of(std::string_view text) {
    Lines lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

std::vector<Stretch> differences(const Lines& before, const Lines& after) {
    std::unordered_map<std::string_view, std::uint64_t> known;
    const auto numbered = [&known](const Lines& lines) {
        std::vector<std::uint64_t> numbers;
        for (const std::string_view line : lines)
            numbers.push_back(known.try_emplace(line, known.size()).first->second);
        return numbers;
    };
    std::vector<Pair> shared = align(numbered(before), numbered(after));
    shared.push_back({before.size(), after.size()});
    std::vector<Stretch> stretches;
    Pair from;
    for (const Pair pair : shared) {
        if (pair != from) stretches.push_back({from, pair});
        from = {pair.before + 1, pair.after + 1};
    }
    return stretches;
}

std::string shown(char sign, std::string_view line, Look look) {
    if (look == Look::bytes) return std::string(1, sign).append(line).append(line.ends_with('\n') ? "" : no_line_end);
    const std::string_view end = line.ends_with("\r\n") ? "\r\n" : line.ends_with('\n') ? "\n" : "";
    line.remove_suffix(end.size());
    std::string text(1, sign);
    while (!line.empty()) {
        const std::size_t kept = line.starts_with('\t') ? 1 : line.starts_with(utf8_mark) ? utf8_mark.size() : 0;
        const std::size_t stop = std::min(line.find('\t', kept), line.size());
        text.append(line.substr(0, kept)).append(printable(line.substr(kept, stop - kept)));
        line.remove_prefix(stop);
    }
    const Style style = sign == '-' ? Style::red : sign == '+' ? Style::green : Style::plain;
    return styled(text, style, look == Look::coloured).append(end.empty() ? no_line_end : end);
}

std::string range(std::size_t from, std::size_t to) {
    return fmt::format("{},{}", from == to ? from : from + 1, to - from);
}

std::string hunk(std::span<const Stretch> stretches, const Lines& before, const Lines& after, Look look) {
    const Pair from = stretches.front().from;
    const Pair to = stretches.back().to;
    const std::size_t lead = std::min(context, from.before);
    const std::size_t trail = std::min(context, before.size() - to.before);
    const std::string heading = fmt::format("@@ -{} +{} @@", range(from.before - lead, to.before + trail),
                                            range(from.after - lead, to.after + trail));
    std::string text = styled(heading, Style::cyan, look == Look::coloured) + '\n';
    const auto add = [&](char sign, const Lines& lines, std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) text += shown(sign, lines[i], look);
    };
    std::size_t done = from.before - lead;
    for (const Stretch& stretch : stretches) {
        add(' ', before, done, stretch.from.before);
        add('-', before, stretch.from.before, stretch.to.before);
        add('+', after, stretch.from.after, stretch.to.after);
        done = stretch.to.before;
    }
    add(' ', before, done, done + trail);
    return text;
}

std::string hunks(std::string_view before, std::string_view after, Look look) {
    const Lines old_lines = lines_of(before);
    const Lines new_lines = lines_of(after);
    const std::vector<Stretch> stretches = differences(old_lines, new_lines);
    std::string text;
    for (std::span<const Stretch> rest = stretches; !rest.empty();) {
        std::size_t count = 1;
        while (count < rest.size() && rest[count].from.before - rest[count - 1].to.before <= 2 * context) ++count;
        text += hunk(rest.first(count), old_lines, new_lines, look);
        rest = rest.subspan(count);
    }
    return text;
}

/// A tab ends a name with spaces, and a name with other odd bytes is quoted as in C.
std::string header_name(const std::string& name) {
    const auto is_odd = [](char c) {
        return static_cast<unsigned char>(c) < ' ' || c == '\x7f' || c == '"' || c == '\\';
    };
    if (std::ranges::none_of(name, is_odd) && !name.ends_with(' '))
        return name.find(' ') == std::string::npos ? name : name + '\t';
    std::string text = "\"";
    for (const char c : name)
        text += is_odd(c) ? fmt::format("\\{:03o}", static_cast<unsigned char>(c)) : std::string(1, c);
    return text + '"';
}

}  // namespace

std::string unified_diff(std::string_view file, std::string_view before, std::string_view after, bool colour) {
    if (before == after) return {};
    const std::string name = printable(file);
    return styled("--- " + name, Style::bold, colour) + '\n' + styled("+++ " + name, Style::bold, colour) + '\n' +
           hunks(before, after, colour ? Look::coloured : Look::readable);
}

std::string unified_patch(std::string_view file, std::optional<std::string_view> before, std::string_view after) {
    if (before.value_or("") == after) return {};
    const std::string name(file);
    return "--- " + (before ? header_name("a/" + name) : "/dev/null") + "\n+++ " + header_name("b/" + name) + '\n' +
           hunks(before.value_or(""), after, Look::bytes);
}

std::string moving_patch(std::string_view from, std::string_view to, std::string_view before, std::string_view after) {
    const auto name = [](std::string_view prefix, std::string_view file) {
        std::string text = header_name(concat({prefix, file}));
        if (text.ends_with('\t')) text.pop_back();
        return text;
    };
    std::string text = fmt::format("diff --git {} {}\nrename from {}\nrename to {}\n", name("a/", from), name("b/", to),
                                   name("", from), name("", to));
    if (before == after) return text;
    return text + "--- " + header_name(concat({"a/", from})) + "\n+++ " + header_name(concat({"b/", to})) + '\n' +
           hunks(before, after, Look::bytes);
}

}  // namespace extkit

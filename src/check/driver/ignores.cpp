#include "check/driver/ignores.hpp"

#include <limits>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/finding_limits.hpp"

namespace extkit {
namespace {

constexpr std::string_view marker = "extkit:";
using Lines = std::pair<std::uint32_t, std::uint32_t>;

Lines lines_from(const ParsedFile& file, std::size_t token) {
    const auto& tokens = file.syntax.tokens;
    const std::uint32_t line = file.source.line_of(tokens[token].offset);
    std::size_t last = token;
    for (; token < tokens.size() && file.source.line_of(tokens[token].offset) == line; ++token) {
        const bool opens =
            tokens[token].kind == Token::Kind::open_block || tokens[token].kind == Token::Kind::open_list;
        if (opens && tokens[token].partner != Token::none) last = std::max<std::size_t>(last, tokens[token].partner);
    }
    return {line, file.source.line_of(tokens[last].offset)};
}

/// `next` is the token after the gap that holds the comment.
Lines scope_of(const ParsedFile& file, std::size_t next, std::size_t offset, bool whole_file) {
    const SyntaxTree& syntax = file.syntax;
    const std::uint32_t line = file.source.line_of(offset);
    const bool heads_file =
        next == 0 && (syntax.tokens.empty() || file.source.line_of(syntax.tokens[0].offset) > line + 1);
    if (whole_file || heads_file) return {0, std::numeric_limits<std::uint32_t>::max()};
    if (next > 0 && file.source.line_of(syntax.tokens[next - 1].offset) == line) {
        std::size_t first = next - 1;
        while (!syntax.starts_line(first)) --first;
        return lines_from(file, first);
    }
    return next < syntax.tokens.size() ? lines_from(file, next) : Lines{line, line};
}

}  // namespace

std::vector<Ignore> find_ignores(const ParsedFile& file) {
    const SyntaxTree& syntax = file.syntax;
    std::vector<Ignore> ignores;
    // The colon is far rarer in these files than the first letter, and so is quicker to search for.
    bool has_marker = false;
    for (auto at = syntax.text.find(':'); at != std::string_view::npos && !has_marker;
         at = syntax.text.find(':', at + 1)) {
        has_marker = syntax.text.substr(0, at + 1).ends_with(marker);
    }
    for (std::size_t next = 0; has_marker && next <= syntax.tokens.size(); ++next) {
        if (syntax.gap_before(next).find(marker) == std::string_view::npos) continue;
        for (std::string_view comment : comments_in(syntax.gap_before(next))) {
            // The limit exists because every finding is compared with every ignore.
            if (ignores.size() >= most_findings) return ignores;
            if (comment.find(marker) == std::string_view::npos) continue;
            comment.remove_prefix(comment.find(marker) + marker.size());
            const auto words =
                split(comment.substr(0, std::min(comment.find("--"), comment.find_first_of(":;("))), " \t,");
            if (words.empty() || (words[0] != "ignore" && words[0] != "ignore-file")) continue;
            const auto offset_of = [&](std::string_view word) {
                return static_cast<std::size_t>(word.data() - syntax.text.data());
            };
            const auto [first, last] = scope_of(file, next, offset_of(comment), words[0] == "ignore-file");
            if (words.size() == 1)
                ignores.push_back({"", first, last, file.source.locate(offset_of(words[0]), words[0].size())});
            // Every rule's name has a hyphen, so a further word without one begins the reason.
            for (std::size_t i = 1; i < words.size() && ignores.size() < most_findings; ++i) {
                if (i > 1 && words[i].find('-') == std::string_view::npos) break;
                ignores.push_back(
                    {to_utf8(words[i]), first, last, file.source.locate(offset_of(words[i]), words[i].size())});
            }
        }
    }
    return ignores;
}

}  // namespace extkit

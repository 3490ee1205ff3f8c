#include "ide/tokens.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "ide/session/encodings.hpp"

namespace extkit::ide {
namespace {

bool is_bracket(const Token& token) {
    return token.kind >= Token::Kind::open_block && token.kind <= Token::Kind::unclosed_list;
}

}  // namespace

std::uint32_t tokens_before(const SyntaxTree& syntax, std::size_t offset) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(syntax.tokens, offset, {}, &Token::offset) -
                                      syntax.tokens.begin());
}

std::uint32_t token_at(const SyntaxTree& syntax, std::size_t offset) {
    const std::uint32_t next = tokens_before(syntax, offset);
    const bool starts_here = next < syntax.tokens.size() && syntax.tokens[next].offset == offset;
    if (starts_here && !is_bracket(syntax.tokens[next])) return next;
    if (next > 0 && syntax.tokens[next - 1].end() >= offset && !is_bracket(syntax.tokens[next - 1])) return next - 1;
    return starts_here ? next : Token::none;
}

std::vector<std::uint32_t> openers_around(const SyntaxTree& syntax, std::uint32_t index) {
    std::vector<std::uint32_t> openers;
    for (std::uint32_t i = 0; i < std::min<std::size_t>(index, syntax.tokens.size()); ++i) {
        const Token& token = syntax.tokens[i];
        if (token.kind != Token::Kind::open_block && !token.opens_list()) continue;
        if (token.partner >= index) {
            openers.push_back(i);
        } else if (token.kind != Token::Kind::unclosed_list) {
            i = std::max(i, token.partner);
        }
    }
    return openers;
}

Role role_of(const SyntaxTree& syntax, std::uint32_t index) {
    if (index == 0 || index >= syntax.tokens.size() || !syntax.spelling(index).starts_with('"')) return Role::other;
    if (syntax.tokens[index - 1].opens_list()) return Role::called_macro;
    if (index == 1) return Role::other;
    const Token& opener = syntax.tokens[index - 2];
    const std::string_view word = syntax.spelling(index - 1);
    if (opener.opens_list() && same_name(word, "define")) return Role::defined_macro;
    if (opener.opens_list() && same_name(word, "include")) return Role::included_file;
    return opener.kind == Token::Kind::open_block && same_name(word, "extension") ? Role::extension_file : Role::other;
}

std::string_view bare_name(const SyntaxTree& syntax, std::uint32_t index) {
    std::string_view name = syntax.spelling(index);
    if (name.starts_with('"')) name.remove_prefix(1);
    if (syntax.tokens[index].kind == Token::Kind::string) name.remove_suffix(1);
    return name;
}

std::string comment_above(const SyntaxTree& syntax, std::uint32_t index) {
    const std::string_view gap = syntax.gap_before(index);
    const std::vector<std::string_view> comments = comments_in(gap);
    std::string text;
    std::size_t below = gap.size();
    for (auto comment = comments.rbegin(); comment != comments.rend(); ++comment) {
        const auto start = static_cast<std::size_t>(comment->data() - gap.data());
        const bool ends_other_line = index > 0 && gap.substr(0, start).find('\n') == std::string_view::npos;
        if (ends_other_line || std::ranges::count(gap.substr(start, below - start), '\n') > 1) break;
        const std::string_view words = comment->substr(std::min(comment->find_first_not_of(';'), comment->size()));
        text.insert(0, part_to_utf8(trim(words), syntax.text) + (text.empty() ? "" : "\n"));
        below = start;
    }
    return text;
}

std::vector<std::string> placeholders_in(std::string_view text) {
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (std::size_t sign = text.find('%'); sign != std::string_view::npos; sign = text.find('%', sign + 1)) {
        const std::string_view rest = text.substr(sign + 1);
        // `%0_end` pastes the first value after `args`.
        const auto end = std::ranges::find_if_not(rest, !rest.empty() && is_digit(rest[0]) ? is_digit : is_word_byte);
        const std::string_view name = rest.substr(0, end - rest.begin());
        if (!name.empty() && seen.insert(name).second) names.emplace_back(name);
    }
    return names;
}

}  // namespace extkit::ide

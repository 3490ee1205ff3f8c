#include "syntax/format/layout.hpp"

#include <algorithm>

#include "syntax/format/pieces.hpp"

namespace extkit {
namespace {

std::string with_brackets(const SyntaxTree& tree, Brackets brackets) {
    std::string text(tree.text);
    if (brackets == Brackets::undecided) return text;
    const std::string_view pair = brackets == Brackets::angles ? "<>" : "{}";
    for (const Token& token : tree.tokens) {
        if (token.kind == Token::Kind::open_block) text[token.offset] = pair.front();
        if (token.kind == Token::Kind::close_block) text[token.offset] = pair.back();
    }
    return text;
}

bool same_tokens(const SyntaxTree& a, const SyntaxTree& b) {
    return std::ranges::equal(a.tokens, b.tokens, [&](const Token& x, const Token& y) {
        return x.kind == y.kind && a.spelling(x) == b.spelling(y);
    });
}

}  // namespace

std::optional<std::string> lay_out(const SyntaxTree& tree, Brackets brackets, std::size_t limit) {
    const std::string source = with_brackets(tree, brackets);
    SyntaxTree converted = tree;
    converted.text = source;
    format::Pieces pieces = format::pieces_of(converted);
    format::break_lines(pieces);
    std::optional<std::string> text = format::print(pieces, source, limit);
    // A formatter that damages a file is worse than none, so it checks its own work.
    if (!text || *text == tree.text) return text;
    return wrong_encoding_of(*text).empty() && same_tokens(converted, parse(*text)) ? text : std::nullopt;
}

}  // namespace extkit

#include "syntax/format/layout.hpp"

#include <algorithm>

#include "syntax/format/pieces.hpp"

namespace extkit {
namespace {

bool same_tokens(const SyntaxTree& a, const SyntaxTree& b) {
    return std::ranges::equal(a.tokens, b.tokens, [&](const Token& x, const Token& y) {
        return x.kind == y.kind && a.spelling(x) == b.spelling(y);
    });
}

std::optional<std::string> print_tree(const SyntaxTree& tree, std::size_t limit) {
    format::Pieces pieces = format::pieces_of(tree);
    format::break_lines(pieces);
    return format::print(pieces, tree.text, limit);
}

}  // namespace

std::optional<std::string> lay_out(const SyntaxTree& tree, std::size_t limit) {
    if (tree.text.size() >= format::Piece::longest) return std::nullopt;
    std::optional<std::string> text = print_tree(tree, limit);
    // A formatter that damages a file is worse than none, so it checks its own work.
    if (!text || *text == tree.text) return text;
    if (!wrong_encoding_of(*text).empty() || !same_tokens(tree, parse(*text))) return std::nullopt;
    return text;
}

}  // namespace extkit

#include "syntax/doubled_parenthesis.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace extkit {
namespace {

using Kind = Token::Kind;

/// A call or an include with a name and only named arguments, in which no `(` can be missing or unclosed.
bool is_plain_call(const SyntaxTree& tree, std::uint32_t opener) {
    const Form form = tree.form(opener);
    if (form != Form::call && form != Form::include) return false;
    for (std::uint32_t index = opener + (form == Form::call ? 2 : 3); index < tree.tokens[opener].partner; ++index) {
        const Token& token = tree.tokens[index];
        if (token.kind != Kind::argument || tree.argument_value(token).find('(') != std::string_view::npos)
            return false;
    }
    return true;
}

/// Whether a token outside all lists may be the head of one that has lost its `(`.
bool may_head_list(const SyntaxTree& tree, std::uint32_t index) {
    constexpr std::array<std::string_view, 4> list_words = {"define", "include", "mod", "args"};
    const Kind kind = tree.tokens[index].kind;
    return kind == Kind::operator_sign || (kind == Kind::word && std::ranges::any_of(list_words, [&](auto word) {
                                               return same_name(word, tree.spelling(index));
                                           }));
}

/// A body whose `)` has no line of its own may have been closed by accident.
bool may_have_closed_early(const SyntaxTree& tree, std::uint32_t opener) {
    const Form form = tree.form(opener);
    if (form != Form::define && form != Form::mod) return form == Form::unknown;
    return !tree.starts_line(tree.tokens[opener].partner);
}

}  // namespace

bool is_surely_doubled(const SyntaxTree& tree, std::uint32_t index) {
    if (!tree.flaws.empty() || !tree.touches_previous(index)) return false;
    const Token& previous = tree.tokens[index - 1];
    if (previous.kind != Kind::close_list || previous.partner == Token::none || !is_plain_call(tree, previous.partner))
        return false;
    for (std::uint32_t earlier = 0; earlier < previous.partner;) {
        const bool is_list = tree.tokens[earlier].opens_list();
        if (is_list ? may_have_closed_early(tree, earlier) : may_head_list(tree, earlier)) return false;
        earlier = is_list ? tree.after_list(earlier) : earlier + 1;
    }
    return true;
}

}  // namespace extkit

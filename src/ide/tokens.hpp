#pragma once

// Helpers for navigating the tokens of a text, which may be half typed.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/syntax_tree.hpp"

namespace extkit::ide {

/// How many tokens start before `offset`.
std::uint32_t tokens_before(const SyntaxTree& syntax, std::size_t offset);

/// The token under a cursor; or the value that ends there, if a bracket or a gap follows. Else `Token::none`.
std::uint32_t token_at(const SyntaxTree& syntax, std::size_t offset);

/// The opening brackets that are still open before token `index`, outermost first.
std::vector<std::uint32_t> openers_around(const SyntaxTree& syntax, std::uint32_t index);

/// What a quoted name stands for, going by the tokens before it.
enum class Role : std::uint8_t { other, called_macro, defined_macro, included_file, extension_file };

/// `index` may be any number. A string that lacks its closing quote counts too.
Role role_of(const SyntaxTree& syntax, std::uint32_t index);

/// A token as spelt, without its quotes.
std::string_view bare_name(const SyntaxTree& syntax, std::uint32_t index);

/// The comment lines directly above the line of a token, without their `;`.
std::string comment_above(const SyntaxTree& syntax, std::uint32_t index);

/// The names of the placeholders in a text, in the order of their first use.
std::vector<std::string> placeholders_in(std::string_view text);

}  // namespace extkit::ide

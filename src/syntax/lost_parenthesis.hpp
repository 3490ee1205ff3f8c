#pragma once

#include "syntax/syntax_tree.hpp"

namespace extkit {

/// Pairs the lists of a text that lacks a `)` again. Plain pairing would report the outermost list and let it swallow
/// the rest of the text. This marks the lists that cannot continue as `unclosed_list`, with the place where each should
/// end.
void repair_lost_parentheses(SyntaxTree& tree);

/// Whether the block that opens at `index`, after the `args` of `list`, is passed to it. If it is not, the list has
/// most likely lost its `)` and paired with a later one.
bool is_passed_block(const SyntaxTree& tree, std::uint32_t list, std::uint32_t index);

}  // namespace extkit

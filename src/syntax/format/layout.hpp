#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "syntax/syntax_tree.hpp"

namespace extkit {

/// The text of a tree without flaws in the one style, with blocks in `brackets` unless that is `undecided`. Nothing if
/// it would be longer than `limit`, or would not read back as the same tokens.
std::optional<std::string> lay_out(const SyntaxTree& tree, Brackets brackets, std::size_t limit);

}  // namespace extkit

#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "syntax/syntax_tree.hpp"

namespace extkit {

/// Formats the text of a tree without flaws. Nothing if the result would be longer than `limit`, or would not read back
/// as the same tokens.
std::optional<std::string> lay_out(const SyntaxTree& tree, std::size_t limit);

}  // namespace extkit

#pragma once

#include <cstdint>
#include <vector>

#include "syntax/syntax_tree.hpp"

namespace extkit {

/// Where a token stands on the page.
struct Position {
    std::uint32_t line = 0;    ///< Counts only the lines that hold a token.
    std::uint32_t indent = 0;  ///< Of its line, with a tab stop every four columns.
    bool first = false;        ///< No token precedes it on its line.
    bool after_empty_line = false;
};

/// One position for each token from `first` to before `last`.
std::vector<Position> positions_of(const SyntaxTree& tree, std::size_t first, std::size_t last);

}  // namespace extkit

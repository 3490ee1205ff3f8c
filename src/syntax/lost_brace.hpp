#pragma once

// The game notices a lost or surplus brace only at the end of the file. The indentation shows where it really is.

#include <cstdint>
#include <vector>

#include "syntax/syntax_tree.hpp"

namespace extkit {

struct BraceRepair {
    enum class Kind : std::uint8_t {
        add_closer,   ///< A `}` belongs before the token `at`.
        drop_closer,  ///< The `}` at `at` is one too many.
        add_opener,   ///< A `{` belongs before the token `block`, for the `}` at `at`.
    };
    Kind kind = Kind::add_closer;
    std::uint32_t at = 0;
    std::uint32_t block = Token::none;  ///< The opener of the block concerned, if there is one.

    /// The token at which the text changes.
    [[nodiscard]] std::uint32_t position() const { return kind == Kind::add_opener ? block : at; }
};

/// The changes that balance the tokens from `first` to before `last` and best fit their indentation, leaving aside
/// the macro bodies among them. Only the first few are found if there are many.
std::vector<BraceRepair> find_brace_repairs(const SyntaxTree& tree, std::uint32_t first, std::uint32_t last);

}  // namespace extkit

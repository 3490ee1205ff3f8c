#pragma once

// The formatter's view of a text. It runs in three steps: `pieces_of`, `break_lines` and `print`.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/syntax_tree.hpp"

namespace extkit::format {

/// A token, a run of `=`, or a list whose inside must stay as it is. Brackets nest properly: those that do not, as a
/// macro body may have, are atoms.
struct Piece {
    enum class Kind : std::uint8_t { atom, number, open_block, open_list, open_sum, close };

    std::string_view gap;  ///< The blanks and comments before it.
    std::string_view text;
    std::uint32_t partner = 0;  ///< For an opener its closer, for a closer its opener, else the piece itself.
    Kind kind = Kind::atom;
    bool spaced = false;  ///< A space separates it from the previous piece, if both are on one line.
    bool starts_line = false;

    [[nodiscard]] bool opens() const { return opens_container() || kind == Kind::open_sum; }
    /// Whether it opens a block or a form. Arithmetic does not count, since it is one value.
    [[nodiscard]] bool opens_container() const { return kind == Kind::open_block || kind == Kind::open_list; }
};

using Pieces = std::vector<Piece>;

/// The last piece is empty, starts a line and has the final gap. A byte order mark is left out.
Pieces pieces_of(const SyntaxTree& tree);

/// Settles which pieces start a line.
void break_lines(Pieces& pieces);

/// The text, or nothing if it would be longer than `limit`.
std::optional<std::string> print(const Pieces& pieces, std::string_view source, std::size_t limit);

}  // namespace extkit::format

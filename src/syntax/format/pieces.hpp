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
    static constexpr std::uint32_t longest = (1U << 28U) - 1;

    // There is a piece for each token of the file, so it is packed into 16 bytes.
    const char* start = nullptr;
    std::uint32_t length : 28 = 0;
    std::uint32_t kind_bits : 4 = 0;
    std::uint32_t partner : 30 = 0;  ///< For an opener its closer, for a closer its opener, else the piece itself.
    bool spaced : 1 = false;         ///< A space separates it from the previous piece, if both are on one line.
    bool starts_line : 1 = false;

    [[nodiscard]] std::string_view text() const { return {start, length}; }
    [[nodiscard]] Kind kind() const { return static_cast<Kind>(kind_bits); }
    void set_kind(Kind kind) { kind_bits = static_cast<std::uint32_t>(kind) & 0xFU; }
    void set_partner(std::size_t index) { partner = static_cast<std::uint32_t>(index) & longest; }
    [[nodiscard]] bool opens() const { return opens_container() || kind() == Kind::open_sum; }
    /// Whether it opens a block or a form. Arithmetic does not count, since it is one value.
    [[nodiscard]] bool opens_container() const { return kind() == Kind::open_block || kind() == Kind::open_list; }
};

using Pieces = std::vector<Piece>;

/// The blanks and comments before a piece other than the first.
inline std::string_view gap_before(const Pieces& pieces, std::size_t index) {
    const Piece& previous = pieces[index - 1];
    return {previous.start + previous.length, pieces[index].start};
}

/// The last piece is empty, starts a line and has the final gap. A byte order mark is left out. The text must be
/// shorter than `Piece::longest`.
Pieces pieces_of(const SyntaxTree& tree);

/// Settles which pieces start a line.
void break_lines(Pieces& pieces);

/// The text, or nothing if it would be longer than `limit`.
std::optional<std::string> print(const Pieces& pieces, std::string_view source, std::size_t limit);

}  // namespace extkit::format

// The author's line breaks are kept, since they hold tables and groups together. Breaks are added only where the
// structure would otherwise be hidden.

#include <algorithm>
#include <utility>

#include "syntax/format/pieces.hpp"

namespace extkit::format {
namespace {

using Kind = Piece::Kind;

// A row of a roster can be very wide, so a line counts as minified only if it is wider still, or wide and deep.
constexpr std::size_t widest_row = 400;
constexpr std::size_t widest_deep_line = 120;
constexpr std::size_t deepest_row = 2;
constexpr std::size_t widest_unfolded = 100;

class Breaker {
public:
    explicit Breaker(Pieces& pieces) : pieces_(pieces), pinned_(pieces.size()), columns_(pieces.size() + 1) {
        bool pinned = false;
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            // A placeholder that leads a line may be filled with `;` to switch off just that line.
            if (pieces[i].starts_line) pinned = pieces[i].text().starts_with('%');
            pinned_[i] = pinned;
            columns_[i + 1] = columns_[i] + pieces[i].length + (pieces[i].spaced ? 1U : 0U);
        }
    }

    void run() {
        for (std::size_t i = 0; i < pieces_.size(); ++i) {
            if (has_needless_break(i)) pieces_[pieces_[i].partner].starts_line = false;
        }
        for (const std::size_t opener : tall_brackets()) set_apart(opener);
        for (std::size_t first = 0, end = 1; end < pieces_.size(); ++end) {
            if (!pieces_[end].starts_line) continue;
            if (!pinned_[first] && is_minified(first, end)) unfold(first, end);
            first = end;
        }
    }

private:
    void break_before(std::size_t index) {
        if (!pinned_[index]) pieces_[index].starts_line = true;
    }

    /// The width of the pieces from `first` to before `end`, on one line.
    [[nodiscard]] std::size_t width(std::size_t first, std::size_t end) const {
        return columns_[end] - columns_[first];
    }

    /// Whether this opens a row of plain values whose closer alone is on another line.
    [[nodiscard]] bool has_needless_break(std::size_t opener) const {
        const Piece& closer = pieces_[pieces_[opener].partner];
        if (pieces_[opener].kind() != Kind::open_block || !closer.starts_line || pinned_[opener]) return false;
        for (std::size_t i = opener + 1; i < pieces_[opener].partner; ++i) {
            const Piece& piece = pieces_[i];
            if (piece.starts_line || piece.opens() || piece.text().find('%') != std::string_view::npos) return false;
        }
        return gap_before(pieces_, pieces_[opener].partner).find(';') == std::string_view::npos;
    }

    /// The openers whose closers are on a later line.
    [[nodiscard]] std::vector<std::size_t> tall_brackets() const {
        std::vector<std::size_t> openers;
        std::size_t line_start = 0;
        for (std::size_t i = 0; i < pieces_.size(); ++i) {
            if (pieces_[i].starts_line) line_start = i;
            if (pieces_[i].kind() == Kind::close && pieces_[i].partner < line_start)
                openers.push_back(pieces_[i].partner);
        }
        return openers;
    }

    /// Gives the head and the closer of a bracket a line each.
    void set_apart(std::size_t opener) {
        const std::size_t closer = pieces_[opener].partner;
        break_before(opener);
        break_before(closer);
        break_before(closer + 1);
        for (std::size_t i = opener + 1; i < closer && !pieces_[i].starts_line; i = pieces_[i].partner + 1) {
            if (i > opener + 1 && pieces_[i].kind() == Kind::open_block) return break_before(i);
        }
    }

    [[nodiscard]] bool is_minified(std::size_t first, std::size_t end) const {
        if (width(first, end) <= widest_deep_line) return false;
        std::size_t depth = 0;
        for (std::size_t i = first; i < end && depth <= deepest_row; ++i) {
            if (pieces_[i].kind() == Kind::open_block && pieces_[i].partner < end) ++depth;
            const bool closes_block = pieces_[i].kind() == Kind::close && pieces_[i].partner >= first &&
                                      pieces_[pieces_[i].partner].kind() == Kind::open_block;
            if (closes_block) --depth;
        }
        return depth > deepest_row || width(first, end) > widest_row;
    }

    [[nodiscard]] bool holds_container(std::size_t opener) const {
        return std::any_of(&pieces_[opener + 1], &pieces_[pieces_[opener].partner],
                           [](const Piece& piece) { return piece.opens_container(); });
    }

    /// Puts each block and form of a line on a line of its own, and likewise the insides of those that are too wide.
    void unfold(std::size_t first, std::size_t end) {
        if (pieces_[first].kind() == Kind::close) return;
        std::vector<std::pair<std::size_t, std::size_t>> work = {
            {first + (pieces_[first].partner >= end ? 1 : 0), end}};
        while (!work.empty()) {
            const auto [from, to] = work.back();
            work.pop_back();
            for (std::size_t i = from; i < to; i = pieces_[i].partner + 1) {
                if (!pieces_[i].opens_container()) continue;
                const std::size_t closer = pieces_[i].partner;
                const bool too_wide = width(i, closer + 1) > widest_unfolded && holds_container(i);
                const bool is_key = i > 0 && pieces_[i - 1].opens();
                if (too_wide || !is_key) break_before(i);
                break_before(closer + 1);
                if (!too_wide) continue;
                break_before(closer);
                work.emplace_back(i + 1, closer);
            }
        }
    }

    Pieces& pieces_;
    std::vector<bool> pinned_;  ///< No break may be added before the piece.
    std::vector<std::uint32_t> columns_;
};

}  // namespace

void break_lines(Pieces& pieces) {
    Breaker(pieces).run();
}

}  // namespace extkit::format

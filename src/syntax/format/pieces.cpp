#include "syntax/format/pieces.hpp"

#include <algorithm>

#include "base/encoding.hpp"

namespace extkit::format {
namespace {

using Kind = Piece::Kind;

bool takes_arguments(Form form) {
    return form == Form::call || form == Form::include || form == Form::placeholder;
}

class Cutter {
public:
    explicit Cutter(const SyntaxTree& tree)
        : tree_(tree), done_(tree.text.starts_with(utf8_mark) ? utf8_mark.size() : 0) {
        pieces_.reserve(tree.tokens.size() + static_cast<std::size_t>(std::ranges::count(tree.text, '=')) + 1);
    }

    Pieces run() {
        for (std::size_t i = 0; i < tree_.tokens.size();) i = add_token(i) + 1;
        add(tree_.text.size(), tree_.text.size(), Kind::atom);
        pieces_.back().starts_line = true;
        pieces_.front().starts_line = true;
        for (std::size_t i = 1; i < pieces_.size(); ++i) pieces_[i].spaced = is_spaced(i);
        return std::move(pieces_);
    }

private:
    struct Opener {
        std::size_t token = 0;
        std::size_t piece = 0;
    };

    /// Returns the last token used.
    std::size_t add_token(std::size_t index) {
        const Token& token = tree_.tokens[index];
        const bool paired = token.partner != Token::none;
        if (token.kind == Token::Kind::open_list && paired && is_raw(index)) {
            add(token.offset, tree_.tokens[token.partner].end(), Kind::atom);
            return token.partner;
        }
        add(token.offset, token.end(), Kind::atom);
        switch (token.kind) {
            case Token::Kind::integer:
            case Token::Kind::real: pieces_.back().set_kind(Kind::number); break;
            case Token::Kind::open_block:
            case Token::Kind::open_list:
                if (paired) open_.push_back({index, pieces_.size() - 1});
                break;
            case Token::Kind::close_block:
            case Token::Kind::close_list:
                if (paired) close(token.partner);
                break;
            default: break;
        }
        return index;
    }

    /// Whether the list is pasted as text, or could turn out to be an argument once a placeholder is filled.
    [[nodiscard]] bool is_raw(std::size_t index) const {
        if (tree_.form(index) == Form::unknown) return true;
        if (tree_.touches_previous(index) && tree_.tokens[index - 1].kind == Token::Kind::word) return true;
        return !open_.empty() && tree_.tokens[open_.back().token].opens_list() &&
               takes_arguments(tree_.form(open_.back().token));
    }

    /// An opener is an atom until its closer is met. An opener that is still open inside this pair stays an atom.
    void close(std::size_t opener) {
        if (!std::ranges::binary_search(open_, opener, {}, &Opener::token)) return;
        while (open_.back().token != opener) open_.pop_back();
        const std::size_t first = open_.back().piece;
        open_.pop_back();
        pieces_[first].set_kind(tree_.tokens[opener].kind == Token::Kind::open_block ? Kind::open_block
                                : tree_.form(opener) == Form::arithmetic             ? Kind::open_sum
                                                                                     : Kind::open_list);
        pieces_[first].set_partner(pieces_.size() - 1);
        pieces_.back().set_kind(Kind::close);
        pieces_.back().set_partner(first);
    }

    /// `=` is a blank to the game, but people write it to be read, so it is kept like a token.
    void add(std::size_t first, std::size_t end, Kind kind) {
        const std::string_view before = tree_.text.substr(0, first);
        for (std::size_t at = before.find_first_of("=;", done_); at != std::string_view::npos;) {
            const bool is_comment = before[at] == ';';
            const std::size_t stop = is_comment ? before.find_first_of("\r\n", at) : before.find_first_not_of('=', at);
            if (!is_comment) append(at, std::min(stop, first), Kind::atom);
            at = before.find_first_of("=;", stop);
        }
        append(first, end, kind);
    }

    void append(std::size_t first, std::size_t end, Kind kind) {
        const std::string_view gap = tree_.text.substr(done_, first - done_);
        Piece& piece = pieces_.emplace_back();
        piece.start = tree_.text.data() + first;
        piece.length = static_cast<std::uint32_t>(end - first) & Piece::longest;
        piece.set_kind(kind);
        piece.set_partner(pieces_.size() - 1);
        piece.starts_line = gap.find_first_of("\r\n") != std::string_view::npos;
        done_ = end;
    }

    /// Atoms that touch must go on touching, since `%a%b` and `1%x` paste into one token.
    [[nodiscard]] bool is_spaced(std::size_t index) const {
        const Piece& before = pieces_[index - 1];
        const Piece& piece = pieces_[index];
        const bool has_gap = !gap_before(pieces_, index).empty();
        if (piece.kind() == Kind::close) return false;
        if (before.opens()) return before.text().size() > 1 && has_gap;
        const bool after_block = before.kind() == Kind::close && pieces_[before.partner].kind() == Kind::open_block;
        return after_block || piece.kind() == Kind::open_block || has_gap;
    }

    const SyntaxTree& tree_;
    std::size_t done_;
    std::vector<Opener> open_;  ///< In rising order.
    Pieces pieces_;
};

}  // namespace

Pieces pieces_of(const SyntaxTree& tree) {
    return Cutter(tree).run();
}

}  // namespace extkit::format

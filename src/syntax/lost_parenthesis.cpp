#include "syntax/lost_parenthesis.hpp"

#include <algorithm>

#include "syntax/indentation.hpp"

namespace extkit {
namespace {

using Kind = Token::Kind;

bool holds_blocks(Form form) {
    return form == Form::define || form == Form::mod;
}

class ListRepairer {
public:
    explicit ListRepairer(SyntaxTree& tree)
        : tree_(tree),
          tokens_(tree.tokens),
          positions_(positions_of(tree, 0, tree.tokens.size())),
          positional_(tree.tokens.size()) {}

    void run() {
        const auto count = static_cast<std::uint32_t>(tokens_.size());
        for (std::uint32_t index = 0; index < count; ++index) {
            while (!open_.empty() && cannot_hold(open_.back(), index)) give_up(index);
            Token& token = tokens_[index];
            if (token.kind == Kind::open_list) open_.push_back(index);
            if (!open_.empty() && tree_.spelling(token) == "args") positional_[open_.back()] = true;
            if (token.kind != Kind::close_list) continue;
            token.partner = open_.empty() ? Token::none : open_.back();
            if (open_.empty()) continue;
            tokens_[open_.back()].partner = index;
            open_.pop_back();
        }
        // The innermost first, so that each ends before the next begins.
        for (std::uint32_t limit = count; !open_.empty();) {
            const std::uint32_t list = open_.back();
            give_up(holds_blocks(tree_.form(list)) ? end_of_body(list, limit) : limit);
            limit = list;
        }
        std::ranges::sort(tree_.flaws);
    }

private:
    /// Calls, includes and arithmetic hold no blocks but those after `args`, and no list that starts a line without
    /// being indented.
    [[nodiscard]] bool cannot_hold(std::uint32_t list, std::uint32_t index) const {
        if (holds_blocks(tree_.form(list))) return false;
        const Kind kind = tokens_[index].kind;
        if (kind == Kind::open_block) return !positional_[list] || !is_passed_block(tree_, list, index);
        if (kind == Kind::close_block) return tokens_[index].partner == Token::none || tokens_[index].partner < list;
        if (kind != Kind::open_list) return false;
        return tokens_[index - 1].kind == Kind::argument || leaves(list, index);
    }

    [[nodiscard]] bool leaves(std::uint32_t list, std::uint32_t index) const {
        return positions_[index].first && positions_[index].indent <= positions_[list].indent;
    }

    /// A body ends where its indentation does, at the next define, or with the block around it.
    [[nodiscard]] std::uint32_t end_of_body(std::uint32_t list, std::uint32_t limit) const {
        const std::uint32_t first = list + 3;
        const bool indented = first < limit && !leaves(list, first);
        std::size_t depth = 0;
        for (std::uint32_t index = list + 1; index < limit;) {
            const Token& token = tokens_[index];
            const bool is_define = token.opens_list() && tree_.form(index) == Form::define;
            const bool ends = token.kind == Kind::close_block || ((indented || is_define) && leaves(list, index));
            if (depth == 0 && ends) return index;
            if (token.kind == Kind::open_block) ++depth;
            if (token.kind == Kind::close_block) --depth;
            index = token.opens_list() ? tree_.after_list(index) : index + 1;
        }
        return limit;
    }

    void give_up(std::uint32_t next) {
        tokens_[open_.back()].kind = Kind::unclosed_list;
        tokens_[open_.back()].partner = next;
        tree_.flaws.push_back(open_.back());
        open_.pop_back();
    }

    SyntaxTree& tree_;
    RawVector<Token>& tokens_;
    std::vector<Position> positions_;
    std::vector<bool> positional_;  ///< By token: it opens a list whose `args` has been passed.
    std::vector<std::uint32_t> open_;
};

}  // namespace

bool is_passed_block(const SyntaxTree& tree, std::uint32_t list, std::uint32_t index) {
    const std::uint32_t closer = tree.tokens[list].partner;
    if (closer == Token::none || tree.tokens[index].partner >= closer) return false;
    const auto indent = [&](std::uint32_t token) {
        // Only so far back that a long line cannot take quadratic time.
        constexpr std::uint32_t most_passed = 256;
        std::uint32_t first = token;
        while (token - first < most_passed && first > 0 && !tree.starts_line(first)) --first;
        return positions_of(tree, first, first + 1).front().indent;
    };
    if (tree.starts_line(index) && indent(index) <= indent(list)) return false;
    return !tree.starts_line(closer) || indent(closer) >= indent(list);
}

void repair_lost_parentheses(SyntaxTree& tree) {
    ListRepairer(tree).run();
}

}  // namespace extkit

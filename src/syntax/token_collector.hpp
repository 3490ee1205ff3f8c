#pragma once

// What the grammar's actions do: append tokens and pair brackets.

#include "syntax/syntax_tree.hpp"

namespace extkit {

class TokenCollector {
public:
    /// `tree` has its text, and no tokens yet.
    TokenCollector(SyntaxTree& tree, bool seeks_early_ends)
        : tree_(tree),
          text_(tree.text.data()),
          tokens_(tree.tokens.data()),
          next_(tokens_),
          room_end_(tokens_),
          seeks_early_ends_(seeks_early_ends) {}

    void add(Token::Kind kind, const char* first, const char* last, std::uint32_t partner = Token::none) {
        if (next_ == room_end_) make_room();
        *next_++ = {static_cast<std::uint32_t>(first - text_), static_cast<std::uint32_t>(last - first), partner, kind};
    }

    /// Makes the last token longer, and of another kind.
    void extend(Token::Kind kind, const char* last) {
        Token& token = last_token();
        token.length = static_cast<std::uint32_t>(last - text_) - token.offset;
        token.kind = kind;
    }

    void open_block(Brackets pair, const char* first, const char* last) {
        if (tree_.brackets != pair && !accepts(pair, true)) return add_flaw(first, last);
        // Until it closes, an opener's partner is the opener around it, so the tokens are their own stack.
        const std::uint32_t index = count();
        add(Token::Kind::open_block, first, last, innermost_block_);
        innermost_block_ = index;
    }

    void close_block(Brackets pair, const char* first, const char* last) {
        if (tree_.brackets != pair && !accepts(pair, false)) return add_flaw(first, last);
        const std::uint32_t opener = innermost_block_;
        if (opener != Token::none) {
            innermost_block_ = tokens_[opener].partner;
            tokens_[opener].partner = count();
        }
        add(Token::Kind::close_block, first, last, opener);
    }

    void open_list(const char* first, const char* last);
    void close_list(const char* first, const char* last);
    /// The innermost list turns out to be a define.
    void begin_define();
    void argument(const char* first, const char* last);
    /// Takes a `)` among the arguments of a call as a flaw, so that the later ones stay arguments and the call's true
    /// `)` ends no list around it. False if it is to close the call; the expander then checks what follows.
    bool early_end(const char* first, const char* last);
    /// At the end of the text: whether a `)` that `early_end` took was needed after all.
    [[nodiscard]] bool misjudged_early_end() const { return took_early_end_ && !lists_.empty(); }
    void foreign_letters(const char* first, const char* last);
    void junk(const char* first, const char* last);
    void add_flaw(const char* first, const char* last);

    void conflict_start(const char* first, const char* last);
    /// False if the marker is seven closing brackets after all.
    bool conflict_end(const char* first, const char* last);

    /// Whether there is a `)` at or after `position`.
    bool has_list_end_after(const char* position);

    void finish();

private:
    struct OpenList {
        std::uint32_t index = 0;
        std::uint32_t outer_block = Token::none;  ///< For a define, the block that is open around it.
        std::uint32_t swallowed = 0;              ///< Each `(` in an argument's value leaves a `)` over after the call.
        bool is_define = false;
    };

    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(next_ - tokens_); }
    Token& last_token() { return next_[-1]; }
    void make_room();
    bool accepts(Brackets pair, bool opening);
    void abandon_open_blocks();

    SyntaxTree& tree_;
    const char* text_;
    // Until `finish`, the tree's array is longer than what has been added.
    Token* tokens_;
    Token* next_;
    Token* room_end_;
    std::uint32_t innermost_block_ = Token::none;
    std::vector<OpenList> lists_;
    std::size_t open_defines_ = 0;
    std::uint32_t spare_list_ends_ = 0;
    const char* last_list_end_ = nullptr;
    bool in_conflict_ = false;
    bool seeks_early_ends_;
    bool took_early_end_ = false;
};

}  // namespace extkit

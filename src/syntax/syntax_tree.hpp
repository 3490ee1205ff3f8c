#pragma once

// One text as written: a flat array of tokens that point into it. Between two tokens there are only blanks and
// comments, so tokens and gaps together are the whole text.

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/raw_vector.hpp"
#include "diagnostics/diagnostic.hpp"

namespace extkit {

struct Token {
    enum class Kind : std::uint8_t {
        word,
        integer,
        real,
        string,      ///< With its quotes.
        open_block,  ///< `{` or `<`, with its tag if it has one.
        close_block,
        open_list,
        close_list,
        unclosed_list,  ///< A `(` that has lost its `)`.
        argument,       ///< `name(raw value)` in a call or an include.
        operator_sign,
        foreign_word,  ///< A word with Windows-1251 letters, which the engine accepts.
        invalid,       ///< What the engine refuses, with the words and numbers that touch it.
    };
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

    std::uint32_t offset = 0;
    std::uint32_t length = 0;
    /// For a bracket, the index of its other half, or `none`; a block pairs up only within one macro body. For an
    /// unclosed list, the index of the first token that seems to follow it. For an argument, the length of its name.
    std::uint32_t partner = none;
    Kind kind = Kind::invalid;

    [[nodiscard]] std::uint32_t end() const { return offset + length; }
    [[nodiscard]] bool opens_list() const { return kind == Kind::open_list || kind == Kind::unclosed_list; }
};

/// Which pair opens and closes blocks. The first opener of a file decides, and the other pair is then invalid.
enum class Brackets : std::uint8_t {
    undecided,
    braces,
    angles,
    either,  ///< For text that was pasted together from files of both kinds.
};

/// The kind of a list, which the token after its `(` decides.
enum class Form : std::uint8_t { define, call, include, mod, arithmetic, placeholder, unknown };

/// It does not own its text, which must be under 4 GiB.
struct SyntaxTree {
    std::string_view text;
    RawVector<Token> tokens;
    Brackets brackets = Brackets::undecided;
    /// The tokens that the engine refuses even in a macro body that is never called, in rising order: invalid tokens,
    /// unclosed lists, and arguments in such a body whose value holds an invalid token.
    std::vector<std::uint32_t> flaws;

    [[nodiscard]] std::string_view spelling(const Token& token) const {
        return {text.data() + token.offset, token.length};
    }
    [[nodiscard]] std::string_view spelling(std::size_t index) const { return spelling(tokens[index]); }

    /// The blanks and comments before a token; for `tokens.size()`, those at the end. The first holds any byte order
    /// mark.
    [[nodiscard]] std::string_view gap_before(std::size_t index) const;
    /// Whether no token precedes this one on its line.
    [[nodiscard]] bool starts_line(std::size_t index) const;
    /// Whether this token follows the one before it with no gap.
    [[nodiscard]] bool touches_previous(std::size_t index) const {
        return index > 0 && index < tokens.size() && tokens[index - 1].end() == tokens[index].offset;
    }

    /// The form of the list that opens at `index`.
    [[nodiscard]] Form form(std::size_t index) const;
    /// The index of the first token after the list that opens at `index`.
    [[nodiscard]] std::uint32_t after_list(std::size_t index) const;

    [[nodiscard]] std::string_view argument_name(const Token& token) const {
        return text.substr(token.offset, token.partner);
    }
    [[nodiscard]] std::string_view argument_value(const Token& token) const {
        return text.substr(token.offset + token.partner + 1, token.length - token.partner - 2);
    }
};

/// Never fails: any bytes give a tree.
SyntaxTree parse(std::string_view text, Brackets brackets = Brackets::undecided);

/// The same, reusing the memory of `tree`.
void parse_into(SyntaxTree& tree, std::string_view text, Brackets brackets = Brackets::undecided);

/// The comments in a gap, each from its `;` to before its line end.
std::vector<std::string_view> comments_in(std::string_view gap);

/// Whether the spelling of an `open_block` has a tag that disables the block, as in `{##`.
inline bool is_disabling(std::string_view opener) {
    return opener.size() > 2 && opener.find('#', 2) != std::string_view::npos;
}

/// The bytes that a string token stands for.
std::string decode_string(std::string_view spelling);

/// One string token for any bytes. It decodes to them unless they have a backslash before `n`, `r` or `t`.
std::string encode_string(std::string_view text);

/// "UTF-16", "UTF-32" or "binary" if the bytes are not text that the game reads; else empty.
std::string_view wrong_encoding_of(std::string_view bytes);

/// A file with its tokens. Immutable, so threads can share it.
struct ParsedFile {
    ParsedFile(std::string name, std::string bytes);

    [[nodiscard]] FileRange range(std::size_t offset, std::size_t length) const {
        return {shared_source, static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(length)};
    }

    std::shared_ptr<const SourceFile> shared_source;  ///< Diagnostics keep it after the tokens have gone.
    const SourceFile& source;
    std::string_view wrong_encoding;  ///< If this is set, there are no tokens.
    SyntaxTree syntax;
};

}  // namespace extkit

#pragma once

// A macro's body was parsed with its file. Most arguments change only a word or a string of it, so the tokens of the
// pasted text are those of the body, with only the words that hold a placeholder parsed again.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "expand/paste.hpp"
#include "syntax/syntax_tree.hpp"

namespace extkit {

/// The text of a macro or of an included file, before any argument is pasted in.
struct Body {
    const SyntaxTree& syntax;
    std::uint32_t first = 0;  ///< Its tokens.
    std::uint32_t last = 0;
    std::string_view text;  ///< A view of the text of `syntax`.
};

/// For one thread at a time.
class Splicer {
public:
    /// Does what `parse_into` does for `pasted`, which is the body with its matches filled. Returns false, and leaves
    /// `tree` in any state, if an argument may change how the text around it is read.
    bool splice(SyntaxTree& tree, std::string_view pasted, Brackets brackets, const Body& body,
                std::span<const Match> matches);

private:
    class Pass;

    /// The tokens of the body from `index` on lie `shift` further on in the result. `shift` may wrap around.
    struct Move {
        std::uint32_t index = 0;
        std::uint32_t shift = 0;
    };

    SyntaxTree words_;
    std::vector<Move> moves_;
};

}  // namespace extkit

#pragma once

// Names the cause of what the engine would refuse, from the text alone.

#include <optional>
#include <string>

#include "syntax/syntax_tree.hpp"

namespace extkit {

/// A finding that is not yet tied to a file. Offsets are those of the tree's text.
struct Mistake {
    const Rule* rule = nullptr;
    Message message;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
    Message help;  ///< Empty for the rule's own.
    std::optional<Fix> fix;
    /// The first token that is no longer a part of this mistake. It lies after the one that was asked about.
    std::uint32_t resume = 0;
    /// It may have hidden a bracket, so an imbalance is not reported as well.
    bool hides_brackets = false;
    /// It was meant to define macros, so their absence is not reported as well.
    bool hides_macros = false;
    /// It is only the end of a mistake that began earlier.
    bool continues_earlier = false;
    /// Its fix is the only possible one if the block takes just one value.
    bool may_be_two_values = false;
};

/// Whether this is the `include` of `{include "a.inc"}`, or of an include without its `(`.
bool is_misbracketed_include(const SyntaxTree& tree, std::uint32_t index);

/// Explains an invalid token, a foreign word, an operator outside arithmetic, an unclosed list, or an argument that
/// is one of the tree's `flaws`.
Mistake diagnose(const SyntaxTree& tree, std::uint32_t index);

inline constexpr std::string_view early_end_message = "this `)` ends the call before its last arguments";

}  // namespace extkit

#pragma once

// Blocks may span texts, so balance is checked on the whole root and then attributed to the text that broke it.

#include <set>
#include <vector>

#include "expand/tree.hpp"
#include "syntax/lost_brace.hpp"

namespace extkit {

/// A file, or a macro body in one.
struct TextRange {
    const ParsedFile* file = nullptr;
    std::uint32_t first = 0;  ///< Token indices.
    std::uint32_t last = 0;

    friend bool operator==(const TextRange&, const TextRange&) = default;
};

/// What one reading of a root found.
struct Balance {
    struct Text {
        TextRange range;
        std::uint32_t frame = 0;
        long surplus_openers = 0;  ///< Negative for surplus closers.
    };

    std::vector<Text> uneven;  ///< The texts that do not balance by themselves, each once.
    std::size_t unclosed = 0;  ///< Blocks that were open at the end.
    std::uint32_t innermost_unclosed = 0;
    std::size_t strays = 0;  ///< Closers that came when no block was open.
    detail::NodeData first_stray;
    bool ends_with_stray = false;
    std::set<const ParsedFile*> excused;  ///< Files with a mistake that may have hidden a bracket.

    [[nodiscard]] bool holds() const { return unclosed == 0 && strays == 0; }
};

/// How to read a text the second time.
struct TextRepair {
    TextRange range;
    /// In rising order. Where they cannot be applied, the text is made to balance at its end, and is marked as having
    /// an error.
    std::vector<BraceRepair> braces;
};

struct RepairPlan {
    std::vector<TextRepair> repairs;
    std::vector<Diagnostic> diagnostics;
    std::vector<FileRange> mistyped_closers;  ///< Each `)` that stands where a block should end.
    bool game_reads_it = false;               ///< The game probably accepts the text as it is.
};

RepairPlan plan_repairs(const detail::Tree& tree, const Balance& balance);

}  // namespace extkit

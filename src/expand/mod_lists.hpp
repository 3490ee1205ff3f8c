#pragma once

// What the expander notes about mod lists, so that a flag can be switched on without reading the root again.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "expand/balance.hpp"
#include "expand/macro_table.hpp"

namespace extkit {

class Folder;

/// All that one part of a root's text can pass on to the next, apart from its nodes.
struct ExpanderState {
    std::size_t macros = 0;
    std::uint64_t replacements = 0;  ///< See `MacroTable::replacements`.
    std::size_t upsets = 0;          ///< Diagnostics, texts that do not balance, and files that cannot be read.
    std::size_t expected_strays = 0;
    std::size_t sums = 0;
    std::uint32_t block = 0;  ///< The innermost that is open.
    bool lost_macros = false;
    bool incomplete = false;

    friend bool operator==(const ExpanderState&, const ExpanderState&) = default;
};

/// One reading of one `(mod ...)`.
struct ModList {
    std::string flag;
    bool is_on = false;
    /// It left the state as it was, so the text after it reads the same without it.
    bool is_self_contained = false;

    const SyntaxTree* syntax = nullptr;
    std::uint32_t first_token = 0;
    std::uint32_t last_token = 0;
    std::uint32_t frame = 0;
    const Folder* folder = nullptr;
    TextRange written;
    std::size_t outer_texts = 0;

    std::size_t defines = 0;             ///< How many of `ModLists::defines` precede it.
    ExpanderState state;                 ///< At its start.
    std::vector<std::uint32_t> holders;  ///< The root, and then the open blocks.
    bool is_in_disabled_block = false;
    bool holder_had_error = false;
    std::uint32_t first_node = 0;
    std::uint32_t last_node = 0;
};

struct ModLists {
    std::vector<ModList> all;                             ///< In the order of reading.
    std::vector<Macro> defines;                           ///< Each that was run, in order.
    std::unordered_set<std::string_view> unknown_macros;  ///< Those that were called while they were not defined.
    std::size_t holder_count = 0;
    /// False if they were not asked for, or are too many to be worth keeping.
    bool are_kept = false;
};

/// The macros that only the lists of a flag define. No other text calls them, so they are no part of the state.
struct FlagMacros {
    std::unordered_set<std::string_view> names;
    std::size_t count = 0;  ///< These two are their share of `ExpanderState`.
    std::uint64_t replacements = 0;
};

}  // namespace extkit

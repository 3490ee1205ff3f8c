#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <string>

#include "syntax/syntax_tree.hpp"

namespace extkit {

/// Remembers the tokens of recent texts. Most units call the same macros with the same arguments, and copying tokens is
/// several times quicker than parsing. Its memory is bounded. Thread-safe.
class ParseMemo {
public:
    /// Does what the free function does.
    void parse_into(SyntaxTree& tree, std::string_view text, Brackets brackets);

private:
    struct Entry {
        std::string text;
        Brackets brackets;
        SyntaxTree syntax;  ///< Without its text.
    };
    struct Slot {
        std::mutex mutex;
        std::size_t last_missed = 0;  ///< The hash of a text.
        std::unique_ptr<const Entry> entry;
    };

    std::array<Slot, 2048> slots_;
};

}  // namespace extkit

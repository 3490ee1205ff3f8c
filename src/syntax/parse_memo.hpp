#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "syntax/syntax_tree.hpp"

namespace extkit {

/// Remembers the tokens of recent texts. Most units call the same macros with the same arguments, and copying tokens is
/// several times quicker than parsing. It holds up to 16 MiB. Thread-safe.
class ParseMemo {
public:
    /// Does what the free function does. Returns whether the tokens were remembered, so that nothing was parsed.
    bool parse_into(SyntaxTree& tree, std::string_view text, Brackets brackets);

private:
    struct Entry {
        std::string text;
        Brackets brackets;
        SyntaxTree syntax;  ///< Without its text.

        [[nodiscard]] std::size_t bytes() const {
            return text.size() + syntax.tokens.size() * sizeof(Token) + syntax.flaws.size() * sizeof(std::uint32_t);
        }
    };
    struct Slot {
        std::mutex mutex;
        std::size_t last_missed = 0;  ///< The hash of a text.
        std::unique_ptr<const Entry> entry;
    };

    std::once_flag made_;
    std::vector<Slot> slots_;
    std::atomic<std::size_t> held_ = 0;
};

}  // namespace extkit

#pragma once

// `; extkit: ignore RULE...` comments.

#include <string>
#include <vector>

#include "syntax/syntax_tree.hpp"

namespace extkit {

/// One rule that is ignored on some lines of a file.
struct Ignore {
    std::string rule;
    std::uint32_t first_line = 0;
    std::uint32_t last_line = 0;
    Location location;  ///< The place of the rule's name in the comment.

    [[nodiscard]] bool covers(std::string_view name, std::uint32_t line) const {
        return name == rule && line >= first_line && line <= last_line;
    }
};

/// A comment covers the line that it ends, or if it stands alone the next one, and every block or list that opens on
/// that line. With `ignore-file`, or at the top and followed by an empty line, it covers the file. Text after `--`
/// or `:` is the reason.
std::vector<Ignore> find_ignores(const ParsedFile& file);

}  // namespace extkit

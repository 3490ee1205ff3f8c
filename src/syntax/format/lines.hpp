#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/format/pieces.hpp"

namespace extkit::format {

/// A line of the result: code, a comment, both or neither.
struct Line {
    std::size_t depth = 0;
    std::size_t first = 0;  ///< Its pieces are those from `first` to before `end`.
    std::size_t end = 0;
    std::string code;  ///< The pieces as printed, and the padding before a comment.
    std::string_view comment;
    std::string_view line_end;

    [[nodiscard]] bool has_code() const { return first != end; }
    [[nodiscard]] bool is_blank() const { return !has_code() && comment.empty(); }
};

/// The pieces from `first` to before `end` with single spaces.
std::string joined(const Pieces& pieces, std::size_t first, std::size_t end);

/// Lines up the columns of tables and the comments of neighbouring lines.
void align_columns(std::span<Line> lines, const Pieces& pieces, bool is_utf8);

}  // namespace extkit::format

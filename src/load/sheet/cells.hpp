#pragma once

// How a value is spelt in a cell so that a spreadsheet leaves it alone, and how a cell is read in any locale.

#include <optional>
#include <string>
#include <string_view>

#include "extkit/load/sheet.hpp"

namespace extkit::sheet {

inline constexpr std::string_view file_heading = "file";
inline constexpr std::string_view path_heading = "path";
inline constexpr std::string_view value_heading = "value";  ///< Followed by a number from 1.
inline constexpr std::string_view origin_heading = "inherited from";
inline constexpr std::string_view stamp_heading = "stamp";

/// Text with a leading `'` if a spreadsheet might take it for a number, a date, a truth value or a formula.
std::string text_cell(std::string_view text);

/// The text of a cell without the blanks around it and that `'`.
std::string_view cell_text(std::string_view cell);

/// With a decimal point. A number that a spreadsheet would round or respell is given as text.
std::string value_cell(Node value);

/// The ways to read a cell as a number, with or without marks between groups of digits.
struct CellNumber {
    std::optional<double> with_point;  ///< If the decimal mark is a point.
    std::optional<double> with_comma;

    [[nodiscard]] bool is_ambiguous() const { return with_point && with_comma && *with_point != *with_comma; }
    /// The only reading, or else the one for `mark`.
    [[nodiscard]] std::optional<double> read(DecimalMark mark) const;
};

CellNumber number_in(std::string_view cell);

/// Text that is equal for a cell as it was exported and as any spreadsheet saves it untouched.
std::string cell_identity(std::string_view cell, std::optional<DecimalMark> mark);

}  // namespace extkit::sheet

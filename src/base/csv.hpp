#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace extkit {

/// One line of CSV with its line end. Cells may hold any bytes: they are made `printable` and quoted as needed. Text
/// that a spreadsheet would run as a formula gets a leading `'`; numbers, as from `full_number`, stay numbers.
std::string csv_row(const std::vector<std::string>& cells, char separator = ',');

/// Rows as a whole file. Excel reads UTF-8 only after a byte order mark, so text that is not all ASCII gets one.
std::string csv_file(std::string rows);

struct CsvRow {
    std::size_t offset = 0;  ///< Where it starts in the text.
    std::vector<std::string> cells;
    bool has_open_quote = false;  ///< Its last cell has swallowed the rest of the text.
};

/// Splits text as RFC 4180 says, with any line ends. There is always a row, and each has a cell.
std::vector<CsvRow> read_csv(std::string_view text, char separator);

}  // namespace extkit

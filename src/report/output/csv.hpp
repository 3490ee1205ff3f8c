#pragma once

#include <string>
#include <vector>

namespace extkit {

/// One line of CSV with its line end. Cells may hold any bytes: they are made `printable` and quoted as needed. Text
/// that a spreadsheet would run as a formula gets a leading `'`; numbers, as from `full_number`, stay numbers.
std::string csv_row(const std::vector<std::string>& cells);

/// Rows as a whole file. Excel reads UTF-8 only after a byte order mark, so text that is not all ASCII gets one.
std::string csv_file(std::string rows);

}  // namespace extkit

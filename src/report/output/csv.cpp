#include "report/output/csv.hpp"

#include <string_view>

#include "base/decimal.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "report/output/terminal.hpp"

namespace extkit {
namespace {

bool is_negative_number(std::string_view text) {
    return text.size() > 1 && is_digit(text[1]) && parse_decimal(text);
}

bool looks_like_formula(std::string_view text) {
    const std::string_view start = trim(text).substr(0, 1);
    return start == "=" || start == "+" || start == "@" || (start == "-" && !is_negative_number(text));
}

std::string csv_cell(std::string_view bytes) {
    std::string text = printable(bytes);
    if (looks_like_formula(text)) text.insert(0, 1, '\'');
    // Spreadsheets in many countries split at `;`.
    if (text.find_first_of(",;\"") == std::string::npos) return text;
    std::string cell = "\"";
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

}  // namespace

std::string csv_row(const std::vector<std::string>& cells) {
    std::string line;
    for (const std::string& cell : cells) {
        if (&cell != &cells.front()) line += ',';
        line += csv_cell(cell);
    }
    return line + '\n';
}

std::string csv_file(std::string rows) {
    if (ascii_length(rows) < rows.size()) rows.insert(0, utf8_mark);
    return rows;
}

}  // namespace extkit

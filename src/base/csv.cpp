#include "base/csv.hpp"

#include <algorithm>
#include <utility>

#include "base/decimal.hpp"
#include "base/encoding.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

bool is_negative_number(std::string_view text) {
    std::string with_point(text);
    std::ranges::replace(with_point, ',', '.');
    return text.size() > 1 && is_digit(text[1]) && parse_decimal(with_point);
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

std::string csv_row(const std::vector<std::string>& cells, char separator) {
    std::string line;
    for (const std::string& cell : cells) {
        if (&cell != &cells.front()) line += separator;
        line += csv_cell(cell);
    }
    return line + '\n';
}

std::string csv_file(std::string rows) {
    if (ascii_length(rows) < rows.size()) rows.insert(0, utf8_mark);
    return rows;
}

std::vector<CsvRow> read_csv(std::string_view text, char separator) {
    std::vector<CsvRow> rows(1);
    std::string cell;
    bool in_quotes = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const char next = at + 1 < text.size() ? text[at + 1] : '\0';
        if (in_quotes && c == '"' && next == '"') {
            cell += text[++at];
        } else if (c == '"' && (in_quotes || trim(cell).empty())) {
            in_quotes = !in_quotes;
            if (in_quotes) cell.clear();
        } else if (in_quotes || (c != separator && !is_line_end(c))) {
            cell += c;
        } else {
            rows.back().cells.push_back(std::exchange(cell, {}));
            if (c == '\r' && next == '\n') ++at;
            if (c != separator) rows.push_back({.offset = at + 1});
        }
    }
    rows.back().cells.push_back(std::move(cell));
    rows.back().has_open_quote = in_quotes;
    return rows;
}

}  // namespace extkit

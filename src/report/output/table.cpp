#include "report/output/table.hpp"

#include <algorithm>
#include <utility>

#include "base/encoding.hpp"
#include "report/output/terminal.hpp"

namespace extkit {
namespace {

/// A longer cell sticks out instead of widening every row.
constexpr std::size_t widest_column = 120;

using Row = std::vector<std::string>;

void widen(std::vector<std::size_t>& widths, const Row& row) {
    for (std::size_t i = 0; i < row.size(); ++i) {
        const std::size_t width = count_code_points(row[i]);
        if (width <= widest_column) widths[i] = std::max(widths[i], width);
    }
}

std::string line_of(const Row& row, const std::vector<Table::Column>& columns, const std::vector<std::size_t>& widths) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
        const std::string padding(widths[i] - std::min(widths[i], count_code_points(row[i])), ' ');
        line += columns[i].align == Align::left ? row[i] + padding : padding + row[i];
        line += "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    return line;
}

}  // namespace

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)) {}

void Table::add_row(std::vector<std::string> cells) {
    for (std::string& cell : cells) cell = printable(cell);
    if (cells.size() > columns_.size()) columns_.resize(cells.size());
    rows_.push_back(std::move(cells));
}

std::string Table::text(bool colour, std::size_t indent) const {
    Row titles;
    for (const Column& column : columns_) titles.push_back(printable(column.title));
    std::vector<std::size_t> widths(columns_.size());
    widen(widths, titles);
    for (const Row& row : rows_) widen(widths, row);

    std::string text;
    const auto add_line = [&](const std::string& line) {
        if (!line.empty()) text.append(indent, ' ').append(line);
        text += '\n';
    };
    const std::string heading = line_of(titles, columns_, widths);
    if (!heading.empty()) add_line(styled(heading, Style::bold, colour));
    for (const Row& row : rows_) add_line(line_of(row, columns_, widths));
    return text;
}

}  // namespace extkit

#include <algorithm>

#include "base/encoding.hpp"
#include "syntax/format/lines.hpp"

namespace extkit::format {
namespace {

using Kind = Piece::Kind;

// Anything wider sticks out instead of pushing its neighbours away.
constexpr std::size_t widest_cell = 60;
constexpr std::size_t widest_commented_code = 120;

/// A line that may be part of a table: one whole block or call, or only numbers.
struct Row {
    Line* line = nullptr;
    char bracket = 0;                ///< None for bare numbers.
    std::vector<std::size_t> cells;  ///< The first piece of each.
    std::string shape;               ///< After the key: `n` for a number, `b` for a block or form, `w` for the rest.
    bool padded = false;             ///< The author put more than a space between two cells.
};

char shape_of(const Piece& piece) {
    if (piece.kind() == Kind::number || piece.kind() == Kind::open_sum || piece.text().starts_with('%')) return 'n';
    return piece.opens() ? 'b' : 'w';
}

/// It has no cells if the line cannot be a row.
Row row_of(Line& line, const Pieces& pieces) {
    Row row = {.line = &line};
    const Piece& head = pieces[line.first];
    const bool bracketed = head.opens_container() && head.partner + std::size_t{1} == line.end;
    const bool only_numbers =
        std::all_of(&head, &pieces[line.end], [](const Piece& p) { return p.kind() == Kind::number; });
    if ((!bracketed && !only_numbers) || line.code.find_first_of("\r\n") != std::string::npos) return row;
    row.bracket = bracketed ? head.text().front() : '\0';
    row.cells.push_back(line.first);
    const std::size_t key = line.first + (bracketed ? 1 : 0);
    for (std::size_t i = key; i < line.end && pieces[i].kind() != Kind::close; i = pieces[i].partner + 1) {
        if (i == key || !pieces[i].spaced) continue;
        row.cells.push_back(i);
        row.shape += shape_of(pieces[i]);
        const std::string_view gap = gap_before(pieces, i);
        row.padded = row.padded || (gap != " " && !gap.empty());
    }
    return row;
}

/// Adjacent rows with the same number of cells are a table if they are alike and hold numbers, or if the author aligned
/// them.
bool is_table(std::span<const Row> rows) {
    if (rows.size() < 2) return false;
    if (std::any_of(rows.begin(), rows.end(), [](const Row& row) { return row.padded; })) return true;
    if (rows.front().bracket == '\0') return true;
    const std::string& shape = rows.front().shape;
    return shape.size() >= 2 && shape.find('n') != std::string::npos && shape.find('b') == std::string::npos &&
           std::all_of(rows.begin(), rows.end(), [&](const Row& row) { return row.shape == shape; });
}

class Aligner {
public:
    Aligner(const Pieces& pieces, bool is_utf8) : pieces_(pieces), is_utf8_(is_utf8) {}

    /// A comment between rows does not end their table.
    void align_tables(std::span<Line> lines) const {
        std::vector<Row> rows;
        for (Line& line : lines) {
            if (!line.has_code() && !line.is_blank()) continue;
            Row row = line.has_code() ? row_of(line, pieces_) : Row();
            if (!rows.empty() && (row.cells.size() != rows.back().cells.size() || row.bracket != rows.back().bracket)) {
                align_table(rows);
                rows.clear();
            }
            if (row.cells.size() > 1) rows.push_back(std::move(row));
        }
        align_table(rows);
    }

    void align_comments(std::span<Line> lines) const {
        const auto is_commented = [](const Line& line) { return line.has_code() && !line.comment.empty(); };
        for (auto first = lines.begin(); (first = std::find_if(first, lines.end(), is_commented)) != lines.end();) {
            const std::size_t depth = first->depth;
            const auto end = std::find_if(first, lines.end(),
                                          [&](const Line& line) { return !is_commented(line) || line.depth != depth; });
            std::size_t column = 0;
            for (auto line = first; line != end; ++line) widen(column, line->code, widest_commented_code);
            for (; first != end; ++first) first->code += padding(first->code, column);
        }
    }

private:
    [[nodiscard]] std::size_t width(std::string_view text) const {
        return is_utf8_ ? count_code_points(text) : text.size();
    }

    void widen(std::size_t& column, std::string_view text, std::size_t widest) const {
        if (width(text) <= widest) column = std::max(column, width(text));
    }

    [[nodiscard]] std::string padding(std::string_view text, std::size_t column) const {
        std::string spaces(column - std::min(column, width(text)) + 1, ' ');
        return spaces;
    }

    [[nodiscard]] std::string cell(const Row& row, std::size_t index) const {
        return joined(pieces_, row.cells[index], index + 1 < row.cells.size() ? row.cells[index + 1] : row.line->end);
    }

    /// The widths that the author gave the cells with spaces; empty if it was with anything else.
    [[nodiscard]] std::vector<std::size_t> written_widths(const Row& row) const {
        std::vector<std::size_t> widths(row.cells.size());
        for (std::size_t i = 0; i + 1 < widths.size(); ++i) {
            const std::string_view gap = gap_before(pieces_, row.cells[i + 1]);
            if (gap.empty() || gap.find_first_not_of(' ') != std::string_view::npos) return {};
            widths[i] = width(cell(row, i)) + gap.size() - 1;
        }
        return widths;
    }

    /// A table that lines up already keeps its columns, and so stays under a comment that names them.
    [[nodiscard]] std::vector<std::size_t> column_widths(std::span<const Row> rows) const {
        std::vector<std::size_t> columns = written_widths(rows.front());
        const auto agrees = [&](const Row& row) { return written_widths(row) == columns; };
        if (!columns.empty() && std::all_of(rows.begin(), rows.end(), agrees)) return columns;
        columns.assign(rows.front().cells.size(), 0);
        for (const Row& row : rows) {
            for (std::size_t i = 0; i < columns.size(); ++i) widen(columns[i], cell(row, i), widest_cell);
        }
        return columns;
    }

    void align_table(std::span<const Row> rows) const {
        if (!is_table(rows)) return;
        const std::vector<std::size_t> columns = column_widths(rows);
        for (const Row& row : rows) {
            row.line->code.clear();
            for (std::size_t i = 0; i < columns.size(); ++i) {
                const std::string text = cell(row, i);
                row.line->code += i + 1 < columns.size() ? text + padding(text, columns[i]) : text;
            }
        }
    }

    const Pieces& pieces_;
    bool is_utf8_;
};

}  // namespace

void align_columns(std::span<Line> lines, const Pieces& pieces, bool is_utf8) {
    const Aligner aligner(pieces, is_utf8);
    aligner.align_tables(lines);
    aligner.align_comments(lines);
}

}  // namespace extkit::format

#include "load/sheet/saved_sheet.hpp"

#include <algorithm>
#include <charconv>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "base/csv.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/editing.hpp"
#include "diagnostics/source_file.hpp"
#include "load/sheet/cells.hpp"

namespace extkit::sheet {
namespace {

bool has_heading(const CsvRow& row, std::string_view heading) {
    return std::ranges::any_of(row.cells, [&](const std::string& cell) { return same_name(trim(cell), heading); });
}

bool is_heading_row(const CsvRow& row) {
    return has_heading(row, file_heading) && has_heading(row, path_heading) && has_heading(row, stamp_heading);
}

/// 2 for `value 2`; 0 for any other heading.
std::size_t value_number(std::string_view heading) {
    if (!heading.starts_with(value_heading)) return 0;
    const std::string_view digits = trim(heading.substr(value_heading.size()));
    std::size_t number = 0;
    const char* const end = digits.data() + digits.size();
    return std::from_chars(digits.data(), end, number).ptr == end ? number : 0;
}

/// Whether the row is certainly as it was exported.
bool is_untouched(const SavedRow& row, std::optional<DecimalMark> mark) {
    std::vector<std::string> values;
    for (const auto& [index, cell] : row.values) {
        if (trim(cell).empty()) continue;
        if (index != values.size()) return false;
        values.push_back(cell_identity(cell, mark));
    }
    return row_checksum(row.origin.empty() ? row.file : row.origin, row.path, values) == row.stamp.row;
}

class SavedSheetReader {
public:
    SavedSheetReader(const SourceFile& source, std::vector<Finding>& findings) : source_(source), findings_(findings) {}

    /// `rows` start with the headings.
    SavedSheet read(std::span<const CsvRow> rows, char separator, std::optional<DecimalMark> mark) {
        if (rows.back().has_open_quote) refuse(rows.back(), "a quote in this row is never closed");
        if (rows.back().has_open_quote || !read_headings(rows.front())) return {};
        SavedSheet sheet = {.mark = mark};
        // Between commas, and with no comma in any number, a point is a decimal point, as it was in the export.
        bool has_only_points = separator == ',';
        for (const CsvRow& cells : rows.subspan(1)) {
            // Where two exports are pasted together, each has its own headings.
            if (is_heading_row(cells) && !read_headings(cells)) return {};
            std::optional<SavedRow> row = is_heading_row(cells) ? std::nullopt : read_row(cells);
            if (!row) continue;
            for (const auto& [index, cell] : row->values) {
                if (cell.find(',') != std::string::npos && number_in(cell).with_comma) has_only_points = false;
            }
            if (is_untouched(*row, mark)) continue;
            row->location = place(cells);
            sheet.edited.push_back(std::move(*row));
        }
        if (!mark && has_only_points) sheet.mark = DecimalMark::point;
        return sheet;
    }

private:
    [[nodiscard]] Location place(const CsvRow& row) const { return source_.locate(row.offset, 0); }

    void refuse(const CsvRow& row, std::string message) {
        findings_.push_back(make_finding(editing_rule("bad-sheet"), place(row), std::move(message)));
    }

    bool read_headings(const CsvRow& row) {
        columns_.clear();
        value_columns_.clear();
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const std::string heading = lower(trim(row.cells[column]));
            const std::size_t number = value_number(heading);
            const bool is_ours = heading == file_heading || heading == path_heading || heading == origin_heading ||
                                 heading == stamp_heading;
            if ((number > 0 && !value_columns_.emplace(number - 1, column).second) ||
                (is_ours && !columns_.emplace(heading, column).second)) {
                refuse(row, "two columns are headed " + code(heading) + "; rename the one that is not to be read");
                return false;
            }
        }
        if (value_columns_.empty()) refuse(row, "no column is headed `value 1`, `value 2` or the like");
        return !value_columns_.empty();
    }

    [[nodiscard]] std::string text_under(std::string_view heading, const CsvRow& row) const {
        const auto column = columns_.find(heading);
        if (column == columns_.end() || column->second >= row.cells.size()) return {};
        return std::string(cell_text(row.cells[column->second]));
    }

    std::optional<SavedRow> read_row(const CsvRow& cells) {
        SavedRow row = {.file = text_under(file_heading, cells),
                        .path = text_under(path_heading, cells),
                        .origin = text_under(origin_heading, cells)};
        const std::optional<Stamp> stamp = parse_stamp(text_under(stamp_heading, cells));
        if (!stamp) {
            const auto holds_stamp = [](const std::string& cell) { return parse_stamp(trim(cell)).has_value(); };
            if (std::ranges::any_of(cells.cells, holds_stamp)) {
                refuse(cells, "the cells of this row are not under their headings; a value may lack its quotes");
            } else if (!row.file.empty() && !row.path.empty()) {
                refuse(cells, fmt::format("the row for {} of {} has no stamp; only exported rows can be written back",
                                          code(row.path), code(row.file)));
            }
            return std::nullopt;
        }
        if (stamp->version != sheet_version) {
            refuse(cells, fmt::format("the row is of version {} of the format, and this release reads version {}",
                                      stamp->version, sheet_version));
            return std::nullopt;
        }
        row.stamp = *stamp;
        for (const auto& [index, column] : value_columns_)
            row.values[index] = column < cells.cells.size() ? cells.cells[column] : "";
        return row;
    }

    const SourceFile& source_;
    std::vector<Finding>& findings_;
    std::map<std::string, std::size_t, std::less<>> columns_;
    std::map<std::size_t, std::size_t> value_columns_;  ///< By the index of the value.
};

}  // namespace

SavedSheet read_saved_sheet(std::string_view bytes, const SheetOptions& options, std::vector<Finding>& findings) {
    const auto refuse = [&](std::string message, std::string help) {
        findings.push_back(
            make_finding(editing_rule("bad-sheet"), {.file = to_utf8(options.name)}, std::move(message)));
        findings.back().help = std::move(help);
        return SavedSheet();
    };
    if (bytes.starts_with("PK\3\4")) return refuse("this is a workbook, and no CSV", "save it as \"CSV UTF-8\"");
    if (const std::string_view wide = wide_encoding_of(bytes); !wide.empty())
        return refuse(concat({"the sheet is in ", wide}), "save it as \"CSV UTF-8\"");
    if (bytes.starts_with(utf8_mark)) bytes.remove_prefix(utf8_mark.size());

    const SourceFile source(to_utf8(options.name), to_utf8(bytes));
    for (const char separator : {',', ';', '\t', '|'}) {
        const std::vector<CsvRow> rows = read_csv(source.bytes(), separator);
        const auto headings = std::ranges::find_if(rows, is_heading_row);
        if (headings == rows.end()) continue;
        SavedSheet sheet = SavedSheetReader(source, findings).read({headings, rows.end()}, separator, options.decimal);
        sheet.is_utf8 = is_utf8(bytes);
        return sheet;
    }
    return refuse("no row has the headings `file`, `path` and `stamp`",
                  "start from a sheet that `extkit get --format csv` wrote, and keep those columns");
}

}  // namespace extkit::sheet

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "base/csv.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "expand/tree.hpp"
#include "extkit/load/sheet.hpp"
#include "files/layers.hpp"
#include "load/sheet/cells.hpp"
#include "load/sheet/stamp.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// The path in the layers, so that a sheet works from any folder and on another computer.
std::string sheet_name_of(const detail::Tree& tree) {
    return tree.root_file != nullptr ? to_utf8(tree.root_file->path) : tree.name;
}

}  // namespace

std::string_view to_string(DecimalMark mark) {
    return mark == DecimalMark::point ? "point" : "comma";
}

struct SheetWriter::State {
    struct Row {
        std::string file;
        std::string path;
        std::vector<std::string> values;
        std::string origin;
        std::string place;
        std::string stamp;
        bool is_at_home = false;  ///< It is written in `file` itself, which is no template.
    };

    DecimalMark mark = DecimalMark::point;
    std::vector<Row> rows;
    std::size_t most_values = 1;
    bool has_origins = false;
};

SheetWriter::SheetWriter(DecimalMark mark) : state_(std::make_unique<State>()) {
    state_->mark = mark;
}

SheetWriter::SheetWriter(SheetWriter&& other) noexcept = default;
SheetWriter& SheetWriter::operator=(SheetWriter&& other) noexcept = default;
SheetWriter::~SheetWriter() = default;

void SheetWriter::add(const Document& document, std::span<const QueryMatch> matches) {
    const detail::Tree& own = detail::Access::tree(document);
    sheet::Stamper stamper;
    for (const QueryMatch& match : matches) {
        const detail::Tree& holder = *detail::Access::tree(match.block);
        const std::string root = sheet_name_of(holder);
        const Location place = (match.block.value(0) ? match.block.value(0) : match.block).location();
        State::Row row = {.file = sheet::text_cell(sheet_name_of(own)),
                          .path = sheet::text_cell(match.path),
                          .origin = &holder == &own ? "" : sheet::text_cell(root),
                          .place = sheet::text_cell(fmt::format("{}:{}", place.file, place.line)),
                          .stamp = sheet::stamp_text(stamper.stamp(root, match.path, match.block)),
                          .is_at_home = place.file == own.name && !is_fragment_file(lower(own.name))};
        for (const Node value : match.block.values()) {
            std::string& cell = row.values.emplace_back(sheet::value_cell(value));
            if (state_->mark == DecimalMark::comma && value.number() && !cell.starts_with('\''))
                std::ranges::replace(cell, '.', ',');
        }
        state_->most_values = std::max(state_->most_values, row.values.size());
        state_->has_origins = state_->has_origins || !row.origin.empty();
        state_->rows.push_back(std::move(row));
    }
}

std::string SheetWriter::csv() const {
    std::string text;
    const auto write = [&](const State::Row& row) {
        std::vector<std::string> cells = {row.file, row.path};
        cells.insert(cells.end(), row.values.begin(), row.values.end());
        cells.resize(cells.size() + state_->most_values - row.values.size());
        if (state_->has_origins) cells.push_back(row.origin);
        cells.insert(cells.end(), {row.place, row.stamp});
        text += csv_row(cells, state_->mark == DecimalMark::comma ? ';' : ',');
    };
    State::Row headings = {.file = std::string(sheet::file_heading),
                           .path = std::string(sheet::path_heading),
                           .values = std::vector<std::string>(state_->most_values),
                           .origin = std::string(sheet::origin_heading),
                           .place = "written at",
                           .stamp = std::string(sheet::stamp_heading)};
    for (std::size_t i = 0; i < state_->most_values; ++i)
        headings.values[i] = fmt::format("{} {}", sheet::value_heading, i + 1);
    write(headings);
    // A roster that another includes is read twice, and each price needs one row.
    std::set<std::pair<std::string_view, std::string_view>> at_home;
    for (const State::Row& row : state_->rows) {
        if (row.is_at_home) at_home.emplace(row.place, row.path);
    }
    for (const State::Row& row : state_->rows) {
        if (row.is_at_home || !row.origin.empty() || !at_home.contains({row.place, row.path})) write(row);
    }
    return csv_file(std::move(text));
}

}  // namespace extkit

#include <algorithm>

#include "base/json_writer.hpp"
#include "report/multitask/compat.hpp"
#include "report/output/svg.hpp"
#include "report/output/table.hpp"
#include "report/output/terminal.hpp"

namespace extkit::multitask {

namespace {

/// Up to this many interactions, the cells have room for words.
constexpr std::size_t most_in_words = 10;

std::string words_for(const PairMatrix::Cell& cell) {
    if (cell.verdict != Verdict::incompatible) return cell.verdict == Verdict::compatible ? "fits" : "?";
    std::string text;
    for (const std::string& part : cell.parts) text += (text.empty() ? "" : ", ") + part;
    return text.empty() ? "no" : text;
}

/// Calls `visit` with the names and the cell of each interaction that cannot hold, and of each conflicting pair of
/// others.
template <typename Visit>
void for_each_conflict(const PairMatrix& matrix, Visit visit) {
    const auto fails = [&](std::size_t a, std::size_t b) { return matrix.at(a, b).verdict == Verdict::incompatible; };
    for (std::size_t row = 0; row < matrix.names.size(); ++row) {
        if (fails(row, row)) visit(std::vector{matrix.names[row]}, matrix.at(row, row));
        for (std::size_t column = row + 1; column < matrix.names.size() && !fails(row, row); ++column) {
            if (fails(row, column) && !fails(column, column))
                visit(std::vector{matrix.names[row], matrix.names[column]}, matrix.at(row, column));
        }
    }
}

void draw_cell(Svg& svg, const PairMatrix& matrix, std::size_t row, std::size_t column, Svg::Point at,
               Svg::Point size) {
    const PairMatrix::Cell& cell = matrix.at(row, column);
    const bool fits = cell.verdict == Verdict::compatible;
    const std::string words = words_for(cell);
    const std::string tooltip =
        matrix.names[row] + (row == column ? " alone" : " with " + matrix.names[column]) + ": " + words;
    const std::string_view fill = cell.verdict == Verdict::incompatible ? palette::red
                                  : fits && row != column               ? palette::green
                                                                        : palette::muted;
    svg.rect(at.x + 1, at.y + 1, size.x - 2, size.y - 2,
             {.fill = fill, .opacity = fits ? 0.14 : 0.36, .radius = 3, .tooltip = tooltip});
    if (fits && row == column) return;
    const std::string label = matrix.names.size() <= most_in_words ? fitted_text(words, size.x - 6)
                              : fits                               ? ""
                              : cell.verdict == Verdict::undecided ? "?"
                                                                   : "\xc3\x97";
    if (label.empty()) return;
    svg.text(at.x + size.x / 2, at.y + size.y / 2 + 4, label,
             {.fill = fits ? palette::muted : palette::ink, .anchor = Svg::Anchor::middle});
}

}  // namespace

std::string matrix_text(const PairMatrix& matrix, bool colour) {
    const std::size_t count = matrix.names.size();
    const bool worded = count <= most_in_words;
    std::vector<Table::Column> columns(1);
    for (std::size_t i = 0; i < count; ++i) columns.push_back({worded ? matrix.names[i] : std::to_string(i + 1)});
    Table table(std::move(columns));
    for (std::size_t row = 0; row < count; ++row) {
        std::vector<std::string> cells{(worded ? "" : std::to_string(row + 1) + " ") + matrix.names[row]};
        for (std::size_t column = 0; column < count; ++column) {
            const PairMatrix::Cell& cell = matrix.at(row, column);
            if (cell.verdict == Verdict::compatible) {
                cells.emplace_back(row == column ? "-" : worded ? "fits" : ".");
            } else {
                cells.push_back(worded || cell.verdict == Verdict::undecided ? words_for(cell) : "x");
            }
        }
        table.add_row(std::move(cells));
    }
    std::string text = table.text(colour) + "\n";
    if (worded) {
        text += "Other words say what the two clash over. ";
    } else {
        for_each_conflict(matrix, [&](const std::vector<std::string>& names, const PairMatrix::Cell& cell) {
            text += printable(headline({names, cell.parts})) + "\n";
        });
        text += "\n";
    }
    return text + "Three may clash though each two fit: name them to find out.\n";
}

std::string matrix_json(const PairMatrix& matrix) {
    JsonWriter json;
    json.begin_object().key("interactions").array(matrix.names).key("matrix").begin_array();
    for (std::size_t row = 0; row < matrix.names.size(); ++row) {
        json.begin_array();
        for (std::size_t column = 0; column < matrix.names.size(); ++column) {
            const Verdict verdict = matrix.at(row, column).verdict;
            json.value(verdict == Verdict::undecided ? std::nullopt : std::optional(verdict == Verdict::compatible));
        }
        json.end_array();
    }
    json.end_array().key("conflicts").begin_array();
    for_each_conflict(matrix, [&](const std::vector<std::string>& names, const PairMatrix::Cell& cell) {
        json.begin_object().key("interactions").array(names).key("parts").array(cell.parts).end_object();
    });
    json.end_array().key("limits").begin_array();
    if (matrix.cut_short) json.value("search");
    return json.end_array().end_object().finish();
}

std::string matrix_svg(const PairMatrix& matrix) {
    constexpr double margin = 20;
    constexpr double widest_name = 170;
    const std::size_t count = matrix.names.size();
    const bool worded = count <= most_in_words;
    double name_width = 40;
    double word_width = 0;
    for (const std::string& name : matrix.names) name_width = std::clamp(text_width(name), name_width, widest_name);
    for (const PairMatrix::Cell& cell : matrix.cells)
        word_width = std::clamp(text_width(words_for(cell)), word_width, widest_name);
    const Svg::Point size = worded ? Svg::Point{std::max(name_width, word_width) + 12, 32} : Svg::Point{22, 22};
    const Svg::Point origin{margin + name_width + 10, worded ? 92 : 78 + name_width};

    Svg svg;
    svg.text(margin, 30, "Which interactions can be active together", {.size = 16, .bold = true});
    svg.text(margin, 50,
             worded ? "An orange cell says what the two clash over. Three may clash though each two fit."
                    : "Point at an orange cell for what the two clash over. Three may clash though each two fit.",
             {.fill = palette::muted});
    for (std::size_t row = 0; row < count; ++row) {
        const std::string name = fitted_text(matrix.names[row], name_width);
        const Svg::Point diagonal{origin.x + size.x * static_cast<double>(row),
                                  origin.y + size.y * static_cast<double>(row)};
        svg.text(origin.x - 8, diagonal.y + size.y / 2 + 4, name, {.anchor = Svg::Anchor::end});
        svg.text(diagonal.x + size.x / 2 + (worded ? 0 : 4), origin.y - 8, name,
                 worded ? Svg::Font{.anchor = Svg::Anchor::middle} : Svg::Font{.rotate = -90});
        for (std::size_t column = 0; column < count; ++column) {
            draw_cell(svg, matrix, row, column, {origin.x + size.x * static_cast<double>(column), diagonal.y}, size);
        }
    }
    const auto cells = static_cast<double>(count);
    return svg.finish(std::max(origin.x + size.x * cells + margin, 600.0), origin.y + size.y * cells + margin,
                      "Which interactions can be active together");
}

}  // namespace extkit::multitask

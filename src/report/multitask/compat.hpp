#pragma once

// What `extkit compat` prints: the answer for one set of interactions, or the matrix of all pairs.

#include <span>
#include <string>
#include <vector>

#include "extkit/document/document.hpp"
#include "extkit/runtime/multitask_solver.hpp"

namespace extkit::multitask {

struct PairMatrix {
    struct Cell {
        Verdict verdict = Verdict::compatible;
        std::vector<std::string> parts;
    };

    std::vector<std::string> names;
    std::vector<Cell> cells;  ///< Row by row. The diagonal is each interaction alone.
    bool cut_short = false;   ///< A search reached its limit.

    [[nodiscard]] const Cell& at(std::size_t row, std::size_t column) const {
        return cells[row * names.size() + column];
    }
};

[[nodiscard]] std::string matrix_text(const PairMatrix& matrix, bool colour);
[[nodiscard]] std::string matrix_json(const PairMatrix& matrix);
[[nodiscard]] std::string matrix_svg(const PairMatrix& matrix);

/// "a, b and c".
[[nodiscard]] std::string in_words(std::span<const std::string> names);
/// "drink and read clash over hands".
[[nodiscard]] std::string headline(const Conflict& conflict);
/// Pairs of a label and a value, such as "hands" and "glass in the right, left free".
[[nodiscard]] std::vector<std::pair<std::string, std::string>> witness_rows(const Witness& witness);

/// `document` is the one that the playbook was loaded from; it gives the clashing lines.
[[nodiscard]] std::string answer_text(const Answer& answer, std::span<const std::string> names,
                                      const Document& document, bool colour);
[[nodiscard]] std::string answer_json(const Answer& answer, bool cut_short, const Document& document);

}  // namespace extkit::multitask

#include "cli/support/compat_queries.hpp"

#include <array>
#include <cstddef>

namespace extkit::cli {

using namespace multitask;

namespace {

PairMatrix::Cell cell_for(Solver& solver, std::span<const InteractionId> ids) {
    PairMatrix::Cell cell{solver.fits(ids)};
    if (cell.verdict != Verdict::incompatible) return cell;
    const Answer answer = solver.explain(ids);
    if (!answer.conflicts.empty()) cell.parts = answer.conflicts.front().parts;
    return cell;
}

Places places_of(Solver& solver, std::span<const InteractionId> ids, const FloorView& view) {
    // Once the search has run out, it would for most other points too, and there are thousands.
    bool given_up = false;
    const auto fits = [&](Point point) {
        const Verdict verdict = given_up ? Verdict::undecided : solver.fits_at(ids, point);
        given_up = verdict == Verdict::undecided;
        return verdict == Verdict::compatible;
    };
    if (const Verdict verdict = solver.fits(ids); verdict != Verdict::compatible)
        return {.undecided = verdict == Verdict::undecided};
    Places places{trace_contours(view.low, view.high, fits)};
    for (const Point slot : view.slots) {
        if (fits(slot) && !fits({slot.x + 1e-5, slot.y + 1e-5})) places.slots.push_back(slot);
    }
    places.undecided = given_up;
    return places;
}

}  // namespace

PairMatrix pair_matrix(const Playbook& playbook, Solver& solver) {
    PairMatrix matrix;
    for (const Interaction& interaction : playbook.interactions) matrix.names.push_back(interaction.name);
    const std::size_t count = matrix.names.size();
    matrix.cells.resize(count * count);
    const std::size_t cut_short_before = solver.searches_cut_short();
    for (InteractionId row = 0; row < count; ++row) {
        for (InteractionId column = row; column < count; ++column) {
            const std::array pair{row, column};
            matrix.cells[row * count + column] = matrix.cells[column * count + row] =
                cell_for(solver, std::span(pair).first(row == column ? 1 : 2));
        }
    }
    matrix.cut_short = solver.searches_cut_short() > cut_short_before;
    return matrix;
}

std::vector<Places> find_places(Solver& solver, std::span<const InteractionId> ids, const FloorView& view) {
    std::vector<Places> places;
    places.reserve(ids.size() + 1);
    for (std::size_t i = 0; i < ids.size(); ++i) places.push_back(places_of(solver, ids.subspan(i, 1), view));
    if (ids.size() > 1) places.push_back(places_of(solver, ids, view));
    return places;
}

}  // namespace extkit::cli

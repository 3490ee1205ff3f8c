#pragma once

// The many questions that `compat` puts to the solver for one matrix or one floor plan.

#include <span>
#include <vector>

#include "extkit/runtime/multitask_solver.hpp"
#include "report/multitask/compat.hpp"
#include "report/multitask/floor_plan.hpp"

namespace extkit::cli {

multitask::PairMatrix pair_matrix(const multitask::Playbook& playbook, multitask::Solver& solver);

/// The places that `floor_plan_svg` takes.
std::vector<multitask::Places> find_places(multitask::Solver& solver, std::span<const multitask::InteractionId> ids,
                                           const multitask::FloorView& view);

}  // namespace extkit::cli

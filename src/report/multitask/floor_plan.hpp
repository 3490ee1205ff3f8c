#pragma once

// A scene from above, with where interactions can hold.

#include <span>
#include <string>
#include <vector>

#include "extkit/runtime/multitask_solver.hpp"
#include "report/multitask/contours.hpp"

namespace extkit::multitask {

/// The part of the floor that a plan shows.
struct FloorView {
    Point low;
    Point high;
    std::vector<Point> slots;  ///< Of all objects.
};

/// Where some interactions can hold: areas, and slots that lie outside those.
struct Places {
    Contours areas;
    std::vector<Point> slots;
    bool undecided = false;  ///< The search reached its limit, so there may be more.
};

[[nodiscard]] FloorView floor_view(const Playbook& playbook, const Scene& scene,
                                   std::span<const InteractionId> interactions, const Answer& answer);

/// `places` has those of each interaction and then, if there are several, those of all together.
[[nodiscard]] std::string floor_plan_svg(const Playbook& playbook, const Scene& scene,
                                         std::span<const InteractionId> interactions, const Answer& answer,
                                         std::span<const Places> places);

}  // namespace extkit::multitask

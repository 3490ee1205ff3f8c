#pragma once

// Walks along the routes of the host, which knows the obstacles but not the regions.

#include <optional>
#include <string_view>

#include "extkit/runtime/multitask_scheduler.hpp"
#include "runtime/multitask/planner/routes.hpp"

namespace extkit::multitask {

struct HostRoutes {
    const Router& router;
    std::string_view actor;
    Point start;

    /// Each gives nothing if the host has no walk of at most `longest` metres.
    [[nodiscard]] std::optional<Walk> walk_to(Point goal, double longest, Budget& budget) const;
    /// Asks for the nearest few points of the region, since the nearest may lie in an obstacle.
    [[nodiscard]] std::optional<Walk> walk_into(Region& region, double longest, Budget& budget) const;
};

}  // namespace extkit::multitask

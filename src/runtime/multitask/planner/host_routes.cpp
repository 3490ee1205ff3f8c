#include "runtime/multitask/planner/host_routes.hpp"

namespace extkit::multitask {

std::optional<Walk> HostRoutes::walk_to(Point goal, double longest, Budget& budget) const {
    constexpr std::size_t cost_of_asking = 100;
    if (distance(start, goal) <= slack) return Walk{{start}, 0};
    if (distance(start, goal) > longest || !budget.spend(cost_of_asking)) return std::nullopt;
    std::optional<std::vector<Point>> corners = router(actor, start, goal);
    if (!corners || !std::ranges::all_of(*corners, in_range)) return std::nullopt;
    corners->push_back(goal);
    Walk walk{{start}, 0};
    for (const Point corner : *corners) {
        if (corner == walk.path.back()) continue;
        walk.length += distance(walk.path.back(), corner);
        walk.path.push_back(corner);
    }
    return walk.length <= longest ? std::optional(std::move(walk)) : std::nullopt;
}

std::optional<Walk> HostRoutes::walk_into(Region& region, double longest, Budget& budget) const {
    constexpr std::size_t most_goals = 12;
    if (region.contains(start)) return Walk{{start}, 0};
    const std::vector<Curve>& borders = region.trace_borders(budget);
    std::vector<Point> goals = region.corners(budget);
    const auto offer = [&](Point point) {
        if (budget.spend(region.cost()) && region.contains(point)) goals.push_back(point);
    };
    for (const Curve& border : borders) {
        offer(border.nearest(start));
        for (int turn = 45; border.round() && turn < 360; turn += 45)
            offer(border.start + direction(turn) * border.size);
    }
    std::stable_sort(goals.begin(), goals.end(),
                     [this](Point a, Point b) { return distance(start, a) < distance(start, b); });
    goals.erase(std::unique(goals.begin(), goals.end()), goals.end());
    goals.resize(std::min(goals.size(), most_goals));
    std::optional<Walk> best;
    for (const Point goal : goals) {
        if (std::optional<Walk> walk = walk_to(goal, best ? best->length - slack : longest, budget))
            best = std::move(walk);
    }
    return best;
}

}  // namespace extkit::multitask

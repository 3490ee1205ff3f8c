#include "runtime/multitask/scheduler/routes.hpp"

namespace extkit::multitask {

namespace {

/// How far a walk keeps from a wall: enough to be on one side of it.
constexpr double clearance = 1e-3;

bool surely(Point /*point*/) {
    return true;
}

bool crosses(const Wall& wall, Point from, Point to) {
    const Point along = wall.to - wall.from;
    const double before = cross(along, from - wall.from);
    const double after = cross(along, to - wall.from);
    if ((before > 0) == (after > 0)) return false;
    const double size = length(along);
    if (std::min(std::abs(before), std::abs(after)) <= slack * size) return false;
    const double hit = dot(from + (to - from) * (before / (before - after)) - wall.from, along) / size;
    return hit >= -wall_overlap && hit <= size + wall_overlap;
}

}  // namespace

Routes::Routes(const Scene& scene) : walls_(scene.walls), bends_(1) {
    const Box floor = scene.floor ? Box::around(scene.floor->from, scene.floor->to) : Box{};
    for (const Wall& wall : walls_) {
        const Point along = Curve::segment(wall.from, wall.to).along * clearance;
        for (const Point aside : {left_of(along), left_of(along) * -1}) {
            const std::array ends{wall.from - along + aside, wall.to + along + aside};
            wall_sides_.push_back(Curve::segment(ends[0], ends[1]));
            for (const Point end : ends) {
                if (floor.contains(end) && !on_wall(end)) bends_.push_back({end});
            }
        }
    }
}

bool Routes::clear(Point from, Point to) const {
    return std::none_of(walls_.begin(), walls_.end(), [&](const Wall& wall) { return crosses(wall, from, to); });
}

bool Routes::on_wall(Point point) const {
    return std::any_of(walls_.begin(), walls_.end(), [point](const Wall& wall) {
        return distance_to_segment(point, wall.from, wall.to) < wall_overlap;
    });
}

bool Routes::connected(Index a, Index b) {
    if (a == 0) return clear(bends_[a].point, bends_[b].point);
    views_.resize(bends_.size() * bends_.size());
    View& view = views_[std::min(a, b) * bends_.size() + std::max(a, b)];
    if (view == View::unknown) view = clear(bends_[a].point, bends_[b].point) ? View::clear : View::blocked;
    return view == View::clear;
}

void Routes::start_at(Point start) {
    if (!settled_.empty() && bends_.front().point == start) return;
    if (settled_.size() != 1 || relaxed_ > 0) {
        for (Bend& bend : bends_) bend = {bend.point};
    }
    bends_.front() = {start, 0, none, true};
    settled_.assign(1, 0);
    relaxed_ = 0;
}

Index Routes::nearest_bend(std::size_t rank) {
    while (rank >= settled_.size() && relaxed_ < settled_.size()) {
        const Index last = settled_[relaxed_++];
        Index next = none;
        for (Index i = 1; i < bends_.size(); ++i) {
            Bend& bend = bends_[i];
            if (bend.settled) continue;
            const double walked = bends_[last].walked + distance(bends_[last].point, bend.point);
            if (walked < bend.walked && connected(last, i)) bend = {bend.point, walked, last};
            if (bend.walked < (next == none ? endless : bends_[next].walked)) next = i;
        }
        if (next == none) break;
        bends_[next].settled = true;
        settled_.push_back(next);
    }
    return rank < settled_.size() ? settled_[rank] : none;
}

/// `goals_from(bend, offer)` offers every point at which a last straight leg from that bend may best end, each with a
/// test of whether it is a goal, which is run only if the point is near enough to matter.
template <typename Goals>
std::optional<Walk> Routes::shortest(double longest, Goals goals_from) {
    Index last_bend = none;
    Point goal;
    for (std::size_t rank = 0;; ++rank) {
        const Index index = nearest_bend(rank);
        if (index == none || bends_[index].walked > longest) break;
        const Bend bend = bends_[index];
        double shortest_blocked = endless;
        goals_from(bend.point, [&](Point point, auto is_goal) {
            const double walked = bend.walked + distance(bend.point, point);
            if (walked > longest || (walked == longest && last_bend != none) || !is_goal(point)) return;
            if (clear(bend.point, point)) {
                longest = walked;
                last_bend = index;
                goal = point;
            } else {
                shortest_blocked = std::min(shortest_blocked, walked);
            }
        });
        // If no wall is in the way of a nearer goal, no detour can be shorter.
        if (rank == 0 && (shortest_blocked > longest || shortest_blocked == endless)) break;
    }
    if (last_bend == none) return std::nullopt;
    Walk walk{{goal}, longest};
    for (Index i = last_bend; i != none; i = bends_[i].previous) {
        if (bends_[i].point != walk.path.back()) walk.path.push_back(bends_[i].point);
    }
    std::reverse(walk.path.begin(), walk.path.end());
    return walk;
}

std::optional<Walk> Routes::walk_to(Point goal, double longest) {
    const Point start = bends_.front().point;
    if (distance(start, goal) <= slack) return Walk{{start}, 0};
    return shortest(longest, [goal](Point /*bend*/, auto offer) { offer(goal, surely); });
}

std::optional<Walk> Routes::walk_into(Region& region, double longest, Budget& budget) {
    const Point start = bends_.front().point;
    if (region.contains(start)) return Walk{{start}, 0};
    const std::vector<Curve>& borders = region.trace_borders(budget);
    std::vector<Point> corners = region.corners(wall_sides_, budget);
    // An actor who stopped on a wall could go on through it.
    std::erase_if(corners, [this](Point corner) { return on_wall(corner); });
    const auto is_goal = [&](Point point) {
        return budget.spend(region.cost()) && region.contains(point) && !on_wall(point);
    };
    return shortest(longest, [&](Point bend, auto offer) {
        if (!budget.spend(corners.size() + borders.size() + 1)) return;
        offer(bend, is_goal);
        for (const Point corner : corners) offer(corner, surely);
        for (const Curve& border : borders) offer(border.nearest(bend), is_goal);
    });
}

}  // namespace extkit::multitask

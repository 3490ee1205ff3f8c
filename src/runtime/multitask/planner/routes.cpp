#include "runtime/multitask/planner/routes.hpp"

namespace extkit::multitask {

namespace {

/// How far a walk keeps from a wall: enough to be on one side of it.
constexpr double clearance = 1e-3;
/// Up to this many known walls, testing each is quicker than the grid.
constexpr std::size_t few_walls = 48;

bool surely(Point /*point*/) {
    return true;
}

bool covers(const Box& outer, const Box& inner) {
    return outer.contains(inner.low) && outer.contains(inner.high);
}

Segment nearest_wall(const std::vector<Segment>& walls, Point point) {
    return *std::min_element(walls.begin(), walls.end(), [point](const Segment& a, const Segment& b) {
        return distance_to_segment(point, a.from, a.to) < distance_to_segment(point, b.from, b.to);
    });
}

}  // namespace

Routes::Routes(const Walls& walls, const std::optional<Floor>& floor)
    : walls_(walls), floor_(floor ? Box::around(floor->from, floor->to) : Box{}) {}

void Routes::start_at(Point start) {
    start_ = start;
    enclosure_ = {};
    around_.clear();
}

double Routes::range() const {
    return length({std::max(start_.x - enclosure_.low.x, enclosure_.high.x - start_.x),
                   std::max(start_.y - enclosure_.low.y, enclosure_.high.y - start_.y)});
}

bool Routes::clear(Point from, Point to) const {
    if (known_.size() <= few_walls)
        return std::ranges::none_of(known_, [&](const Segment& wall) { return wall.blocks(from, to); });
    return !walls_.any_along(from, to, [&](const Segment& wall) {
        return wall.blocks(from, to) && std::binary_search(known_.begin(), known_.end(), wall);
    });
}

bool Routes::on_wall(Point point) const {
    if (known_.size() <= few_walls)
        return std::ranges::any_of(known_, [point](const Segment& wall) { return wall.touches(point); });
    return walls_.any_along(point, point, [&](const Segment& wall) {
        return wall.touches(point) && std::binary_search(known_.begin(), known_.end(), wall);
    });
}

void Routes::lay_out_bends(const Box& goals) {
    wall_sides_.clear();
    bends_.assign(1, {start_, 0, 0, none, true});
    for (const Segment& wall : known_) {
        const Point along = Curve::segment(wall.from, wall.to).along * clearance;
        for (const Point aside : {left_of(along), left_of(along) * -1}) {
            const std::array ends{wall.from - along + aside, wall.to + along + aside};
            wall_sides_.push_back(Curve::segment(ends[0], ends[1]));
            for (const Point end : ends) {
                if (floor_.contains(end) && !on_wall(end))
                    bends_.push_back({end, endless, distance(end, goals.nearest(end))});
            }
        }
    }
}

Index Routes::settle_next(Index last) {
    const Bend from = bends_[last];
    Index next = none;
    double least = endless;
    for (Index i = 1; i < bends_.size(); ++i) {
        Bend& bend = bends_[i];
        if (bend.settled) continue;
        const double walked = from.walked + distance(from.point, bend.point);
        if (walked < bend.walked && clear(from.point, bend.point)) bend = {bend.point, walked, bend.to_go, last};
        if (bend.walked + bend.to_go >= least) continue;
        least = bend.walked + bend.to_go;
        next = i;
    }
    if (next != none) bends_[next].settled = true;
    return next;
}

/// Every bend that can be reached has been. One who is not shut in reaches the outermost, unless the floor ends there.
void Routes::note_enclosure() {
    if (known_.empty() || !around_.empty()) return;
    Box box = known_.front().box();
    for (const Segment& wall : known_) box = box.grown_to(wall.from).grown_to(wall.to);
    const auto is_outside = [&](const Bend& bend) { return bend.settled && !box.contains(bend.point); };
    if (!covers(floor_, box.grown_by(2 * clearance)) || std::ranges::any_of(bends_, is_outside)) return;
    enclosure_ = box;
    around_ = known_;
}

bool Routes::learn_from(const std::vector<Point>& path, int round) {
    constexpr int cautious_rounds = 2;
    constexpr int patient_rounds = 6;
    constexpr double beside_path = 8;
    std::vector<Segment> met;
    Box area = Box::around(start_, 0);
    for (std::size_t i = 1; i < path.size(); ++i) {
        area = area.grown_to(path[i]);
        walls_.any_along(path[i - 1], path[i], [&](const Segment& wall) {
            const bool in_the_way = wall.blocks(path[i - 1], path[i]) || wall.touches(path[i]);
            if (in_the_way && !std::binary_search(known_.begin(), known_.end(), wall)) met.push_back(wall);
            return false;
        });
    }
    if (met.empty()) return false;
    // If either end is shut in, the houses between them do not matter.
    if (round < cautious_rounds) met = {nearest_wall(met, start_), nearest_wall(met, path.back())};
    // The walls that join one are likely to be next. In a maze, taking in ever more of them saves many rounds.
    const double margin = round < patient_rounds ? 2 * clearance : std::ldexp(1.0, (round - patient_rounds) / 2);
    for (const Segment& wall : met) {
        known_.push_back(wall);
        walls_.for_each_in(wall.box().within(area.grown_by(beside_path)).grown_by(margin),
                           [this](const Segment& next) { known_.push_back(next); });
    }
    std::sort(known_.begin(), known_.end());
    known_.erase(std::unique(known_.begin(), known_.end()), known_.end());
    return true;
}

/// `goals_from(bend, offer)` offers every point at which a last straight leg from that bend may best end, each with a
/// test of whether it is a goal, which is run only if the point is near enough to matter.
template <typename Goals>
std::optional<Walk> Routes::among_known(double longest, Budget& budget, Goals goals_from) {
    Index last_bend = none;
    Point goal;
    Index index = 0;
    for (; index != none && bends_[index].walked + bends_[index].to_go <= longest + slack; index = settle_next(index)) {
        if (!budget.spend(bends_.size() / 4)) return std::nullopt;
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
        if (index == 0 && (shortest_blocked > longest || shortest_blocked == endless)) break;
    }
    if (index == none && last_bend == none) note_enclosure();
    if (last_bend == none) return std::nullopt;
    Walk walk{{goal}, longest};
    for (Index i = last_bend; i != none; i = bends_[i].previous) {
        if (bends_[i].point != walk.path.back()) walk.path.push_back(bends_[i].point);
    }
    std::reverse(walk.path.begin(), walk.path.end());
    return walk;
}

/// All goals lie in the box `goals`. `prepare` is called whenever more walls are known.
template <typename Prepare, typename Goals>
std::optional<Walk> Routes::shortest(const Box& goals, double longest, Budget& budget, Prepare prepare,
                                     Goals goals_from) {
    if (enclosure_.within(goals).gap() > slack) return std::nullopt;
    known_ = around_;
    for (int round = 0; budget.spend(4 * known_.size()); ++round) {
        lay_out_bends(goals);
        prepare();
        std::optional<Walk> walk = among_known(longest, budget, goals_from);
        if (!walk || !learn_from(walk->path, round)) return walk;
    }
    return std::nullopt;
}

std::optional<Walk> Routes::walk_to(Point goal, double longest, Budget& budget) {
    if (distance(start_, goal) <= slack) return Walk{{start_}, 0};
    return shortest(
        Box::around(goal, 0), longest, budget, [] {}, [goal](Point /*bend*/, auto offer) { offer(goal, surely); });
}

/// The walk is the shortest if it ends in `window`.
std::optional<Walk> Routes::walk_within(const Box& window, Region& region, double longest, Budget& budget) {
    const std::vector<Curve>& borders = region.trace_borders(budget, window);
    const std::vector<Point> own_corners = region.corners(budget);
    std::vector<Point> corners;
    const auto prepare = [&] {
        corners = own_corners;
        region.add_crossings(wall_sides_, budget, corners);
        // An actor who stopped on a wall could go on through it.
        std::erase_if(corners, [this](Point corner) { return on_wall(corner); });
    };
    const auto is_goal = [&](Point point) {
        return budget.spend(region.cost()) && region.contains(point) && !on_wall(point);
    };
    return shortest(region.bounds(), longest, budget, prepare, [&](Point bend, auto offer) {
        if (!budget.spend(corners.size() + borders.size() + 1)) return;
        offer(bend, is_goal);
        for (const Point corner : corners) offer(corner, surely);
        for (const Curve& border : borders) offer(border.nearest(bend), is_goal);
    });
}

std::optional<Walk> Routes::walk_into(Region& region, double longest, Budget& budget) {
    if (region.contains(start_)) return Walk{{start_}, 0};
    const Box bounds = region.bounds();
    if (distance(start_, bounds.nearest(start_)) > longest + slack) return std::nullopt;
    // Every wall in town casts a shadow on a region without bounds, so the near part of it is tried first.
    const bool vast = walls_.size() > few_walls && region.has_shadows() && distance(bounds.low, bounds.high) > 32;
    for (int radius = 8; vast && radius <= 256; radius *= 2) {
        const Box window = Box::around(start_, radius);
        std::optional<Walk> walk = walk_within(window, region, longest, budget);
        if ((walk ? walk->length : longest) <= radius || covers(window, enclosure_.within(bounds))) return walk;
    }
    return walk_within({}, region, longest, budget);
}

}  // namespace extkit::multitask

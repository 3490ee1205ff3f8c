#include "runtime/multitask/planner/routes.hpp"

#include <set>

namespace extkit::multitask {

namespace {

/// How far a walk keeps from a wall: enough to be on one side of it.
constexpr double clearance = 1e-3;
/// Up to this many known walls, testing each is quicker than the grid.
constexpr std::size_t few_walls = 200;
constexpr std::size_t many_walls = 24;
constexpr std::size_t most_answers = 128;

bool surely(Point /*point*/) {
    return true;
}

bool covers(const Box& outer, const Box& inner) {
    return outer.contains(inner.low) && outer.contains(inner.high);
}

void sort_walls(std::vector<Segment>& walls) {
    std::sort(walls.begin(), walls.end());
    walls.erase(std::unique(walls.begin(), walls.end()), walls.end());
}

bool group_holds(const std::vector<Segment>& group, const std::vector<Segment>& walls) {
    return std::ranges::all_of(
        walls, [&](const Segment& wall) { return std::binary_search(group.begin(), group.end(), wall); });
}

/// There must be at least one.
Box box_of(const std::vector<Segment>& walls) {
    Box box = walls.front().box();
    for (const Segment& wall : walls) box = box.grown_to(wall.from).grown_to(wall.to);
    return box;
}

}  // namespace

Routes::Routes(const Walls& walls, const std::optional<Floor>& floor)
    : walls_(walls), floor_(floor ? Box::around(floor->from, floor->to) : Box{}) {}

void Routes::start_at(Point start) {
    if (start != start_) forget();
    start_ = start;
    enclosure_ = {};
    around_.clear();
}

void Routes::forget() {
    barriers_.clear();
    answers_.clear();
}

double Routes::range() const {
    return length({std::max(start_.x - enclosure_.low.x, enclosure_.high.x - start_.x),
                   std::max(start_.y - enclosure_.low.y, enclosure_.high.y - start_.y)});
}

bool Routes::clear(Point from, Point to) {
    // The bends of one house follow each other, and are mostly hidden by one wall.
    if (last_blocker_ && last_blocker_->blocks(from, to)) return false;
    const auto blocks = [&](const Segment& wall) {
        if (!wall.blocks(from, to) || !std::binary_search(known_.begin(), known_.end(), wall)) return false;
        last_blocker_ = wall;
        return true;
    };
    return known_.size() <= few_walls ? std::ranges::none_of(known_, blocks) : !walls_.any_along(from, to, blocks);
}

bool Routes::on_wall(Point point) const {
    if (known_.size() <= few_walls)
        return std::ranges::any_of(known_, [point](const Segment& wall) { return wall.touches(point); });
    return walls_.any_along(point, point, [&](const Segment& wall) {
        return wall.touches(point) && std::binary_search(known_.begin(), known_.end(), wall);
    });
}

void Routes::lay_out_bends(const Box& goals) {
    last_blocker_.reset();
    // Two walls that meet at a right angle share a bend.
    const auto is_repeat = [this](Point point) {
        return known_.size() <= few_walls &&
               std::any_of(bends_.begin() + 1, bends_.end(), [point](const Bend& bend) { return bend.point == point; });
    };
    wall_sides_.clear();
    bends_.assign(1, {start_, 0, 0, none, true});
    for (const Segment& wall : known_) {
        const Point along = Curve::segment(wall.from, wall.to).along * clearance;
        for (const Point aside : {left_of(along), left_of(along) * -1}) {
            const std::array ends{wall.from - along + aside, wall.to + along + aside};
            wall_sides_.push_back(Curve::segment(ends[0], ends[1]));
            for (const auto& [end, tip] : {std::pair(ends[0], wall.from), std::pair(ends[1], wall.to)}) {
                if (floor_.contains(end) && !on_wall(end) && !is_repeat(end))
                    bends_.push_back({end, endless, distance(end, goals.nearest(end)), none, false, tip});
            }
        }
    }
}

Index Routes::settle_next(Index last, double longest) {
    const Bend from = bends_[last];
    // A shortest walk bends only to get round the end of a wall. On a long one, that rules out most legs.
    const bool is_long = last != 0 && known_.size() > many_walls;
    const Point arrival = is_long ? from.point - bends_[from.previous].point : Point{};
    const Point inside = from.tip - from.point;
    const double side = cross(arrival, inside);
    const auto is_taut = [&](Point to) {
        const Point leg = to - from.point;
        return cross(arrival, leg) * side >= 0 && cross(leg, inside) * side >= 0;
    };
    Index next = none;
    double least = endless;
    for (Index i = 1; i < bends_.size(); ++i) {
        Bend& bend = bends_[i];
        if (bend.settled) continue;
        if (is_taut(bend.point)) {
            const double walked = from.walked + distance(from.point, bend.point);
            if (walked < bend.walked && walked + bend.to_go <= longest + slack && clear(from.point, bend.point)) {
                bend.walked = walked;
                bend.previous = last;
            }
        }
        if (bend.walked + bend.to_go >= least) continue;
        least = bend.walked + bend.to_go;
        next = i;
    }
    if (next != none) bends_[next].settled = true;
    return next;
}

/// Every bend that can be reached has been. One who is not shut in reaches the outermost, unless the floor ends there.
void Routes::note_enclosure() {
    if (!around_.empty()) return;
    const Box box = box_of(known_);
    const auto is_outside = [&](const Bend& bend) { return bend.settled && !box.contains(bend.point); };
    if (!covers(floor_, box.grown_by(2 * clearance)) || std::ranges::any_of(bends_, is_outside)) return;
    enclosure_ = box;
    around_ = known_;
}

std::vector<Segment> Routes::joined_to(const Segment& wall, const Box& area, int round) const {
    constexpr std::size_t enough = 32;
    constexpr int patient_rounds = 6;
    // In a maze, taking in ever more walls saves many rounds.
    const double margin = round < patient_rounds ? 2 * clearance : std::ldexp(1.0, (round - patient_rounds) / 2);
    std::vector<Segment> group{wall};
    for (std::size_t i = 0; i < group.size() && group.size() < enough; ++i) {
        walls_.for_each_in(group[i].box().within(area).grown_by(margin), [&](const Segment& next) {
            if (group.size() > enough || std::ranges::find(group, next) == group.end()) group.push_back(next);
        });
    }
    sort_walls(group);
    return group;
}

std::vector<Segment> Routes::unknown_on(const std::vector<Point>& path) const {
    std::vector<Segment> met;
    for (std::size_t i = path.size() - 1; i > 0; --i) {
        walls_.any_along(path[i], path[i - 1], [&](const Segment& wall) {
            const bool in_the_way = wall.blocks(path[i - 1], path[i]) || wall.touches(path[i]);
            if (in_the_way && !std::binary_search(known_.begin(), known_.end(), wall)) met.push_back(wall);
            return false;
        });
    }
    return met;
}

void Routes::note_barrier() {
    Barrier& barrier = barriers_.emplace_back(Barrier{box_of(known_), known_});
    for (const Bend& bend : bends_) {
        if (bend.settled) barrier.reached.push_back(bend.point);
    }
}

bool Routes::is_barred(Point goal) const {
    return std::ranges::any_of(barriers_, [goal](const Barrier& barrier) {
        const auto is_hidden_from = [&](Point from) {
            return std::ranges::any_of(barrier.walls, [&](const Segment& wall) { return wall.blocks(from, goal); });
        };
        return barrier.box.contains(goal) && std::ranges::all_of(barrier.reached, is_hidden_from);
    });
}

/// `goals_from(bend, offer)` offers every point at which a last straight leg from that bend may best end, each with a
/// test of whether it is a goal, which is run only if the point is near enough to matter.
template <typename Goals>
std::optional<Walk> Routes::among_known(double longest, Budget& budget, Goals goals_from) {
    Index last_bend = none;
    Point goal;
    Index index = 0;
    for (; index != none; index = settle_next(index, longest)) {
        if (bends_[index].walked + bends_[index].to_go > longest + slack) break;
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
    if (index == none && longest == endless && !known_.empty()) {
        note_enclosure();
        note_barrier();
    }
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
    const auto among = [&](std::vector<Segment> walls, double bound) -> std::optional<Walk> {
        known_ = std::move(walls);
        if (!budget.spend(4 * known_.size())) return std::nullopt;
        lay_out_bends(goals);
        prepare();
        return among_known(bound, budget, goals_from);
    };
    constexpr double beside_path = 16;
    std::vector<Segment> learnt = around_;
    for (int round = 0;; ++round) {
        std::optional<Walk> walk = among(learnt, longest);
        const std::vector<Segment> met = walk ? unknown_on(walk->path) : std::vector<Segment>();
        if (met.empty()) return walk;
        Box area = Box::around(start_, 0);
        for (const Point corner : walk->path) area = area.grown_to(corner);
        std::set<Segment> all(learnt.begin(), learnt.end());
        for (const Segment& wall : met) {
            if (all.contains(wall)) continue;
            const std::vector<Segment> group = joined_to(wall, area.grown_by(beside_path), round);
            const bool is_alone = all.empty() && group_holds(group, met);
            all.insert(group.begin(), group.end());
            // If one house shuts either end in, those between them do not matter.
            const Box box = box_of(group);
            if (!is_alone && (box.contains(start_) || box.within(goals).gap() <= 0) && !among(group, endless))
                return std::nullopt;
        }
        learnt.assign(all.begin(), all.end());
    }
}

std::optional<Walk> Routes::walk_to(Point goal, double longest, Budget& budget) {
    if (distance(start_, goal) <= slack) return Walk{{start_}, 0};
    // One decision asks for the same few seats several times.
    auto known = std::ranges::find(answers_, goal, &Answer::goal);
    if (known == answers_.end() || (!known->walk && known->longest < longest)) {
        std::optional<Walk> walk;
        if (!is_barred(goal)) {
            walk = shortest(
                Box::around(goal, 0), longest, budget, [] {},
                [goal](Point /*bend*/, auto offer) { offer(goal, surely); });
        }
        if (budget.spent() || answers_.size() >= most_answers) return walk;
        if (known == answers_.end()) known = answers_.emplace(known);
        // Only a new search notes that the start is shut in.
        *known = {goal, std::isfinite(range()) ? -1 : longest, std::move(walk)};
    }
    return known->walk && known->walk->length <= longest ? known->walk : std::nullopt;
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
    const bool vast = walls_.are_many() && region.has_shadows() && distance(bounds.low, bounds.high) > 32;
    for (int radius = 8; vast && radius <= 256; radius *= 2) {
        const Box window = Box::around(start_, radius);
        std::optional<Walk> walk = walk_within(window, region, longest, budget);
        if ((walk ? walk->length : longest) <= radius || covers(window, enclosure_.within(bounds))) return walk;
    }
    return walk_within({}, region, longest, budget);
}

}  // namespace extkit::multitask

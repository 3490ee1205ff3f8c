#include "runtime/multitask/geometry/shape.hpp"

namespace extkit::multitask {

namespace {

/// Borders lie this far outside the shadow of a wall, which itself reaches `wall_overlap` beyond the wall.
constexpr double shadow_margin = 2 * wall_overlap;

/// A wall as seen from a point: x runs along the wall from its start, and y towards the point.
struct WallFrame {
    WallFrame(const Segment& wall, Point viewer) : line(Curve::segment(wall.from, wall.to)) {
        out = cross(line.along, viewer - line.start) < 0 ? left_of(line.along) * -1 : left_of(line.along);
        eye = local(viewer);
    }

    [[nodiscard]] Point local(Point point) const {
        return {dot(point - line.start, line.along), dot(point - line.start, out)};
    }
    [[nodiscard]] bool casts_shadow() const { return eye.y > 2 * shadow_margin; }

    Curve line;
    Point out;
    Point eye;
};

bool hides(const Segment& wall, Point target, Point point) {
    if (Box::around(wall.from, wall.to).within(Box::around(target, point)).gap() > shadow_margin) return false;
    const WallFrame frame(wall, target);
    const Point viewer = frame.local(point);
    if (!frame.casts_shadow() || viewer.y > wall_overlap) return false;
    const double hit = frame.eye.x + (viewer.x - frame.eye.x) * frame.eye.y / (frame.eye.y - viewer.y);
    return hit >= -wall_overlap && hit <= frame.line.size + wall_overlap;
}

}  // namespace

void Box::add_borders(std::vector<Curve>& curves) const {
    const Point size = high - low;
    curves.push_back({low, {1, 0}, size.x});
    curves.push_back({low, {0, 1}, size.y});
    curves.push_back({high, {-1, 0}, size.x});
    curves.push_back({high, {0, -1}, size.y});
}

Point Disc::nearest(Point point) const {
    const double away = distance(centre, point);
    return away <= radius ? point : centre + (point - centre) * (radius / away);
}

bool Sector::contains(Point point) const {
    const Point gap = point - centre;
    const double least = std::max(inner - slack, 0.0);
    if (dot(gap, gap) < least * least || !Disc{centre, outer}.contains(point)) return false;
    // Folded onto one side of the axis, the point must not be to the left of the sector's edge, nor straight behind.
    const Point folded{dot(axis, gap), std::abs(cross(axis, gap))};
    return cross(half, folded) <= slack && (half.x <= 0 || folded.x >= -slack);
}

Point Sector::nearest(Point point) const {
    const Point gap = point - centre;
    const double away = length(gap);
    const double side = cross(axis, gap);
    const Point folded{dot(axis, gap), std::abs(side)};
    const bool is_ahead = away > 0 && cross(half, folded) <= 0 && (half.x <= 0 || folded.x >= 0);
    const Point way = is_ahead ? gap * (1 / away) : turned({half.x, std::copysign(half.y, side)}, axis);
    return centre + way * std::clamp(dot(gap, way), inner, outer);
}

void Sector::add_borders(const Box& /*within*/, std::vector<Curve>& curves) const {
    curves.push_back(Curve::circle(centre, outer));
    if (inner > 0) curves.push_back(Curve::circle(centre, inner));
    if (half == Point{-1, 0}) return;
    for (const Point edge : {turned(half, axis), turned({half.x, -half.y}, axis)}) {
        curves.push_back({centre + edge * inner, edge, outer - inner});
    }
}

bool Outline::contains(Point point) const {
    bool inside = false;
    Point from = corners.back();
    for (const Point to : corners) {
        const Point side = to - from;
        const double left = cross(side, point - from);
        if (left * left <= slack * slack * dot(side, side) && distance_to_segment(point, from, to) <= slack)
            return true;
        const bool passes = (from.y > point.y) != (to.y > point.y);
        const bool is_ahead = (left > 0) == (side.y > 0);
        inside = inside != (passes && is_ahead);
        from = to;
    }
    return inside;
}

Point Outline::nearest(Point point) const {
    if (contains(point)) return point;
    Point best = corners.back();
    Point from = corners.back();
    for (const Point to : corners) {
        const Point near = nearest_on_segment(point, from, to);
        if (dot(near - point, near - point) < dot(best - point, best - point)) best = near;
        from = to;
    }
    return best;
}

Box Outline::box() const {
    Box box = Box::around(corners.front(), 0);
    for (const Point corner : corners) box = box.grown_to(corner);
    return box;
}

void Outline::add_borders(const Box& within, std::vector<Curve>& curves) const {
    Point from = corners.back();
    for (const Point to : corners) {
        if (Box::around(from, to).within(within).gap() <= slack) curves.push_back(Curve::segment(from, to));
        from = to;
    }
}

bool Visible::contains(Point point) const {
    return !walls->any_along(point, target, [&](const Segment& wall) { return hides(wall, target, point); });
}

void Visible::add_borders(const Box& within, std::vector<Curve>& curves) const {
    const Box lines_of_sight = within.grown_to(target);
    walls->for_each_in(lines_of_sight.grown_by(2 * shadow_margin), [&](const Segment& wall) {
        const WallFrame frame(wall, target);
        if (!frame.casts_shadow()) return;
        const auto shadow_corner = [&](Point end) {
            const Point corner = end + (target - end) * (shadow_margin / frame.eye.y);
            curves.push_back(Curve::ray(corner, Curve::segment(target, end).along));
            return corner;
        };
        const Point first = shadow_corner(wall.from - frame.line.along * shadow_margin);
        const Point second = shadow_corner(wall.to + frame.line.along * shadow_margin);
        curves.push_back(Curve::segment(first, second));
    });
}

}  // namespace extkit::multitask

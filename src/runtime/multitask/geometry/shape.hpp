#pragma once

// The places that one part allows: a test for a point, and the borders at which the answer can change.
// A shape may leave out the borders that do not matter `within` a box. `nearest` gives its point that is nearest to
// another or, where that is costly to find, the other point itself.

#include <span>
#include <variant>
#include <vector>

#include "extkit/model/scene.hpp"
#include "runtime/multitask/geometry/curve.hpp"

namespace extkit::multitask {

/// Walls are this much longer than written, so that nothing slips through where two of them meet.
inline constexpr double wall_overlap = 5e-5;

struct Box {
    Point low{-endless, -endless};
    Point high{endless, endless};

    static Box around(Point a, Point b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    }
    static Box around(Point centre, double radius) {
        return {centre - Point{radius, radius}, centre + Point{radius, radius}};
    }

    [[nodiscard]] Box within(const Box& other) const {
        return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
                {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
    }
    [[nodiscard]] Box grown_to(Point point) const { return {around(low, point).low, around(high, point).high}; }
    /// Positive if it is empty: how far apart the boxes are whose common part it is.
    [[nodiscard]] double gap() const { return std::max(low.x - high.x, low.y - high.y); }
    [[nodiscard]] bool contains(Point point) const {
        return point.x >= low.x - slack && point.x <= high.x + slack && point.y >= low.y - slack &&
               point.y <= high.y + slack;
    }
    void add_borders(std::vector<Curve>& curves) const;
};

struct Disc {
    Point centre;
    double radius = 0;

    [[nodiscard]] bool contains(Point point) const {
        return dot(point - centre, point - centre) <= (radius + slack) * (radius + slack);
    }
    [[nodiscard]] Point nearest(Point point) const;
    [[nodiscard]] Box box() const { return Box::around(centre, radius); }
    [[nodiscard]] std::size_t cost() const { return 1; }
    void add_borders(const Box& /*within*/, std::vector<Curve>& curves) const {
        curves.push_back(Curve::circle(centre, radius));
    }
};

struct Sector {
    Point centre;
    Point axis;  ///< A unit vector.
    Point half;  ///< The direction of half the opening angle.
    double inner = 0;
    double outer = 0;

    [[nodiscard]] bool contains(Point point) const;
    [[nodiscard]] Point nearest(Point point) const;
    [[nodiscard]] Box box() const { return Box::around(centre, outer); }
    [[nodiscard]] std::size_t cost() const { return 1; }
    void add_borders(const Box& within, std::vector<Curve>& curves) const;
};

struct Outline {
    std::span<const Point> corners;

    [[nodiscard]] bool contains(Point point) const;
    [[nodiscard]] Point nearest(Point point) const;
    [[nodiscard]] Box box() const;
    [[nodiscard]] std::size_t cost() const { return corners.size(); }
    void add_borders(const Box& within, std::vector<Curve>& curves) const;
};

/// The places from which no wall hides `target`. A wall does not hide what hangs on it.
struct Visible {
    Point target;
    std::span<const Wall> walls;

    [[nodiscard]] bool contains(Point point) const;
    [[nodiscard]] Point nearest(Point point) const { return point; }
    [[nodiscard]] Box box() const { return {}; }
    [[nodiscard]] std::size_t cost() const { return walls.size() / 4 + 1; }
    void add_borders(const Box& within, std::vector<Curve>& curves) const;
};

using Shape = std::variant<Disc, Sector, Outline, Visible>;

}  // namespace extkit::multitask

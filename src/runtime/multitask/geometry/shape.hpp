#pragma once

// The places that one part allows: a test for a point, and the borders at which the answer can change.
// A shape may leave out the borders that do not matter `within` a box. `nearest` gives its point that is nearest to
// another or, where that is costly to find, the other point itself.

#include <span>
#include <variant>
#include <vector>

#include "extkit/model/scene.hpp"
#include "runtime/multitask/geometry/walls.hpp"

namespace extkit::multitask {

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
    const Walls* walls = nullptr;

    [[nodiscard]] bool contains(Point point) const;
    [[nodiscard]] Point nearest(Point point) const { return point; }
    [[nodiscard]] Box box() const { return {}; }
    [[nodiscard]] std::size_t cost() const { return std::min<std::size_t>(walls->size(), 32) / 4 + 1; }
    void add_borders(const Box& within, std::vector<Curve>& curves) const;
};

using Shape = std::variant<Disc, Sector, Outline, Visible>;

}  // namespace extkit::multitask

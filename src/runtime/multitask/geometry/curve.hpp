#pragma once

// The borders of regions. Every one is a circle or a piece of a line, so their crossings can be worked out exactly.

#include <array>
#include <cstddef>

#include "model/plane.hpp"

namespace extkit::multitask {

/// How far outside a border a point still counts as on it, to allow for rounding.
inline constexpr double slack = 1e-7;

struct Curve {
    Point start;      ///< Or the centre.
    Point along;      ///< A unit vector, or zero for a circle.
    double size = 0;  ///< The length, which may be infinite, or the radius.

    static Curve circle(Point centre, double radius) { return {centre, {}, radius}; }
    static Curve ray(Point start, Point along) { return {start, along, endless}; }
    /// One of no length is a circle of no radius, which is the same point.
    static Curve segment(Point from, Point to) {
        const double size = distance(from, to);
        return size > 0 ? Curve{from, (to - from) * (1 / size), size} : circle(from, 0);
    }

    [[nodiscard]] bool round() const { return along == Point{}; }
    /// Its point that is nearest to `point`.
    [[nodiscard]] Point nearest(Point point) const;
};

struct Crossings {
    std::array<Point, 2> points;
    std::size_t count = 0;

    void add(Point point) { points[count++] = point; }
    [[nodiscard]] const Point* begin() const { return points.data(); }
    [[nodiscard]] const Point* end() const { return points.data() + count; }
};

/// Where two curves cross or touch. Curves that run along each other give nothing.
[[nodiscard]] Crossings crossings(const Curve& a, const Curve& b);

}  // namespace extkit::multitask

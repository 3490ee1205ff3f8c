#pragma once

#include <vector>

#include "runtime/multitask/geometry/curve.hpp"

namespace extkit::multitask {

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
    [[nodiscard]] Box grown_by(double margin) const {
        return {low - Point{margin, margin}, high + Point{margin, margin}};
    }
    [[nodiscard]] Point nearest(Point point) const {
        return {std::max(low.x, std::min(point.x, high.x)), std::max(low.y, std::min(point.y, high.y))};
    }
    /// Positive if it is empty: how far apart the boxes are whose common part it is.
    [[nodiscard]] double gap() const { return std::max(low.x - high.x, low.y - high.y); }
    [[nodiscard]] bool contains(Point point) const {
        return point.x >= low.x - slack && point.x <= high.x + slack && point.y >= low.y - slack &&
               point.y <= high.y + slack;
    }
    void add_borders(std::vector<Curve>& curves) const;
};

}  // namespace extkit::multitask

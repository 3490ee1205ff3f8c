#pragma once

// The walls of a scene as they stand now.

#include <span>
#include <tuple>
#include <vector>

#include "extkit/model/scene.hpp"
#include "runtime/multitask/geometry/grid.hpp"

namespace extkit::multitask {

/// Walls are this much longer than written, so that nothing slips through where two of them meet.
inline constexpr double wall_overlap = 5e-5;

/// A wall, known by its ends.
struct Segment {
    Point from;
    Point to;

    /// The same for either order of the ends.
    static Segment between(Point a, Point b) {
        return std::tie(b.x, b.y) < std::tie(a.x, a.y) ? Segment{b, a} : Segment{a, b};
    }

    [[nodiscard]] Box box() const { return Box::around(from, to); }
    [[nodiscard]] bool is_sound() const { return in_range(from) && in_range(to) && distance(from, to) >= 1e-6; }
    [[nodiscard]] bool touches(Point point) const {
        return box().grown_by(wall_overlap).contains(point) && distance_to_segment(point, from, to) < wall_overlap;
    }
    /// Whether a straight walk between two points passes through it.
    [[nodiscard]] bool blocks(Point start, Point goal) const;

    friend bool operator==(const Segment&, const Segment&) = default;
    friend bool operator<(const Segment& a, const Segment& b) {
        return std::tie(a.from.x, a.from.y, a.to.x, a.to.y) < std::tie(b.from.x, b.from.y, b.to.x, b.to.y);
    }
};

inline bool Segment::blocks(Point start, Point goal) const {
    const Point along = to - from;
    const double before = cross(along, start - from);
    const double after = cross(along, goal - from);
    if ((before > 0) == (after > 0)) return false;
    const double size = length(along);
    if (std::min(std::abs(before), std::abs(after)) <= slack * size) return false;
    const double hit = dot(start + (goal - start) * (before / (before - after)) - from, along) / size;
    return hit >= -wall_overlap && hit <= size + wall_overlap;
}

/// In order, and each once.
[[nodiscard]] std::vector<Segment> segments_of(std::span<const Wall> walls);

class Walls : public Grid<Segment> {
public:
    /// Whether there are too many to trace the shadows of all.
    [[nodiscard]] bool are_many() const { return size() > 2 * few; }

    /// Tests the walls near a line, from its start on, until a test holds. It may test a wall more than once.
    template <typename Test>
    bool any_along(Point from, Point to, Test test) const {
        constexpr double piece_length = 8;
        constexpr double margin = 1e-2;
        const double wanted = std::ceil(distance(from, to) / piece_length);
        const int pieces =
            size() > few && wanted > 1 && wanted < static_cast<double>(size()) ? static_cast<int>(wanted) : 1;
        const Point piece = (to - from) * (1.0 / pieces);
        for (int i = 0; i < pieces; ++i) {
            if (any_in(Box::around(from + piece * i, from + piece * (i + 1)).grown_by(margin), test)) return true;
        }
        return false;
    }
};

}  // namespace extkit::multitask

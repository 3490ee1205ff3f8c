#include "runtime/multitask/geometry/walls.hpp"

namespace extkit::multitask {

bool Segment::blocks(Point start, Point goal) const {
    const Point along = to - from;
    const double before = cross(along, start - from);
    const double after = cross(along, goal - from);
    if ((before > 0) == (after > 0)) return false;
    const double size = length(along);
    if (std::min(std::abs(before), std::abs(after)) <= slack * size) return false;
    const double hit = dot(start + (goal - start) * (before / (before - after)) - from, along) / size;
    return hit >= -wall_overlap && hit <= size + wall_overlap;
}

std::vector<Segment> segments_of(std::span<const Wall> walls) {
    std::vector<Segment> segments;
    segments.reserve(walls.size());
    for (const Wall& wall : walls) segments.push_back(Segment::between(wall.from, wall.to));
    std::sort(segments.begin(), segments.end());
    segments.erase(std::unique(segments.begin(), segments.end()), segments.end());
    return segments;
}

}  // namespace extkit::multitask

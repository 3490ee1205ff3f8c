#include "runtime/multitask/geometry/walls.hpp"

namespace extkit::multitask {

std::vector<Segment> segments_of(std::span<const Wall> walls) {
    std::vector<Segment> segments;
    segments.reserve(walls.size());
    for (const Wall& wall : walls) segments.push_back(Segment::between(wall.from, wall.to));
    std::sort(segments.begin(), segments.end());
    segments.erase(std::unique(segments.begin(), segments.end()), segments.end());
    return segments;
}

}  // namespace extkit::multitask

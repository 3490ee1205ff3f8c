#pragma once

#include <functional>
#include <vector>

#include "extkit/model/constraint.hpp"

namespace extkit::multitask {

struct Contours {
    std::vector<std::vector<Point>> loops;  ///< Holes run the other way round.
    bool everywhere = true;
};

/// The outlines of the points of a rectangle for which `inside` holds, for drawing. It samples a grid of about 200
/// cells along the longer side, so it misses what is smaller than a cell, and rounds corners by that much.
[[nodiscard]] Contours trace_contours(Point low, Point high, const std::function<bool(Point)>& inside);

}  // namespace extkit::multitask

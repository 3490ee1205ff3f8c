#pragma once

// Questions of the kind "is there a spot in this room from which I can watch the screen and hear my friend?"

#include <vector>

#include "extkit/model/constraint.hpp"

namespace extkit::bench {

struct PlaceQuestion {
    multitask::Point screen;
    double heading = 0;
    multitask::Cone cone;  ///< In front of the screen.
    multitask::Circle circle;
    multitask::Polygon room;  ///< Not convex.
    bool compatible = false;  ///< The solver's answer.
};

/// A fixed random set, of which about half are compatible.
const std::vector<PlaceQuestion>& place_questions();

}  // namespace extkit::bench

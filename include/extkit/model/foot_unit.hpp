#pragma once

// All that decides how one kind of soldier or animal moves. All types here are plain values.

#include <string>

#include "extkit/model/animation.hpp"
#include "extkit/model/chassis.hpp"
#include "extkit/model/vitality.hpp"

namespace extkit {

/// The factors of a breed, each already multiplied by its veterancy bonus and, for health, by the difficulty.
struct Perks {
    double speed = 1;
    double stamina = 1;  ///< At 2, stamina lasts twice as long and takes twice as long to come back.
    double stamina_regeneration = 1;
    double health = 1;
    double health_regeneration = 1;
};

struct FootUnit {
    FootChassis chassis;
    Vitality vitality;
    AnimationScales scales;
    Perks perks;
    std::string pather;  ///< The `PatherID`: the profile that gives its terrain factors. May be empty.
};

}  // namespace extkit

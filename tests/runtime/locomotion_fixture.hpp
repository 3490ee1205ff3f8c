#pragma once

#include "extkit/model/foot_unit.hpp"

/// A soldier with round numbers: 5 m/s at the fast gait, which he loses below 2 points and regains at 30.
inline extkit::FootUnit round_soldier() {
    using extkit::Gait;
    using extkit::Method;
    extkit::FootUnit unit;
    unit.chassis.rows = {
        {Method::run, Gait::walk, 4, 2, 300},     {Method::run, Gait::slow, 6, 6, 400},
        {Method::run, Gait::normal, 12, 6, 400},  {Method::run, Gait::fast, 18, 6, 400},
        {Method::run, Gait::bow, 20, 5, 900},     {Method::crawl, Gait::slow, 2, 4, 90},
        {Method::crawl, Gait::normal, 3, 4, 120}, {Method::crawl, Gait::fast, 4, 4, 120},
    };
    unit.chassis.injured = 0.6;
    unit.vitality.health.regeneration = 1;
    unit.vitality.stamina.rates = {{{12, 10, 8, 4}, {8, 5, 2, 0}, {8, 5, 2, 0}, {3, 2, 0, -6}, {-4, -8, -14, -30}}};
    unit.vitality.stamina.limits = {{Gait::slow, -1, -1}, {Gait::fast, 2, 30}, {Gait::normal, 0, 0}};
    return unit;
}

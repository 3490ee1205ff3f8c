#include "extkit/runtime/journey.hpp"

#include <algorithm>

namespace extkit {
namespace {

Motion motion_now(const Locomotion& locomotion, const Vitals& vitals, const Situation& situation,
                  const std::optional<StrafeRequest>& request) {
    Motion motion = locomotion.motion(vitals, situation);
    if (const auto strafe = request ? locomotion.strafe(vitals, situation, *request) : std::nullopt) {
        motion.speed = strafe->speed;
        motion.rate = strafe->lower_rate;
    }
    return motion;
}

void extend(Journey& journey, const Motion& motion, double stamina, double seconds) {
    if (journey.stretches.empty() || journey.stretches.back().motion != motion) {
        journey.stretches.push_back({.start = journey.time, .stamina = stamina, .motion = motion});
    }
    const double metres = metres_per_second(motion.speed) * seconds;
    journey.stretches.back().duration += seconds;
    journey.stretches.back().distance += metres;
    journey.time += seconds;
    journey.distance += metres;
}

}  // namespace

Journey travel(const Locomotion& locomotion, Vitals vitals, const Situation& situation, double distance,
               const std::optional<StrafeRequest>& strafe) {
    // Rounding must not add a stretch of no length after a last update that ends on the finish line.
    constexpr double slack = 1e-9;

    Journey journey;
    vitals.since_update = 0;
    journey.stamina.push_back(vitals.stamina);
    if (strafe) journey.strafe = locomotion.strafe(vitals, situation, *strafe);
    while (locomotion.ok() && journey.time < Journey::longest) {
        const Motion motion = motion_now(locomotion, vitals, situation, strafe);
        const double speed = metres_per_second(motion.speed);
        const double left = distance - journey.distance;
        if (left <= speed * Locomotion::update_interval + slack) {
            extend(journey, motion, vitals.stamina, left > 0 && speed > 0 ? left / speed : 0);
            journey.arrived = true;
            journey.distance = std::max(distance, 0.0);
            break;
        }
        extend(journey, motion, vitals.stamina, Locomotion::update_interval);
        const Vitals before = vitals;
        locomotion.advance(vitals, situation, Locomotion::update_interval);
        journey.stamina.push_back(vitals.stamina);
        const bool settled =
            vitals.stamina == before.stamina && vitals.health == before.health && vitals.cap == before.cap;
        if (speed == 0 && settled) break;
    }
    journey.vitals = vitals;
    return journey;
}

}  // namespace extkit

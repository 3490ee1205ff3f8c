#pragma once

// A whole run from start to finish, for tools. Unlike `Locomotion`, this allocates.

#include <optional>
#include <vector>

#include "extkit/runtime/locomotion.hpp"

namespace extkit {

/// A part of a journey with one motion.
struct Stretch {
    double start = 0;     ///< Seconds into the journey.
    double duration = 0;  ///< Seconds.
    double distance = 0;  ///< Metres.
    double stamina = 0;   ///< At its start.
    Motion motion;
};

struct Journey {
    /// The time limit of the journey, in seconds.
    static constexpr double longest = 24 * 3600;

    bool arrived = false;  ///< If not, the unit is stuck or takes longer than `longest`.
    double time = 0;       ///< Seconds.
    double distance = 0;   ///< Metres covered.
    Vitals vitals;         ///< After the last update.
    std::vector<Stretch> stretches;
    std::vector<double> stamina;         ///< At the start, and after each update.
    std::optional<StrafeMotion> strafe;  ///< The row that gave the speeds and rates, if the unit strafed.
};

/// Moves a unit until it has covered `distance` metres, without acceleration. With a `strafe` that a row serves
/// he moves by that row, and his stamina still follows his gait. Safe to call from any thread.
[[nodiscard]] Journey travel(const Locomotion& locomotion, Vitals vitals, const Situation& situation, double distance,
                             const std::optional<StrafeRequest>& strafe = {});

}  // namespace extkit

#pragma once

// How a vehicle moves: the values of a `{Chassis}` that is not "foot". All types here are plain values, and start with
// what the engine uses where no file says otherwise.

#include <optional>
#include <string>
#include <vector>

#include "extkit/model/origin.hpp"

namespace extkit {

/// The speeds, in km/h, of a vehicle that follows an order.
struct OrderedSpeeds {
    double slow = 5;
    double normal = 10;
    double fast = 20;
};

/// The `{Locomotion}` block.
struct Drive {
    double max_speed = 25;                                ///< km/h; reached only under direct control.
    double max_speed_at_max_turn = 10;                    ///< km/h.
    double start_time = 1;                                ///< Seconds to reach `max_speed`.
    double brake_time = 0.5;                              ///< Seconds to brake from it.
    double stop_time = 1;                                 ///< Seconds to coast to a halt from it.
    double turn_time = 1;                                 ///< Seconds for 360 degrees.
    double turn_start = 1;                                ///< Seconds for tracks to gain the turn rate.
    double turn_stop = 0.5;                               ///< Seconds for them to lose it.
    double turn_radius = 5;                               ///< Metres; smooths routes.
    double spline_radius = 2;                             ///< Metres; smooths routes.
    double steer_on = 80;                                 ///< Degrees a second.
    double steer_off = 80;                                ///< Degrees a second.
    double max_slope = 30;                                ///< Degrees at which the pull ends.
    double fall_slope = 45;                               ///< Degrees at which physics takes over.
    double gear_switch_delay = 0;                         ///< Seconds between forward and reverse.
    std::vector<double> gears = {0.2, 0.3, 0.5, 0.7, 1};  ///< Shares of `max_speed`.
    std::vector<double> rear_gears = {0.2, 0.3, 0.5, 0.7, 1};
    Origin origin = 0;

    /// Degrees a second. Nothing if `turn_time` gives no positive, finite rate.
    [[nodiscard]] std::optional<double> turn_rate() const;
};

struct VehicleChassis {
    std::string type;  ///< In lower case, such as "wheel" or "track". Empty if no block names one.
    OrderedSpeeds speeds;
    Drive drive;
    bool starting = false;  ///< Whether the vehicle starts on this chassis; an aircraft has two.
    Origin origin = 0;
};

}  // namespace extkit

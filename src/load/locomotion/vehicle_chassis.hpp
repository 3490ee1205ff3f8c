#pragma once

#include <string_view>
#include <vector>

#include "extkit/document/workspace.hpp"
#include "extkit/load/reader.hpp"
#include "extkit/model/vehicle.hpp"

namespace extkit {

/// The keys with one number come first, in the order of `drive_numbers`.
inline constexpr std::string_view drive_keys[] = {
    "MaxSpeed",  "MaxSpeedAtMaxTurn", "StartTime",       "BrakeTime",    "StopTime",  "TurnTime",
    "TurnStart", "TurnStop",          "TurnRadius",      "SplineRadius", "SteerOn",   "SteerOff",
    "MaxSlope",  "FallSlope",         "GearSwitchDelay", "Gears",        "RearGears", "CostFactor"};
inline constexpr double Drive::*drive_numbers[] = {&Drive::max_speed,        &Drive::max_speed_at_max_turn,
                                                   &Drive::start_time,       &Drive::brake_time,
                                                   &Drive::stop_time,        &Drive::turn_time,
                                                   &Drive::turn_start,       &Drive::turn_stop,
                                                   &Drive::turn_radius,      &Drive::spline_radius,
                                                   &Drive::steer_on,         &Drive::steer_off,
                                                   &Drive::max_slope,        &Drive::fall_slope,
                                                   &Drive::gear_switch_delay};

/// The game that a vehicle seems to be written for, for when the layers do not show it.
Game guess_game(Node parent);

/// Merges the `{Chassis}` blocks directly in `parent` that are not "foot", by type, under the rules of one game.
std::vector<VehicleChassis> read_vehicle_chassis(Reader& reader, Node parent, Game game);

}  // namespace extkit

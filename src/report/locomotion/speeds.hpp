#pragma once

// The speeds of units, as a table, JSON, CSV or a chart.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/model/foot_unit.hpp"
#include "extkit/model/vehicle.hpp"

namespace extkit {

struct GaitSpeed {
    Method method = Method::run;
    Gait mode = Gait::normal;
    double speed = 0;
    AnimationScale scale;
    // A row that no file writes has none of these.
    std::optional<double> animation;
    std::optional<double> turn;
    std::optional<double> rate;
};

struct StrafeSpeed {
    StrafeRow row;
    StrafeScales scales;
    std::optional<double> upper_rate;
    std::optional<double> lower_rate;
};

struct VehicleSpeed {
    struct Ordered {
        Gait mode = Gait::normal;
        double speed = 0;
    };

    std::string type;
    bool starting = false;
    std::vector<Ordered> ordered;
    double max_speed = 0;
    std::optional<double> turn;
};

struct UnitSpeeds {
    std::string file;
    std::string_view game;   ///< Whose rules gave the speeds of a vehicle.
    bool inherited = false;  ///< It comes from a layer beneath the mod that was asked about.
    std::vector<GaitSpeed> rows;
    std::vector<StrafeSpeed> strafe;
    std::optional<double> injured;
    bool quadruped = false;
    std::vector<VehicleSpeed> vehicles;

    [[nodiscard]] bool on_foot() const { return !rows.empty() || !strafe.empty(); }
    [[nodiscard]] bool empty() const { return !on_foot() && vehicles.empty(); }
};

/// Which rows to show. An empty list lets all pass.
struct SpeedFilter {
    std::vector<std::string> methods;  ///< A `Method`, `strafe` or `vehicle`.
    std::vector<std::string> modes;    ///< A `Gait` or a `StrafeDirection`.
};

/// Adds every row that passes the filter, with the engine's own speed for those that are not written.
void add_speeds(UnitSpeeds& speeds, const FootUnit& unit, const SpeedFilter& filter);
void add_speeds(UnitSpeeds& speeds, const VehicleChassis& chassis, const SpeedFilter& filter);

std::string speeds_text(std::span<const UnitSpeeds> units, bool colour);
std::string speeds_json(std::span<const UnitSpeeds> units);
std::string speeds_csv(std::span<const UnitSpeeds> units);
std::string speeds_svg(std::span<const UnitSpeeds> units);

inline constexpr std::string_view assumed_scale_remark =
    "An assumed As is not known, and taken as 1. --base GAME finds a soldier's, and --scale gives any.\n";

/// Where an As is from, for people: the clip's name, `given` or `assumed`.
std::string source_text(const AnimationScale& scale);

}  // namespace extkit

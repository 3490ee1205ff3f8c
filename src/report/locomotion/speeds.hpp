#pragma once

// The speeds of units, as a table, JSON, CSV or a chart.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/load/speeds.hpp"

namespace extkit {

/// Which rows to show. An empty list lets all pass.
struct SpeedFilter {
    std::vector<std::string> methods;  ///< A `Method`, `strafe` or `vehicle`.
    std::vector<std::string> modes;    ///< A `Gait` or a `StrafeDirection`.
};

/// The units with only the rows that pass, and without those that have none left.
std::vector<UnitSpeeds> filter_speeds(std::span<const UnitSpeeds> units, const SpeedFilter& filter);

inline bool is_on_foot(const UnitSpeeds& unit) {
    return !unit.rows.empty() || !unit.strafe.empty();
}

/// Whether a row has one of the lowest layer to be shown beside it.
bool has_stock(const UnitSpeeds& unit);

std::string speeds_text(std::span<const UnitSpeeds> units, bool colour);
std::string speeds_json(std::span<const UnitSpeeds> units);
std::string speeds_csv(std::span<const UnitSpeeds> units);
std::string speeds_svg(std::span<const UnitSpeeds> units);

inline constexpr std::string_view assumed_scale_remark =
    "An assumed As is not known, and taken as 1. --base GAME finds a soldier's, and --scale gives any.\n";

/// Where an As is from, for people: the clip's name, `given` or `assumed`.
std::string source_text(const AnimationScale& scale);

}  // namespace extkit

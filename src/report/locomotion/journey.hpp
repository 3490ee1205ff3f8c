#pragma once

// One journey of one unit, as a table, JSON or a chart.

#include <optional>
#include <string>

#include "extkit/runtime/journey.hpp"

namespace extkit {

/// A view of what was asked and what came of it.
struct JourneyReport {
    const FootUnit& unit;
    const Situation& situation;
    const Journey& journey;
    std::optional<double> turn_degrees;
    std::optional<double> turn_time;
};

std::string journey_text(const JourneyReport& report, bool colour);
std::string journey_json(const JourneyReport& report);
std::string journey_svg(const JourneyReport& report);

/// Such as "300 m in 69.6 s, 15.52 km/h on average, with 20 kg".
std::string journey_summary(const JourneyReport& report);

}  // namespace extkit

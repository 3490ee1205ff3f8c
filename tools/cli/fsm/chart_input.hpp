#pragma once

// One input of `fsm run` for a statechart.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/runtime/machine.hpp"

namespace extkit::cli {

/// `hit`, `hit:damage=30,kind=fire`, `+10`, `hp=3,alive=true` or `can_see()=true`. Its views point into the input.
struct ChartInput {
    std::string error;  ///< If it is not empty, nothing else counts.
    std::optional<double> seconds;
    std::optional<std::string_view> event;
    std::vector<machine::NamedValue> values;   ///< The fields of the event, or else variables.
    std::vector<machine::NamedValue> answers;  ///< Of functions.
};

ChartInput parse_chart_input(std::string_view input, const machine::Chart& chart);

}  // namespace extkit::cli

#pragma once

#include <vector>

#include "extkit/load/machine.hpp"
#include "extkit/runtime/machine_chart.hpp"

namespace extkit {

struct ReadChart {
    machine::Chart chart;
    bool is_runnable = false;  ///< It was read completely, and it can run.
};

/// Every `{Machine ...}` at the top level, compiled. Reports all that keeps one from running.
std::vector<ReadChart> read_charts(Reader& reader);

/// The models of `read_charts`.
std::vector<machine::Machine> read_machines(Reader& reader);

}  // namespace extkit

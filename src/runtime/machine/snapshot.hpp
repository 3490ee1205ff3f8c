#pragma once

#include "extkit/runtime/restored.hpp"
#include "runtime/machine/interpreter.hpp"

namespace extkit::machine {

/// The active and the covered states, sorted.
std::vector<StateId> live_states(const Table& table, const Progress& progress);

Snapshot take_snapshot(const Table& table, const Progress& progress);

/// Fills `progress`, which must be new, from a snapshot that may come from an earlier edition of the chart, or from
/// anywhere at all. The table must have no problems.
Restored fit_snapshot(const Table& table, const Snapshot& snapshot, Progress& progress);

}  // namespace extkit::machine

#pragma once

#include "extkit/runtime/restored.hpp"
#include "runtime/machine/interpreter.hpp"

namespace extkit::machine {

/// The active and the covered states, sorted.
std::vector<StateId> live_states(const Table& table, const Progress& progress);

Snapshot take_snapshot(const Table& table, const Progress& progress);

/// Fills `progress`, which must be new, from a snapshot that may come from an earlier edition of the chart, or from
/// anywhere at all. The table must have no problems. `unstarted` gets the new `After`s whose delays are computed.
Restored fit_snapshot(const Table& table, const Snapshot& snapshot, Progress& progress, std::vector<EdgeId>& unstarted);

/// Starts an `After` of an active or a covered state in a run that has been restored.
void start_late(const Table& table, Progress& progress, EdgeId edge, Time delay);

}  // namespace extkit::machine

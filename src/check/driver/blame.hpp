#pragma once

#include <functional>
#include <span>

#include "check/driver/file_state.hpp"
#include "check/driver/finding_merger.hpp"
#include "check/driver/lower_layers.hpp"

namespace extkit {

/// A root reads files that the user did not ask about. This passes on the diagnostics that the targets are to blame
/// for: those in a target, those of a target that is a root, and those that a target leads to. One in a lower layer
/// counts only if it is not there without the top layer, or if it is there only because bases are combined.
void add_blamed_diagnostics(FindingMerger& merger, const CheckRun& run, std::span<FileState* const> targets,
                            std::span<FileState* const> roots,
                            const std::function<LowerLayers&(std::size_t count)>& lower_layers);

}  // namespace extkit

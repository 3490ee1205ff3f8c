#pragma once

#include <functional>
#include <memory>
#include <span>

#include "check/driver/file_state.hpp"
#include "check/driver/finding_merger.hpp"
#include "check/driver/lower_layers.hpp"

namespace extkit {

/// A root reads files that the user did not ask about, and this decides which diagnostics the targets are to blame for.
/// It serves for as long as the targets and the layers stay.
class Blame {
public:
    explicit Blame(std::span<FileState* const> targets);
    ~Blame();

    /// Passes on those in a target, those of a target that is a root, and those that a target leads to. One in a lower
    /// layer counts only if it is not there without the top layer, or if it is there only because bases are combined.
    void add_diagnostics(FindingMerger& merger, const CheckRun& run, std::span<FileState* const> roots,
                         const std::function<LowerLayers&(std::size_t count)>& lower_layers);

private:
    struct Known;

    std::unique_ptr<Known> known_;
};

}  // namespace extkit

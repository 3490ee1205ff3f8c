#pragma once

// All that a running scheduler holds, by name, so that a saved game outlives an edit of the file.
// `extkit/load/multitask_snapshot.hpp` turns it into text and back.

#include <memory>
#include <string_view>
#include <utility>

namespace extkit::multitask {

struct SavedWorld;  // Internal.

/// Immutable, and independent of the scheduler and the definition. Copies are cheap, and any thread may use them.
class Snapshot {
public:
    /// An empty one, which every scheduler refuses.
    Snapshot() = default;
    /// Internal.
    explicit Snapshot(std::shared_ptr<const SavedWorld> world) : world_(std::move(world)) {}

    /// The names to put in the `SchedulerOptions` of a scheduler that is to restore it.
    [[nodiscard]] std::string_view scene() const;
    [[nodiscard]] std::string_view scenario() const;

    /// Internal.
    [[nodiscard]] const SavedWorld& world() const;

private:
    std::shared_ptr<const SavedWorld> world_;
};

}  // namespace extkit::multitask

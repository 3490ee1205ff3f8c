#pragma once

// The values that win once the game has read all of a file and what it builds on.

#include <memory>
#include <vector>

#include "extkit/document/query.hpp"
#include "extkit/document/workspace.hpp"
#include "extkit/load/reader.hpp"

namespace extkit {

/// Runs queries through an item's `{from ...}`, a unit's `{extension ...}` and later blocks. Which block replaces which
/// is inferred; docs/editing.md has the rules. An object is for one thread at a time, and is not valid after its
/// workspace is reloaded.
class EffectiveValues {
public:
    explicit EffectiveValues(const Workspace& workspace);
    EffectiveValues(EffectiveValues&& other) noexcept;
    EffectiveValues& operator=(EffectiveValues&& other) noexcept;
    ~EffectiveValues();

    /// The matches that nothing replaces, with a warning for each file that could not be followed. `document` must be
    /// from the same workspace. A match is valid while it and this object live. The path of an inherited match is the
    /// one that it has in its own root.
    [[nodiscard]] Loaded<std::vector<QueryMatch>> find(const Document& document, const Query& query);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace extkit

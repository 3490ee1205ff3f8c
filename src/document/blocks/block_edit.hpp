#pragma once

// Inserting, replacing and removing whole blocks.

#include <cstdint>
#include <span>
#include <string_view>

#include "document/edit/planner.hpp"

namespace extkit::edit {

struct BlockEdit {
    enum class Kind : std::uint8_t { inside, before, after, replace, remove };

    Kind kind = Kind::inside;
    std::string_view text;  ///< UTF-8.
    bool shared = false;
};

/// Applies `edit` to each of the root's matches, and verifies under each flag that nothing else changes. The root node
/// as a match stands for the top level. Adds the changed blocks, and the reasons for a refusal, to `plan`.
std::vector<Patch> patches_for(const detail::Store& store, const EditedRoot& root, const BlockEdit& edit,
                               EditPlan& plan);

}  // namespace extkit::edit

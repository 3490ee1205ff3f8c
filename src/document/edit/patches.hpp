#pragma once

// The second step of an edit: which bytes of which files must change to produce the requested values.

#include <span>
#include <vector>

#include "document/edit/value_changes.hpp"
#include "syntax/syntax_tree.hpp"

namespace extkit::edit {

struct Patch {
    const ParsedFile* file = nullptr;
    std::string bytes;        ///< All of the file's new bytes.
    std::vector<Edit> edits;  ///< What makes them of the old ones.
};

/// One patch a file. Adds the changed values, and the reasons why some cannot be changed, to `plan`.
std::vector<Patch> patches_for(std::span<const ValueChange> requests, bool shared, EditPlan& plan);

}  // namespace extkit::edit

#pragma once

// The second step of an edit: which bytes of which files must change for the wishes to come true.

#include <optional>
#include <span>
#include <vector>

#include "document/edit/wishes.hpp"
#include "syntax/syntax_tree.hpp"

namespace extkit::edit {

struct Patch {
    const ParsedFile* file = nullptr;
    std::string bytes;  ///< All of the file's new bytes.
};

/// One patch a file. Adds the changed values, and the reasons why some cannot be changed, to `plan`.
std::vector<Patch> patches_for(std::span<const Wish> wishes, bool shared, EditPlan& plan);

/// Why `after` is not `before` with just the wishes granted, or nothing.
std::optional<Finding> find_side_effect(const Document& before, const Document& after, std::span<const Wish> wishes);

}  // namespace extkit::edit

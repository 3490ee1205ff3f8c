#pragma once

#include <span>
#include <vector>

#include "document/edit/planner.hpp"

namespace extkit::edit {

/// Expands the root with and without the patches, under each flag. Adds an error if they bring a reading error, or
/// change anything but what comes from the text that they add and remove, as a `define` in that text can.
void verify_block_edit(const detail::Store& store, const EditedRoot& root, std::span<const Patch> patches,
                       std::vector<Finding>& findings);

}  // namespace extkit::edit

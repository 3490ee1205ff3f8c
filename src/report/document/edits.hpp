#pragma once

// What `set` prints.

#include <span>
#include <string>

#include "extkit/document/edit.hpp"

namespace extkit {

/// A line a changed value.
std::string changes_text(const EditPlan& plan);

/// A line for each value that changes as a result, under a heading. Empty if there are none.
std::string effects_text(const EditPlan& plan);

/// A line for each of the first few files that the edit left alone, under a heading. Empty if there are none.
std::string unreached_text(std::span<const Unreached> unreached);

std::string edit_json(const EditPlan& plan, std::span<const Unreached> unreached, bool written);

}  // namespace extkit

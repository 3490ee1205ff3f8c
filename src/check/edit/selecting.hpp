#pragma once

// What a `Selection` stands for in the file as it is now.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "check/edit/history.hpp"
#include "document/edit/planner.hpp"

namespace extkit::edit {

/// Fills `root.matches`, or adds an error.
void select_by_query(EditedRoot& root, const std::string& text, std::vector<Finding>& findings);

/// The same for a node of any reading. For a value the match is its block, and its index there is returned.
std::optional<std::size_t> select_by_node(EditedRoot& root, Node node, const History& history,
                                          std::vector<Finding>& findings);

}  // namespace extkit::edit

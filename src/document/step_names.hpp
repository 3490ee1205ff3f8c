#pragma once

// Naming blocks in the language of queries.

#include <span>
#include <string>
#include <vector>

#include "extkit/document/document.hpp"

namespace extkit {

/// The word or string that distinguishes a block from others of its key, as in `{Chassis "foot" ...}`; else an empty
/// node.
Node name_value(Node block);

/// For each of a parent's blocks, in order, the step that finds it alone: `walk`, `chassis[foot]` or `forth#2`.
std::vector<std::string> step_names(std::span<const Node> blocks);

std::vector<Node> blocks_of(Node parent);

}  // namespace extkit

#pragma once

// The names by which files refer to items, entities and breeds.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ide/view.hpp"

namespace extkit::ide {

/// The name under the cursor as written, which may be one of several in a string or an argument.
std::string_view word_under_cursor(const View& view);

/// The files that the last of `nodes` names; tags can name many items. The other nodes are the blocks around it.
std::vector<const File*> files_named_by(View& view, std::span<const Node> nodes);

/// Whether a token holds `name` whole, in any letter case.
bool mentions_name(const SyntaxTree& syntax, std::uint32_t index, std::string_view name);

/// What the first value of the innermost block is chosen from: kinds of extender, path-finding profiles and the like.
std::vector<std::string> first_values_of(View& view, std::span<const Node> blocks);

}  // namespace extkit::ide

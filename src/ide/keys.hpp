#pragma once

// What the schema knows of a place in a document. `blocks` always runs from the top level inwards.

#include <span>
#include <string>
#include <vector>

#include "ide/view.hpp"
#include "schema/schema.hpp"

namespace extkit::ide {

struct KeyChoice {
    std::string name;
    std::string detail;       ///< Its values, or else their unit.
    std::string description;  ///< Markdown.
    bool is_quoted = false;   ///< As the commands of a mission are.
    std::string after;        ///< What parts it from a number before it, as in `"1.event"`.
};

/// The entry of the innermost block, or null.
const Shape* key_of(View& view, std::span<const Node> blocks);

/// Markdown on the meaning and unit of the innermost block. Empty if nothing is known.
std::string describe_key(View& view, std::span<const Node> blocks);

/// The keys that may stand in the innermost block, or at the top level if there is none.
std::vector<KeyChoice> keys_within(View& view, std::span<const Node> blocks, bool is_in_quotes);

}  // namespace extkit::ide

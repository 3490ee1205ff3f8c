#pragma once

// What the schema and the index allow as a value. `blocks` runs from the top level inwards.

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "ide/view.hpp"
#include "schema/shape.hpp"

namespace extkit::ide {

struct ValueChoice {
    std::string text;
    std::string kind;      ///< Of name; empty for a fixed word.
    bool is_bare = false;  ///< It is usually written without quotes.
};

/// For value number `column` of the innermost block.
std::vector<ValueChoice> values_at(View& view, std::span<const Node> blocks, std::size_t column, bool is_in_quotes);

/// The names that a binding can take in the view's root. `qualifier` is the key of its block.
std::vector<ValueChoice> names_for(View& view, const Binding& binding, std::string_view qualifier = {});

}  // namespace extkit::ide

#pragma once

#include "base/json_writer.hpp"
#include "extkit/document/document.hpp"

namespace extkit {

/// Writes the items of a block as an array. A number is a number, a string a string, a word `{"word": "x"}`, and a
/// block `{"key": "x", "items": [...]}`, with `"disabled": true` if it is.
void write_items(JsonWriter& json, Node block);

}  // namespace extkit

#pragma once

// The values of a block, and places, as `get`, `set` and `diff` print them.

#include <string>

#include "base/json_writer.hpp"
#include "extkit/document/document.hpp"

namespace extkit {

/// A value as a file would spell it, in UTF-8.
std::string value_text(Node value);

/// `5.25 1.8 400`
std::string values_text(Node block);

/// `file:line`
std::string place_text(const Location& location);

/// `[5.25, "a"]`. Words and strings are both strings.
void write_values(JsonWriter& json, Node block);

/// The fields `file`, `line` and `column` of an open object.
void write_place(JsonWriter& json, const Location& location);

}  // namespace extkit

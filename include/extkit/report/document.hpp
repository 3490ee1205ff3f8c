#pragma once

// An expanded document as UTF-8 text with braces. Nothing here fails, and any thread may call it.

#include <string>

#include "extkit/document/document.hpp"

namespace extkit {

/// A node and all that it holds on one line, with one space between tokens. The root is its items without braces.
[[nodiscard]] std::string to_line(Node node);

/// The same for people: a block that holds blocks gets a line for each, indented by tabs. It ends with a line end.
[[nodiscard]] std::string to_text(Node node);

}  // namespace extkit

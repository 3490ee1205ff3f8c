#pragma once

#include <string>

#include "extkit/source/finding.hpp"

namespace extkit {

/// A finding as a compiler prints it: place, message, the source line with a caret, notes and help. It is UTF-8, ends
/// with a line end, and holds no control character from the user's files. `colour` adds terminal escape codes.
[[nodiscard]] std::string to_text(const Finding& finding, bool colour = false);

/// The same on one line: `file:line:column: severity: message [rule]`. Any thread may call either.
[[nodiscard]] std::string to_line(const Finding& finding, bool colour = false);

}  // namespace extkit

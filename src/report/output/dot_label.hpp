#pragma once

#include <string>
#include <string_view>

namespace extkit {

/// Users' text for a label of a diagram: printable, and cut short when long.
std::string label_text(std::string_view text);

/// The same for the inside of a quoted label in DOT, where Graphviz would also expand `&name;`.
std::string dot_label(std::string_view text);

}  // namespace extkit

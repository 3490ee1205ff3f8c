#pragma once

// The answer to a search of the stance graph: the route, or what blocks it.

#include <string>

#include "extkit/document/document.hpp"
#include "extkit/runtime/stance_graph.hpp"

namespace extkit::stance {

/// `document` is the one that the graph was loaded from. The errand's ids must be in range.
std::string route_text(const Graph& graph, const Errand& errand, const Document& document, bool colour);
std::string route_json(const Graph& graph, const Errand& errand, const Document& document);

}  // namespace extkit::stance

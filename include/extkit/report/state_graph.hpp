#pragma once

// Statecharts and stance graphs as pictures, data and C++ enums, in which names stay text. Any thread may call these.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "extkit/runtime/machine_chart.hpp"
#include "extkit/runtime/stance_graph.hpp"

namespace extkit {

enum class GraphFormat : std::uint8_t {
    dot,      ///< For Graphviz.
    mermaid,  ///< A `stateDiagram-v2`.
    json,
    cpp,  ///< A header whose enums have the runtime's ids. It always has every state.
};

[[nodiscard]] std::string_view to_string(GraphFormat format);

struct GraphOptions {
    GraphFormat format = GraphFormat::dot;
    std::optional<std::uint32_t> around;  ///< Only this state, and those within `depth` edges of it either way.
    std::size_t depth = 1;
    std::optional<stance::SubsetId> subset;  ///< For a stance graph: marks the states that it disables.
};

/// Each gives UTF-8 text, which is empty if the chart or graph is not `ok` or an option names an id that it lacks.
[[nodiscard]] std::string write_graph(const machine::Chart& chart, const GraphOptions& options = {});
[[nodiscard]] std::string write_graph(const stance::Graph& graph, const GraphOptions& options = {});

}  // namespace extkit

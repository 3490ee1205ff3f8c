#pragma once

// The checks of one stance graph that was read whole.

#include <string>
#include <vector>

#include "base/text.hpp"
#include "diagnostics/rules/stances.hpp"
#include "extkit/load/reader.hpp"
#include "extkit/runtime/stance_graph.hpp"

namespace extkit::stance {

/// A state that has the tags of a `fromTagged`, but got one too late to have its edge.
struct LateTag {
    StateId state = 0;
    const Reference* tag = nullptr;
    const FromTagged* group = nullptr;
};

/// What the checks share.
struct Review {
    Reader& reader;
    const Graph& graph;
    const Fsm& model;
    std::vector<LateTag> late;   ///< Sorted by state.
    std::vector<bool> reported;  ///< By `StateId`: its edges have been reported already.

    [[nodiscard]] Node node(Origin origin) const { return reader.document().node(origin); }
    [[nodiscard]] std::string named(StateId state) const { return code(model.states[state].name); }
};

/// What the game checks on loading: undeclared and unreachable states, exits, and edges to dying states.
void check_edges(Review& review);
/// Requests, tags, conditions, subsets and switches that match nothing.
void check_names(Review& review);

/// Runs them all.
/// Gives the names of the checks that were cut short.
std::vector<std::string_view> review_graph(Reader& reader, const Graph& graph);

}  // namespace extkit::stance

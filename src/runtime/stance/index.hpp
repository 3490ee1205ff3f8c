#pragma once

// A stance graph with its names looked up.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "extkit/runtime/stance_graph.hpp"
#include "model/ticked.hpp"

namespace extkit::stance {

inline constexpr std::uint32_t no_id = 0xFFFF'FFFF;

/// Keyed by names in lower case.
template <typename Value>
using ByName = std::unordered_map<std::string, Value>;

std::string folded(std::string_view name);

template <typename Value>
const Value* look_up(const ByName<Value>& map, std::string_view name) {
    const auto found = map.find(folded(name));
    return found == map.end() ? nullptr : &found->second;
}

struct Vertex {
    std::vector<StateId> neighbours;
    std::vector<RequestId> serves;  ///< Sorted.
    std::vector<RequestId> admits;  ///< The declared ones among its conditions, sorted.
    bool conditioned = false;
    bool transit_loops = false;  ///< Following `transit` from here never ends.
    StateId transit = no_id;
};

struct Index {
    Fsm model;
    std::string problem;

    std::vector<Vertex> vertices;  ///< Empty if there is a problem.
    ByName<StateId> states;
    ByName<RequestId> requests;
    ByName<SubsetId> subsets;
    ByName<std::vector<StateId>> tagged;
    ByName<std::vector<Graph::Pair>> switches;

    [[nodiscard]] bool serves(StateId state, RequestId request) const;
    /// Whether its conditions let a route for `request` in.
    [[nodiscard]] bool admits(StateId state, RequestId request) const;
    [[nodiscard]] bool fits(const Errand& errand) const;
    /// By `StateId`, the rule of the subset that decides whether it is enabled, or null.
    [[nodiscard]] std::vector<const Subset::Rule*> deciding_rules(std::optional<SubsetId> subset) const;
};

const Index& index_of(const Graph& graph);

/// Fills `Index::switches`, or sets the problem.
void pair_switches(Index& index);

/// The game's search, with buffers that are reused from one search to the next.
class Search {
public:
    /// Whether there is a route. If so, `route` holds it.
    bool find(const Index& index, StateId from, RequestId request, const std::vector<bool>& enabled,
              std::vector<StateId>& route);

private:
    std::vector<StateId> came_from_;
    std::vector<StateId> queue_;
};

}  // namespace extkit::stance

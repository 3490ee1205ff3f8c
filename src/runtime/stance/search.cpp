// Routes, and why there is none.

#include <algorithm>
#include <array>
#include <functional>
#include <queue>
#include <utility>

#include "runtime/stance/index.hpp"

namespace extkit::stance {
namespace {

void retrace(const std::vector<StateId>& came_from, StateId from, StateId to, std::vector<StateId>& path) {
    path.clear();
    for (StateId state = to; state != from; state = came_from[state]) path.push_back(state);
    std::reverse(path.begin(), path.end());
}

/// The path to a goal past the fewest conditions, then in the fewest steps, then past the fewest disabled states.
std::vector<StateId> least_barred_way(const Index& index, const Errand& errand, const std::vector<bool>& enabled) {
    using Cost = std::array<std::uint32_t, 3>;
    using Visit = std::pair<Cost, StateId>;
    std::priority_queue<Visit, std::vector<Visit>, std::greater<>> frontier;
    std::vector<StateId> came_from(index.vertices.size(), no_id);
    std::vector<StateId> way;
    came_from[errand.from] = errand.from;
    frontier.push({{}, errand.from});
    while (!frontier.empty()) {
        const auto [cost, state] = frontier.top();
        frontier.pop();
        if (index.serves(state, errand.request)) {
            retrace(came_from, errand.from, state, way);
            break;
        }
        // The cost lies in the state entered, not in the edge, so the first way to reach a state is its cheapest.
        for (const StateId next : index.vertices[state].neighbours) {
            if (came_from[next] != no_id) continue;
            came_from[next] = state;
            const Cost more{cost[0] + (index.admits(next, errand.request) ? 0 : 1), cost[1] + 1,
                            cost[2] + (enabled[next] ? 0 : 1)};
            frontier.emplace(more, next);
        }
    }
    return way;
}

}  // namespace

std::string_view to_string(Blockage::Kind kind) {
    constexpr std::string_view names[] = {"no_goal", "no_path", "barred"};
    return names[static_cast<std::size_t>(kind)];
}

bool Search::find(const Index& index, StateId from, RequestId request, const std::vector<bool>& enabled,
                  std::vector<StateId>& route) {
    came_from_.assign(index.vertices.size(), no_id);
    came_from_[from] = from;
    queue_.assign(1, from);
    for (std::size_t head = 0; head < queue_.size(); ++head) {
        const StateId state = queue_[head];
        if (index.serves(state, request)) {
            retrace(came_from_, from, state, route);
            return true;
        }
        const auto& neighbours = index.vertices[state].neighbours;
        for (auto next = neighbours.rbegin(); next != neighbours.rend(); ++next) {
            if (came_from_[*next] != no_id || !enabled[*next] || !index.admits(*next, request)) continue;
            came_from_[*next] = state;
            queue_.push_back(*next);
        }
    }
    return false;
}

std::optional<Route> Graph::route(const Errand& errand) const {
    Route route;
    if (!index_->fits(errand)) return std::nullopt;
    if (!Search().find(*index_, errand.from, errand.request, enabled(errand.subset), route.states)) return std::nullopt;
    const StateId goal = route.states.empty() ? errand.from : route.states.back();
    std::vector<bool> seen(index_->vertices.size());
    seen[goal] = true;
    for (auto next = transit(goal); next && !seen[*next]; next = transit(*next)) {
        seen[*next] = true;
        route.then.push_back(*next);
    }
    return route;
}

std::optional<Blockage> Graph::blockage(const Errand& errand) const {
    if (!index_->fits(errand) || route(errand)) return std::nullopt;
    if (tagged(model().requests[errand.request].name).empty()) return Blockage{.kind = Blockage::Kind::no_goal};
    Blockage blockage{.way = least_barred_way(*index_, errand, enabled(errand.subset))};
    blockage.kind = blockage.way.empty() ? Blockage::Kind::no_path : Blockage::Kind::barred;
    const auto rules = index_->deciding_rules(errand.subset);
    for (const StateId state : blockage.way) {
        if (const Subset::Rule* rule = rules[state]; rule != nullptr && !rule->enable) {
            blockage.barriers.push_back({state, rule->tag.name, rule->tag.origin});
        }
        if (!index_->admits(state, errand.request)) {
            blockage.barriers.push_back({state, {}, model().states[state].conditions[0].origin});
        }
    }
    return blockage;
}

}  // namespace extkit::stance

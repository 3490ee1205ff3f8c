#include "runtime/multitask/postures.hpp"

#include <queue>

namespace extkit::multitask {

PostureChains::PostureChains(const Program& program, Index from, const std::vector<bool>& allowed)
    : links_(program.postures().size()) {
    constexpr double cost_of_a_change = 1e-9;
    using Entry = std::pair<double, Index>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto offer = [&](Index before, PostureEdge change) {
        const double cost = links_[before].cost + change.duration + cost_of_a_change;
        if (cost >= links_[change.to].cost || (!allowed.empty() && !allowed[change.to])) return;
        links_[change.to] = {cost, before, change.duration};
        open.emplace(cost, change.to);
    };

    links_[from].cost = 0;
    if (!program.playbook.postures) {
        for (Index to = 0; to < links_.size(); ++to) offer(from, {to, 0});
        return;
    }
    for (open.emplace(0, from); !open.empty();) {
        const Entry nearest = open.top();
        open.pop();
        if (nearest.first > links_[nearest.second].cost) continue;
        for (const PostureEdge change : program.posture_edges[nearest.second]) offer(nearest.second, change);
    }
}

void PostureChains::append(Index to, std::vector<PostureEdge>& changes) const {
    const auto first = static_cast<std::ptrdiff_t>(changes.size());
    for (; links_[to].previous != none; to = links_[to].previous) changes.push_back({to, links_[to].duration});
    std::reverse(changes.begin() + first, changes.end());
}

}  // namespace extkit::multitask

#pragma once

// The cheapest chains of changes from one posture to the others.

#include <vector>

#include "model/plane.hpp"
#include "runtime/multitask/program.hpp"

namespace extkit::multitask {

class PostureChains {
public:
    /// The chains pass only through the postures marked in `allowed`, or through any if it is empty.
    PostureChains(const Program& program, Index from, const std::vector<bool>& allowed);

    /// Infinite if there is no chain. Of two that take equally long, the one with fewer changes costs a little less.
    [[nodiscard]] double cost(Index to) const { return links_[to].cost; }
    /// Appends the changes that lead there.
    void append(Index to, std::vector<PostureEdge>& changes) const;

private:
    struct Link {
        double cost = endless;
        Index previous = none;
        double duration = 0;
    };

    std::vector<Link> links_;
};

}  // namespace extkit::multitask

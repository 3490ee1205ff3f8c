#pragma once

// Of the states that satisfy a query, the one that an actor gets to by the shortest walk, and then the quickest changes
// of posture.

#include <map>
#include <optional>
#include <vector>

#include "runtime/multitask/planner/host_routes.hpp"
#include "runtime/multitask/postures.hpp"
#include "runtime/multitask/search.hpp"

namespace extkit::multitask {

struct Stance {
    Index posture = standing;
    std::vector<bool> allowed;  ///< The postures that the actor's imposed parts leave it. Empty means all.
    Grip grip;
};

struct Plan {
    std::vector<PostureEdge> rise;  ///< To stand up for the walk.
    Walk walk;
    std::vector<PostureEdge> settle;  ///< After the walk.
    double posture_cost = 0;
    double heading = 0;
    Index slot = none;
    std::vector<Binding> bindings;
    std::vector<Binding> places;
    std::vector<Binding> carried;
    std::vector<Index> at_hand;  ///< Those of the carried things that need no fetching.
    Grip grip;
    /// Whether the walk only leads to a thing to pick up. The actor plans again there.
    bool fetches = false;
    Point goal;           ///< Where the constraints hold.
    double distance = 0;  ///< To there; after a fetch, as the crow flies.

    [[nodiscard]] bool walks() const { return walk.path.size() > 1; }
    [[nodiscard]] bool moves() const { return walks() || !settle.empty(); }
    [[nodiscard]] std::vector<Binding> bindings_of(Index owner) const;
};

/// Why there is no plan. If a search meets several, the one that is listed last here is returned.
enum class Obstacle : std::uint8_t { constraints, posture, cannot_stand, walls, limit };

class Planner final : private Judge {
public:
    /// Walks come from `router` whenever it is not empty.
    Planner(Search& search, const Router& router);

    /// The query must have an actor. Past the search limit, it is the best plan found until then.
    [[nodiscard]] std::optional<Plan> best(const Query& query, const Stance& stance);
    [[nodiscard]] bool possible(const Query& query, const Stance& stance);
    /// Call it before each decision, so that no plan rests on walls that are gone, or on what a snapshot lacks.
    void forget_routes() { routes_.forget(); }
    /// How far the actor can get, if the last query showed that it is shut in. Otherwise infinite.
    [[nodiscard]] double range() const { return routes_.range(); }
    /// Of the last query, if it had no plan.
    [[nodiscard]] Obstacle obstacle() const { return obstacle_; }

private:
    void run(const Query& query, const Stance& stance, bool any_will_do);
    bool satisfied() override;
    [[nodiscard]] double longest_walk() const override;
    bool can_fetch(Index thing) override;

    [[nodiscard]] double distance_to_beat() const;
    /// Where the region is left out, the walk leads to `goal`.
    std::optional<Walk> find_walk(Region* region, Point goal);
    const std::optional<Walk>& fetch_of(Index thing);
    /// The walk to the nearest of the search's things that is not at hand, or null. It adds those that are.
    const Walk* first_fetch(std::vector<Index>& at_hand);
    const PostureChains& chains_from(Index posture);
    /// Appends the cheapest changes to a posture that the search allows, and gives their cost.
    double change_posture(Index from, std::vector<PostureEdge>& changes);
    bool blocked_by(Obstacle obstacle);

    Search& search_;
    const Router& router_;
    Routes routes_;
    Region within_reach_;
    std::map<Index, std::optional<Walk>> fetches_;  ///< To each portable thing that this query has asked about.
    Index self_ = none;
    const Thing* actor_ = nullptr;
    const Stance* stance_ = nullptr;
    bool any_will_do_ = false;
    std::optional<PostureChains> from_current_;
    std::optional<PostureChains> from_standing_;
    std::optional<Plan> best_;
    Obstacle obstacle_ = Obstacle::constraints;
};

}  // namespace extkit::multitask

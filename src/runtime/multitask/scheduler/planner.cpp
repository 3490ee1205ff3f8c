#include "runtime/multitask/scheduler/planner.hpp"

namespace extkit::multitask {

namespace {

/// Walks that differ by less than this are equally long.
constexpr double same_length = 1e-9;

bool is_better(const Plan& plan, const Plan& other) {
    if (std::abs(plan.walk.length - other.walk.length) > same_length) return plan.walk.length < other.walk.length;
    return plan.posture_cost < other.posture_cost;
}

}  // namespace

std::vector<Binding> Plan::bindings_of(Index owner) const {
    std::vector<Binding> own = bindings;
    std::erase_if(own, [owner](const Binding& binding) { return binding.owner != owner; });
    return own;
}

Planner::Planner(Search& search) : search_(search), routes_(search.stage().scene()) {}

std::optional<Plan> Planner::best(const Query& query, const Stance& stance) {
    run(query, stance, false);
    return std::move(best_);
}

bool Planner::possible(const Query& query, const Stance& stance) {
    run(query, stance, true);
    return best_.has_value();
}

void Planner::run(const Query& query, const Stance& stance, bool any_will_do) {
    actor_ = &search_.stage().things[query.actor];
    stance_ = &stance;
    any_will_do_ = any_will_do;
    from_current_.reset();
    from_standing_.reset();
    best_.reset();
    obstacle_ = Obstacle::constraints;
    routes_.start_at(actor_->position);
    if (search_.run(query, this) == Verdict::undecided) obstacle_ = Obstacle::limit;
}

double Planner::longest_walk() const {
    return best_ ? best_->walk.length + same_length : endless;
}

const PostureChains& Planner::chains_from(Index posture) {
    std::optional<PostureChains>& chains = posture == standing ? from_standing_ : from_current_;
    return chains ? *chains : chains.emplace(search_.program(), posture, stance_->allowed);
}

double Planner::change_posture(Index from, std::vector<PostureEdge>& changes) {
    const ChannelTable& postures = search_.program().channel(aspect::posture);
    if (search_.allows(postures, from)) return 0;
    const PostureChains& chains = chains_from(from);
    search_.budget().spend(postures.values.size());
    Index cheapest = none;
    double cost = endless;
    for (Index posture = 0; posture < postures.values.size(); ++posture) {
        if (!search_.allows(postures, posture) || chains.cost(posture) >= cost) continue;
        cheapest = posture;
        cost = chains.cost(posture);
    }
    if (cheapest != none) chains.append(cheapest, changes);
    return cost;
}

bool Planner::blocked_by(Obstacle obstacle) {
    obstacle_ = std::max(obstacle_, obstacle);
    return false;
}

bool Planner::satisfied() {
    const std::optional<Point> pin = search_.pin();
    std::optional<Walk> walk = pin ? routes_.walk_to(*pin, longest_walk())
                                   : routes_.walk_into(search_.region(), longest_walk(), search_.budget());
    if (!walk) return blocked_by(Obstacle::walls);

    Plan plan{.walk = std::move(*walk)};
    Index posture = stance_->posture;
    if (plan.walks() && posture != standing) {
        plan.posture_cost = chains_from(posture).cost(standing);
        if (plan.posture_cost == endless) return blocked_by(Obstacle::cannot_stand);
        chains_from(posture).append(standing, plan.rise);
        posture = standing;
    }
    plan.posture_cost += change_posture(posture, plan.settle);
    if (plan.posture_cost == endless) return blocked_by(Obstacle::posture);
    if (best_ && !is_better(plan, *best_)) return false;

    const std::vector<Point>& path = plan.walk.path;
    const double heading =
        plan.walks() ? normal_heading(heading_of(path.back() - path[path.size() - 2])) : actor_->heading;
    plan.heading = search_.region().heading_at(pin.value_or(path.back()), heading).value_or(heading);
    plan.slot = search_.slot();
    if (!any_will_do_) {
        plan.bindings = search_.bindings();
        plan.places = search_.places();
    }
    const bool unbeatable = !plan.moves();
    best_ = std::move(plan);
    return any_will_do_ || unbeatable;
}

}  // namespace extkit::multitask

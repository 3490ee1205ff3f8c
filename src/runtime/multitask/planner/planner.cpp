#include "runtime/multitask/planner/planner.hpp"

namespace extkit::multitask {

namespace {

/// Walks that differ by less than this are equally long.
constexpr double same_length = 1e-9;

bool is_better(const Plan& plan, const Plan& other) {
    if (std::abs(plan.distance - other.distance) > same_length) return plan.distance < other.distance;
    return plan.posture_cost < other.posture_cost;
}

}  // namespace

std::vector<Binding> Plan::bindings_of(Index owner) const {
    std::vector<Binding> own = bindings;
    std::erase_if(own, [owner](const Binding& binding) { return binding.owner != owner; });
    return own;
}

Planner::Planner(Search& search, const Router& router)
    : search_(search),
      router_(router),
      routes_(search.stage().walls, search.stage().scene().floor),
      within_reach_(search.stage().scene().floor) {}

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
    self_ = query.actor;
    stance_ = &stance;
    any_will_do_ = any_will_do;
    from_current_.reset();
    from_standing_.reset();
    best_.reset();
    fetches_.clear();
    obstacle_ = Obstacle::constraints;
    routes_.start_at(actor_->position);
    if (search_.run(query, this) == Verdict::undecided) obstacle_ = Obstacle::limit;
}

double Planner::distance_to_beat() const {
    return best_ ? best_->distance + same_length : endless;
}

double Planner::longest_walk() const {
    return std::min(distance_to_beat(), routes_.range());
}

std::optional<Walk> Planner::find_walk(Region* region, Point goal) {
    const auto along = [&](auto&& routes) {
        return region ? routes.walk_into(*region, distance_to_beat(), search_.budget())
                      : routes.walk_to(goal, distance_to_beat(), search_.budget());
    };
    return router_ ? along(HostRoutes{router_, actor_->name, actor_->position}) : along(routes_);
}

const std::optional<Walk>& Planner::fetch_of(Index thing) {
    const auto [known, is_new] = fetches_.try_emplace(thing);
    if (!is_new) return known->second;
    const Thing& item = search_.stage().things[thing];
    if (item.in_hand && item.carrier == self_) return known->second = Walk{{actor_->position}};
    within_reach_.rewind({});
    within_reach_.add_shape(Disc{item.position, arm_length});
    within_reach_.add_shape(Visible{item.position, &search_.stage().walls});
    return known->second = find_walk(&within_reach_, {});
}

bool Planner::can_fetch(Index thing) {
    return fetch_of(thing) || blocked_by(Obstacle::walls);
}

const Walk* Planner::first_fetch(std::vector<Index>& at_hand) {
    const Walk* nearest = nullptr;
    for (const Binding& wanted : search_.carried()) {
        const Walk& walk = *fetch_of(wanted.thing);
        if (walk.path.size() == 1) {
            at_hand.push_back(wanted.thing);
        } else if (!nearest || walk.length < nearest->length) {
            nearest = &walk;
        }
    }
    return nearest;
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
    Plan plan;
    const Walk* fetch = first_fetch(plan.at_hand);
    if (fetch && pin && fetch->length + distance(fetch->path.back(), *pin) > distance_to_beat()) return false;
    std::optional<Walk> walk = find_walk(pin ? nullptr : &search_.region(), pin.value_or(Point{}));
    if (!walk) return blocked_by(Obstacle::walls);

    plan.goal = walk->path.back();
    plan.distance = walk->length;
    plan.walk = std::move(*walk);
    if (fetch) {
        // If the parts hold where it picks the thing up, the actor stays there.
        if (!pin && search_.region().contains(fetch->path.back())) plan.goal = fetch->path.back();
        plan.distance = fetch->length + distance(fetch->path.back(), plan.goal);
        plan.walk = *fetch;
        plan.fetches = true;
    }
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
    plan.heading =
        plan.fetches ? heading : search_.region().heading_at(pin.value_or(path.back()), heading).value_or(heading);
    if (plan.fetches) plan.settle.clear();
    plan.slot = search_.slot();
    if (!any_will_do_) {
        plan.bindings = search_.bindings();
        plan.places = search_.places();
        plan.carried = search_.carried();
        plan.grip = search_.hands().example(stance_->grip);
    }
    const bool unbeatable = !plan.moves();
    best_ = std::move(plan);
    return any_will_do_ || unbeatable;
}

}  // namespace extkit::multitask

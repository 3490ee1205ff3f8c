#include "runtime/stance/service.hpp"

#include <algorithm>
#include <utility>

namespace extkit::stance {

Service::Service(Graph graph) : index_(&index_of(graph)), graph_(std::move(graph)) {
    if (error().empty()) assume({.state = index_->model.start.value_or(0), .subset = graph_.subset("default")});
}

const std::string& Service::error() const {
    static const std::string no_start = "the graph has no start state";
    return graph_.ok() && !index_->model.start ? no_start : graph_.error();
}

void Service::assume(Situation situation) {
    if (enabled_.empty() || situation.subset != now_.subset) enabled_ = graph_.enabled(situation.subset);
    now_ = std::move(situation);
    std::stable_sort(now_.claims.begin(), now_.claims.end(), [&](const Claim& a, const Claim& b) {
        return request_of(a.request).priority > request_of(b.request).priority;
    });
}

void Service::raise(RequestId request) {
    auto& claims = now_.claims;
    const auto known = std::find_if(claims.begin(), claims.end(), [&](const Claim& c) { return c.request == request; });
    if (known != claims.end()) {
        known->age = 0;
        known->pending |= now_.serving != request && !index_->serves(now_.state, request);
        return;
    }
    const auto place = std::partition_point(claims.begin(), claims.end(), [&](const Claim& claim) {
        return request_of(claim.request).priority >= request_of(request).priority;
    });
    claims.insert(place, {.request = request});
}

void Service::withdraw(RequestId request) {
    std::erase_if(now_.claims, [&](const Claim& claim) { return claim.request == request; });
}

void Service::update(bool state_ended) {
    ++now_.updates;
    age();
    step(state_ended, true);
}

void Service::settle() {
    // Each step takes a state off a queue or a chain of transits that ends, or uses up a pending request.
    while (step(true, false)) {
    }
}

/// A request with a duration of n is there for the update after it was raised, and for n more.
void Service::age() {
    std::vector<RequestId> lapsed;
    for (Claim& claim : now_.claims) {
        const auto& duration = request_of(claim.request).duration;
        if (duration && claim.age++ > *duration) lapsed.push_back(claim.request);
    }
    for (const RequestId request : lapsed) withdraw(request);
    for (const RequestId request : lapsed) {
        trace(Trace::Kind::lapse, request_of(request).name);
        if (const auto exit = graph_.request(request_of(request).exit.name)) {
            trace(Trace::Kind::raise, request_of(*exit).name);
            raise(*exit);
        }
    }
}

/// Whether anything happened.
bool Service::step(bool state_ended, bool follow_loops) {
    const Vertex& vertex = index_->vertices[now_.state];
    // Requests wait for the end of a chain of transits, unless it has none.
    const bool at_rest = state_ended && now_.queue.empty() && (vertex.transit == no_id || vertex.transit_loops);
    if (at_rest) now_.serving.reset();
    if (serve(at_rest)) return true;
    if (!state_ended || (at_rest && (vertex.transit == no_id || !follow_loops))) return false;
    go_on();
    return true;
}

bool Service::serve(bool at_rest) {
    for (Claim& claim : now_.claims) {
        if (!claim.pending || !try_claim(claim, at_rest)) continue;
        if (!claim.pending && !claim.held) withdraw(claim.request);
        return true;
    }
    return false;
}

bool Service::try_claim(Claim& claim, bool at_rest) {
    if (apply_switch(claim)) return true;
    const bool interrupts = !at_rest && may_interrupt(request_of(claim.request));
    if (!at_rest && !interrupts) return false;
    if (!search_.find(*index_, now_.state, claim.request, enabled_, route_)) return false;
    if (is_blocked(claim.request, route_)) return false;
    accept(claim, interrupts ? Trace::Kind::interrupt : Trace::Kind::serve);
    now_.serving = claim.request;
    now_.queue = route_;
    if (!now_.queue.empty()) go_on();
    return true;
}

/// A switch does not wait for the current state to end: a soldier who is reloading walks off, still reloading.
bool Service::apply_switch(Claim& claim) {
    const Request& request = request_of(claim.request);
    if (claim.switched || request.through.name.empty()) return false;
    const auto pairs = graph_.pairs(request.through.name);
    const auto mapped = [&](StateId state) {
        for (const Graph::Pair& pair : pairs) {
            const StateId other = request.forwards ? pair.to : pair.from;
            if ((request.forwards ? pair.from : pair.to) == state && enabled_[other]) return other;
        }
        return state;
    };
    const StateId state = mapped(now_.state);
    if (state == now_.state || is_blocked(claim.request, {&state, 1})) return false;

    claim.switched = true;
    if (index_->serves(state, claim.request)) accept(claim, Trace::Kind::serve);
    now_.state = state;
    std::transform(now_.queue.begin(), now_.queue.end(), now_.queue.begin(), mapped);
    trace(Trace::Kind::map, graph_.name(state));
    return true;
}

bool Service::may_interrupt(const Request& request) const {
    const auto outranks = [&](RequestId id) {
        return request_of(id).interrupt && request_of(id).priority >= request.priority;
    };
    return request.interrupt && !(now_.serving && outranks(*now_.serving));
}

/// Whether the route leaves the tag of a held request that has at least this one's priority.
bool Service::is_blocked(RequestId request, std::span<const StateId> route) const {
    return std::any_of(now_.claims.begin(), now_.claims.end(), [&](const Claim& other) {
        const auto keeps_tag = [&](StateId state) { return index_->serves(state, other.request); };
        return other.held && other.request != request &&
               request_of(other.request).priority >= request_of(request).priority && keeps_tag(now_.state) &&
               !std::all_of(route.begin(), route.end(), keeps_tag);
    });
}

void Service::accept(Claim& claim, Trace::Kind how) {
    claim.pending = false;
    claim.switched = false;
    claim.held = request_of(claim.request).duration.has_value();
    trace(how, request_of(claim.request).name);
}

void Service::go_on() {
    if (now_.queue.empty()) return move_to(index_->vertices[now_.state].transit);
    const StateId next = now_.queue.front();
    now_.queue.erase(now_.queue.begin());
    move_to(next);
}

void Service::move_to(StateId state) {
    trace(Trace::Kind::exit, graph_.name(now_.state));
    now_.state = state;
    trace(Trace::Kind::enter, graph_.name(state));
}

}  // namespace extkit::stance

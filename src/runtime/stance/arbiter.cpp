#include <algorithm>
#include <utility>

#include "runtime/stance/service.hpp"

namespace extkit::stance {
namespace {

std::vector<RequestId> requests_that_are(const Situation& situation, bool Claim::*flag) {
    std::vector<RequestId> requests;
    for (const Claim& claim : situation.claims) {
        if (claim.*flag) requests.push_back(claim.request);
    }
    return requests;
}

std::string gone(std::string_view noun, std::string_view name) {
    return "the " + std::string(noun) + " " + ticked(name) + " no longer exists";
}

std::string fit_requests(const Graph& graph, const Snapshot& snapshot, Situation& situation) {
    constexpr std::int64_t oldest = std::int64_t{1} << 62;
    if (snapshot.updates < 0 || snapshot.updates > oldest) return "its count of updates is out of range";
    situation.serving = graph.request(snapshot.serving);
    if (!snapshot.serving.empty() && !situation.serving) return gone("request", snapshot.serving);
    std::vector<bool> seen(graph.model().requests.size());
    for (const Snapshot::Request& saved : snapshot.requests) {
        const auto request = graph.request(saved.name);
        if (!request) return gone("request", saved.name);
        if (seen[*request]) return "it lists the request " + ticked(saved.name) + " twice";
        if (saved.age < 0 || saved.age > oldest) return "the age of " + ticked(saved.name) + " is out of range";
        seen[*request] = true;
        const bool held = saved.held && graph.model().requests[*request].duration;
        if (held || saved.pending)
            situation.claims.push_back({*request, saved.pending, held, saved.switched, saved.age});
    }
    return {};
}

std::string fit_snapshot(const Graph& graph, const Snapshot& snapshot, Situation& situation) {
    if (folded(snapshot.type) != folded(graph.model().type)) {
        return "it is of the graph " + ticked(snapshot.type) + ", not " + ticked(graph.model().type);
    }
    const auto state = graph.state(snapshot.state);
    if (!state) return gone("state", snapshot.state);
    situation = {.state = *state, .subset = graph.subset(snapshot.subset), .updates = snapshot.updates};
    if (!snapshot.subset.empty() && !situation.subset) return gone("subset", snapshot.subset);
    if (snapshot.queue.size() > graph.model().states.size()) return "its route is longer than the graph";
    for (const std::string& name : snapshot.queue) {
        const auto queued = graph.state(name);
        if (!queued) return gone("state", name);
        situation.queue.push_back(*queued);
    }
    return fit_requests(graph, snapshot, situation);
}

}  // namespace

std::string_view to_string(Trace::Kind kind) {
    constexpr std::string_view names[] = {"serve", "interrupt", "exit", "enter", "map", "lapse", "raise"};
    return names[static_cast<std::size_t>(kind)];
}

Arbiter::Arbiter(Graph graph) : service_(std::make_unique<Service>(std::move(graph))) {}
Arbiter::Arbiter(const Arbiter& other) : service_(std::make_unique<Service>(*other.service_)) {}
Arbiter::Arbiter(Arbiter&& other) noexcept = default;
Arbiter& Arbiter::operator=(Arbiter&& other) noexcept = default;
Arbiter::~Arbiter() = default;

Arbiter& Arbiter::operator=(const Arbiter& other) {
    if (this != &other) *this = Arbiter(other);
    return *this;
}

const std::string& Arbiter::error() const {
    return service_->error();
}

void Arbiter::on_trace(std::function<void(const Trace&)> callback) {
    service_->on_trace(std::move(callback));
}

bool Arbiter::raise(RequestId request) {
    if (!error().empty() || request >= graph().model().requests.size()) return false;
    service_->raise(request);
    return true;
}

void Arbiter::withdraw(RequestId request) {
    service_->withdraw(request);
}

bool Arbiter::set_subset(std::optional<SubsetId> subset) {
    if (!error().empty() || (subset && *subset >= graph().model().subsets.size())) return false;
    if (subset == this->subset()) return true;
    Situation situation = service_->situation();
    situation.subset = subset;
    service_->assume(std::move(situation));
    return true;
}

bool Arbiter::place(StateId state) {
    if (!error().empty() || state >= graph().model().states.size()) return false;
    Situation situation = service_->situation();
    situation.state = state;
    situation.queue.clear();
    situation.serving.reset();
    service_->assume(std::move(situation));
    return true;
}

void Arbiter::update(bool state_ended) {
    if (error().empty()) service_->update(state_ended);
}

void Arbiter::settle() {
    if (error().empty()) service_->settle();
}

const Graph& Arbiter::graph() const {
    return service_->graph();
}

StateId Arbiter::state() const {
    return service_->situation().state;
}

std::optional<SubsetId> Arbiter::subset() const {
    return service_->situation().subset;
}

std::span<const StateId> Arbiter::queue() const {
    return service_->situation().queue;
}

std::optional<RequestId> Arbiter::serving() const {
    return service_->situation().serving;
}

std::vector<RequestId> Arbiter::pending() const {
    return requests_that_are(service_->situation(), &Claim::pending);
}

std::vector<RequestId> Arbiter::held() const {
    return requests_that_are(service_->situation(), &Claim::held);
}

std::int64_t Arbiter::updates() const {
    return service_->situation().updates;
}

Snapshot Arbiter::save() const {
    const Fsm& model = graph().model();
    const Situation& now = service_->situation();
    Snapshot snapshot{.type = model.type, .updates = now.updates, .state = std::string(graph().name(now.state))};
    if (now.subset) snapshot.subset = model.subsets[*now.subset].name;
    if (now.serving) snapshot.serving = model.requests[*now.serving].name;
    for (const StateId state : now.queue) snapshot.queue.push_back(model.states[state].name);
    for (const Claim& claim : now.claims) {
        snapshot.requests.push_back(
            {model.requests[claim.request].name, claim.pending, claim.held, claim.switched, claim.age});
    }
    return snapshot;
}

Restored Arbiter::restore(const Snapshot& snapshot) {
    if (!error().empty()) return {.error = error()};
    Situation situation;
    std::string refusal = fit_snapshot(graph(), snapshot, situation);
    if (refusal.empty()) service_->assume(std::move(situation));
    return {.error = std::move(refusal)};
}

}  // namespace extkit::stance

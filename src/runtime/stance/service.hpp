#pragma once

// Serving requests: what an `Arbiter` does.

#include <functional>
#include <optional>
#include <vector>

#include "extkit/runtime/stance.hpp"
#include "runtime/stance/index.hpp"

namespace extkit::stance {

/// A request that is pending, or held, or both when the unit was led away from it and it was raised again.
struct Claim {
    RequestId request = 0;
    bool pending = true;
    bool held = false;
    bool switched = false;
    std::int64_t age = 0;
};

/// All that lasts from one update to the next.
struct Situation {
    StateId state = 0;
    std::optional<SubsetId> subset;
    std::optional<RequestId> serving;
    std::vector<StateId> queue;
    std::vector<Claim> claims;  ///< By falling priority, and then as they came.
    std::int64_t updates = 0;
};

class Service {
public:
    explicit Service(Graph graph);

    [[nodiscard]] const std::string& error() const;
    [[nodiscard]] const Graph& graph() const { return graph_; }
    [[nodiscard]] const Situation& situation() const { return now_; }

    void on_trace(std::function<void(const Trace&)> callback) { on_trace_ = std::move(callback); }
    /// All its ids must be in range.
    void assume(Situation situation);
    void raise(RequestId request);
    void withdraw(RequestId request);
    void update(bool state_ended);
    void settle();

private:
    void age();
    bool step(bool state_ended, bool follow_loops);
    bool serve(bool at_rest);
    bool try_claim(Claim& claim, bool at_rest);
    bool apply_switch(Claim& claim);
    [[nodiscard]] bool may_interrupt(const Request& request) const;
    [[nodiscard]] bool is_blocked(RequestId request, std::span<const StateId> route) const;
    void accept(Claim& claim, Trace::Kind how);
    void go_on();
    void move_to(StateId state);
    [[nodiscard]] const Request& request_of(RequestId id) const { return index_->model.requests[id]; }
    void trace(Trace::Kind kind, std::string_view name) const {
        if (on_trace_) on_trace_({kind, name});
    }

    const Index* index_;
    Graph graph_;
    Situation now_;
    std::vector<bool> enabled_;
    std::function<void(const Trace&)> on_trace_;
    Search search_;
    std::vector<StateId> route_;
};

}  // namespace extkit::stance

#pragma once

// Running a stance graph: requests come in, and the unit moves from state to state to serve them.
//
//     Arbiter soldier(graph);
//     soldier.raise(*graph.request("down"));
//     soldier.update(animation_has_ended);  // once a frame

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/runtime/restored.hpp"
#include "extkit/runtime/stance_graph.hpp"

namespace extkit::stance {

class Service;  // Internal.

/// One thing that an arbiter does.
struct Trace {
    enum class Kind : std::uint8_t {
        serve,      ///< The request `name` has a route, which is now queued.
        interrupt,  ///< The same, cutting short what was going on.
        exit,       ///< The state `name` is left.
        enter,
        map,    ///< A switch turns the current state into `name`, without an exit or an entry.
        lapse,  ///< The timed request `name` was not renewed.
        raise,  ///< Its `exit` request `name` is raised.
    };

    Kind kind = Kind::enter;
    std::string_view name;  ///< Valid as long as the graph is.
};

[[nodiscard]] std::string_view to_string(Trace::Kind kind);

/// All that an arbiter holds, by name. `extkit/load/snapshot.hpp` turns it into text and back.
struct Snapshot {
    struct Request {
        std::string name;
        bool pending = false;
        bool held = false;
        bool switched = false;  ///< Its switch has been applied, and it still waits for a route.
        std::int64_t age = 0;   ///< The updates since it was last raised.
    };

    std::string type;
    std::int64_t updates = 0;
    std::string state;
    std::string subset;
    std::string serving;
    std::vector<std::string> queue;
    std::vector<Request> requests;
};

/// One unit in a graph. Use it on one thread at a time; arbiters of one graph are independent. A copy goes on from the
/// same point. One that was moved from may only be assigned to or destroyed. The callback must only read it.
///
/// It plays no animation: the host says when those of the current state have ended.
class Arbiter {
public:
    /// In the graph's start state, with the subset `default` if there is one.
    explicit Arbiter(Graph graph);
    Arbiter(const Arbiter& other);
    Arbiter(Arbiter&& other) noexcept;
    Arbiter& operator=(const Arbiter& other);
    Arbiter& operator=(Arbiter&& other) noexcept;
    ~Arbiter();

    [[nodiscard]] bool ok() const { return error().empty(); }
    /// Why it does nothing, if the graph is not `ok` or has no start. Else empty.
    [[nodiscard]] const std::string& error() const;

    void on_trace(std::function<void(const Trace&)> callback);

    /// Makes a request pending, or renews one that is held. False if there is no such request.
    bool raise(RequestId request);
    /// Forgets a request that is pending or held, without raising its `exit`. A queued route stays.
    void withdraw(RequestId request);
    /// The filter for the routes searched from now on. False if there is no such subset.
    bool set_subset(std::optional<SubsetId> subset);
    /// Puts the unit in a state and empties its queue. False if there is no such state.
    bool place(StateId state);

    /// One machine update. Timed requests age and expire, interrupts and switches act, and if `state_ended` the unit
    /// goes on to its next state.
    void update(bool state_ended);
    /// Goes on until there is nothing to do, as if every state ended at once. No request ages.
    void settle();

    [[nodiscard]] const Graph& graph() const;
    [[nodiscard]] StateId state() const;
    [[nodiscard]] std::optional<SubsetId> subset() const;
    /// The rest of the route, valid until the next change.
    [[nodiscard]] std::span<const StateId> queue() const;
    /// The request that the route is for.
    [[nodiscard]] std::optional<RequestId> serving() const;
    /// The requests that wait for a route, in the order in which they are tried.
    [[nodiscard]] std::vector<RequestId> pending() const;
    /// The timed requests that were served and have not expired.
    [[nodiscard]] std::vector<RequestId> held() const;
    [[nodiscard]] std::int64_t updates() const;

    [[nodiscard]] Snapshot save() const;
    /// Goes on from a snapshot. If it is refused, as when it names a state that is gone, nothing changes.
    Restored restore(const Snapshot& snapshot);

private:
    std::unique_ptr<Service> service_;
};

}  // namespace extkit::stance

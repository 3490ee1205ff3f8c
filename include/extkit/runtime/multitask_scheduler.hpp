#pragma once

// Runs the actors of one scene: their queues, the turns of their steps, their walks, and what they share.
//
// The host passes in the time. The same definition, seed and orders give the same events, however the time is cut up.
// Every `string_view` here points into the definition, and is valid while the scheduler or the definition lives.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/runtime/multitask.hpp"

namespace extkit::multitask {

enum class Cause : std::uint8_t {
    conflict,     ///< It does not fit with another interaction of the same actor.
    occupied,     ///< Another actor holds the slot or the last place on the surface.
    requirement,  ///< A property does not have the required value.
    impossible,   ///< No state of the actor satisfies it in this scene.
    unreachable,  ///< No walk or chain of postures leads to such a state.
    cancelled,
    moved,  ///< An object has moved, and it can no longer hold.
    limit,  ///< The search reached its limit, or too many interactions are active.
};

/// Why an interaction waits, fails or is ended.
struct Reason {
    Cause cause = Cause::conflict;
    std::string_view actor;               ///< The other actor involved, if any.
    std::string_view interaction;         ///< The other interaction involved, if any.
    std::vector<std::string_view> parts;  ///< As in `Conflict::parts`.
    std::string message;                  ///< All of this as a phrase for people.
};

enum class EventKind : std::uint8_t {
    start,  ///< After the walk and the changes of posture that it needs.
    step,
    wait,  ///< Emitted once, and again when there is a new reason.
    end,   ///< After the `end` steps.
    fail,  ///< The request leaves the queue without having started.
    walk,
    posture,
    call,  ///< A `Do` of the actor's brain other than `queue` and `cancel`, for the host to carry out.
};

[[nodiscard]] std::string_view to_string(Cause cause);
[[nodiscard]] std::string_view to_string(EventKind kind);

/// A step, a walk or a change of posture is emitted when it begins, and always runs for its whole `duration`.
struct Event {
    double time = 0;
    EventKind kind = EventKind::start;
    std::string_view actor;
    std::string_view interaction;  ///< Empty for a move that only restores what is already active.
    std::string_view step;
    std::string_view posture;  ///< The new one.
    double duration = 0;
    std::vector<Point> path;  ///< The path of a walk, with both ends.
    std::string_view call;
    std::span<const machine::Value> arguments;  ///< The arguments of the call.
    std::vector<Reason> because;                ///< The reasons for a wait, a failure or a forced end.
};

struct ActorState {
    std::vector<std::string_view> active;  ///< Oldest first.
    std::vector<std::string_view> queue;
    Point position;  ///< Between the ends of a walk, too.
    double heading = 0;
    std::string_view posture;
    std::string_view slot_kind;  ///< The kind of slot that it holds or is walking to; empty if none.
    std::string_view slot_object;
    std::vector<std::string_view> brain;  ///< The active leaves of its brain, if it has one.
};

/// Actors who cannot continue without outside help.
struct Stall {
    enum class Kind : std::uint8_t {
        deadlock,  ///< Each waits for something that another holds. A cancel can free them.
        runaway,   ///< It did too much in one instant, and was stopped for good.
        brain,     ///< Its brain has stopped with a fault.
    };

    Kind kind = Kind::deadlock;
    std::vector<std::string_view> actors;
    std::string message;
};

[[nodiscard]] std::string_view to_string(Stall::Kind kind);

struct SchedulerOptions {
    /// The scenario whose scene is used and whose orders are given. With none, the host gives all the orders.
    std::string scenario;
    /// The scene, if there is no scenario. By default the playbook's only one.
    std::string scene;
    std::uint64_t seed = 0;
    std::size_t search_limit = default_search_limit;
    std::size_t event_limit = 1'000'000;  ///< For one `advance`.
};

/// Keeps its definition alive. Use it on one thread at a time; once moved from, only assign to it or destroy it.
class Scheduler {
public:
    explicit Scheduler(const Definition& definition, const SchedulerOptions& options = {});
    Scheduler(Scheduler&& other) noexcept;
    Scheduler& operator=(Scheduler&& other) noexcept;
    ~Scheduler();

    [[nodiscard]] bool ok() const { return error().empty(); }
    /// Why it will not run, such as a problem of the definition or an unknown scene. Empty if it will.
    [[nodiscard]] const std::string& error() const;
    /// The scene as it was at the start. Null if there is an error.
    [[nodiscard]] const Scene* scene() const;

    /// Each of these is acted on by the next `advance`. It gives false, and does nothing, for an unknown name or a
    /// number that is out of range.
    bool queue(std::string_view actor, std::string_view interaction);
    /// Ends the interaction after its `end` steps, and drops the requests for it that are still queued.
    bool cancel(std::string_view actor, std::string_view interaction);
    /// Moves an object, not an actor. Those who depend on it plan again after the step or walk that is under way.
    bool move(std::string_view object, Point position, double heading);
    bool set_property(std::string_view object, std::string_view key, std::string_view value);
    /// Sends an event to the actor's brain. False if it has none.
    bool send(std::string_view actor, std::string_view event);

    /// Lets time pass, and gives what happened up to and at the new time, valid until the next `advance`. At the
    /// `event_limit` it returns early, with `time()` short of the goal. Negative or infinite `seconds` count as 0.
    std::span<const Event> advance(double seconds);

    [[nodiscard]] double time() const;
    [[nodiscard]] std::optional<ActorState> actor(std::string_view name) const;
    [[nodiscard]] std::optional<std::string> property(std::string_view object, std::string_view key) const;
    /// Looks for actors who are stuck as things stand. It searches, so ask now and then, not every frame.
    [[nodiscard]] std::vector<Stall> stalls();
    /// How many searches have stopped at the `search_limit` so far. Each may have failed a request that could be met,
    /// or settled for a plan that is not the best.
    [[nodiscard]] std::size_t searches_cut_short() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace extkit::multitask

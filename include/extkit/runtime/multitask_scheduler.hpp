#pragma once

// Runs the actors of one scene: their queues, the turns of their steps, their walks, and what they share.
//
// The host passes in the time. The same definition, seed and orders give the same events, however the time is cut up.
// Every `string_view` here points into the definition, and is valid while the scheduler or the definition lives.
// The exceptions are names that the host or a snapshot brought in, which are valid while the scheduler lives.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "extkit/runtime/multitask.hpp"
#include "extkit/runtime/multitask_snapshot.hpp"
#include "extkit/runtime/restored.hpp"

namespace extkit::multitask {

enum class Cause : std::uint8_t {
    conflict,     ///< It does not fit with another interaction of the same actor.
    occupied,     ///< Another actor holds the slot, the last place on the surface, or the portable thing.
    requirement,  ///< A property does not have the required value.
    impossible,   ///< No state of the actor satisfies it in this scene.
    unreachable,  ///< No walk or chain of postures leads to such a state.
    cancelled,
    moved,    ///< An object has moved, and it can no longer hold.
    limit,    ///< The search reached its limit, or too many interactions are active.
    changed,  ///< Something has been added, removed or edited, and it can no longer hold.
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
    stop,  ///< A walk is cut short. `path` is the one point where the actor now stands.
};

[[nodiscard]] std::string_view to_string(Cause cause);
[[nodiscard]] std::string_view to_string(EventKind kind);

/// A step, a walk or a change of posture is emitted when it begins. It runs for its whole `duration`, unless the host
/// ends it or a `stop` cuts a walk short.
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
    std::span<const machine::Value> arguments;  ///< Of the call. If any is computed, valid until the next `advance`.
    std::vector<Reason> because;                ///< The reasons for a wait, a failure or a forced end.
    /// For a start or a step: each name that the interaction uses, with the object or actor that it means.
    std::vector<std::pair<std::string_view, std::string_view>> targets{};
    /// For a start or a step: the item or the portable thing in each hand. Empty if the hand is free.
    std::string_view left{};
    std::string_view right{};
};

struct ActorState {
    std::vector<std::string_view> active;  ///< Oldest first.
    std::vector<std::string_view> queue;
    Point position;  ///< Between the ends of a walk, too.
    double heading = 0;
    std::string_view posture;
    std::string_view slot_kind;  ///< The kind of slot that it is in or is walking to; empty if none.
    std::string_view slot_object;
    std::vector<std::string_view> brain;  ///< The active leaves of its brain, if it has one.
};

struct ObjectState {
    Point position;  ///< That of its carrier, if it has one.
    double heading = 0;
    std::string_view carrier;  ///< The actor who has it in hand; empty if none.
    std::uint32_t taken = 0;   ///< The places on its surface that stay taken until a `Take`.
};

/// The corners of a walk between two points, with or without those ends. Nothing if there is no way.
using Router = std::function<std::optional<std::vector<Point>>(std::string_view actor, Point from, Point to)>;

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
    /// Also false if a target does not exist, is the actor itself, or does not answer to its name.
    bool queue(std::string_view actor, std::string_view interaction, const std::vector<OrderTarget>& targets);
    /// Ends the interaction after its `end` steps, drops the requests for it that are queued, and stops their walk.
    bool cancel(std::string_view actor, std::string_view interaction);
    /// Moves an object, not an actor. Those who depend on it plan again after the step or walk that is under way.
    bool move(std::string_view object, Point position, double heading);
    bool set_property(std::string_view object, std::string_view key, std::string_view value);
    /// Sends an event to the actor's brain. False if it has none.
    bool send(std::string_view actor, std::string_view event);
    /// Sets a variable of the actor's brain. False if there is none of that name and type.
    bool set_variable(std::string_view actor, std::string_view variable, const machine::Value& value);

    /// Each of these changes the world at once, and those who depended on it plan again in the next `advance`. It
    /// gives false, and does nothing, for a name that is unknown or already in use, or a number that is out of range.
    ///
    /// Adds a copy of `model`, an object or actor that is declared in this scene or else in another of the playbook.
    /// The copy answers to `name`, and to the model's name and tags.
    bool add(std::string_view name, std::string_view model, Point position, double heading);
    /// Removes an object or an actor. An actor gives up all that it holds, and has no further events or orders.
    bool remove(std::string_view name);
    /// A wall is known by its ends, in either order. Those of the scene can be removed too.
    bool add_wall(Point from, Point to);
    bool remove_wall(Point from, Point to);
    /// Puts an actor somewhere outright. It stops walking and leaves its slot; a step under way goes on.
    bool place(std::string_view actor, Point position, double heading);

    /// Takes all walks from `router`, instead of finding them around walls; an empty one undoes that. It is called
    /// during `advance` and `stalls`, also for walks that are only considered. It must not throw or use the scheduler.
    void on_route(Router router);
    /// From now on walks, or steps and changes of posture, last until `finish`. Their `duration` is then an estimate.
    void let_host_finish(bool walks, bool steps);
    /// Ends the actor's walk, step or change of posture now, as done. False if none is under way.
    bool finish(std::string_view actor);
    /// Says how far a walk has come, so that it stops there if it is cut short. False if the actor is not walking.
    bool report_position(std::string_view actor, Point position);
    /// Makes `advance` return after the decision that takes it past so much work, in the units of `search_limit`.
    /// `time()` then lags, and later calls catch up with the same events. 0 means no limit, which is the default.
    void limit_work(std::size_t work);

    /// Lets time pass, and gives what happened up to and at the new time, valid until the next `advance`. At the
    /// `event_limit` it returns early, with `time()` short of the goal. Negative or infinite `seconds` count as 0.
    std::span<const Event> advance(double seconds);

    [[nodiscard]] double time() const;
    [[nodiscard]] std::optional<ActorState> actor(std::string_view name) const;
    [[nodiscard]] std::optional<ObjectState> object(std::string_view name) const;
    /// Those that are there now: the scene's in its order, then the added ones.
    [[nodiscard]] std::vector<std::string_view> actors() const;
    [[nodiscard]] std::vector<std::string_view> objects() const;
    [[nodiscard]] bool has_wall(Point from, Point to) const;
    /// A variable of the actor's brain, or the value that `set_variable` is about to give it.
    [[nodiscard]] std::optional<machine::Value> variable(std::string_view actor, std::string_view name) const;
    [[nodiscard]] std::optional<std::string> property(std::string_view object, std::string_view key) const;
    /// Looks for actors who are stuck as things stand. It searches, so ask now and then, not every frame.
    [[nodiscard]] std::vector<Stall> stalls();
    /// How many searches have stopped at the `search_limit` so far. Each may have failed a request that could be met,
    /// or settled for a plan that is not the best.
    [[nodiscard]] std::size_t searches_cut_short() const;

    /// All its state, but for the limits, the router and `let_host_finish`. Empty if there is an error.
    [[nodiscard]] Snapshot save() const;
    /// Goes on from a snapshot of the same scene, whose file may have been edited since. If it is refused, nothing
    /// changes; otherwise the events of the last `advance` are no longer valid.
    Restored restore(const Snapshot& snapshot);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace extkit::multitask

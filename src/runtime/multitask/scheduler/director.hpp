#pragma once

// The scheduler itself, a discrete-event simulation. It jumps from one appointment to the next, so an actor costs
// nothing between its steps, and a waiting actor is examined only when something that it waits for changes.
//
// Events are emitted only during `advance`. What the host does between two calls leaves its mark in the state, all of
// which a snapshot holds.

#include <map>
#include <set>
#include <vector>

#include "runtime/multitask/scheduler/host.hpp"
#include "runtime/multitask/scheduler/performer.hpp"

namespace extkit::multitask {

/// Its performers' brains point at it, so it cannot be moved.
class Director {
public:
    /// Its actors come to life with `begin`, or from a snapshot.
    Director(const Program& program, const Scene* scene, Host& host);
    Director(const Director&) = delete;
    Director& operator=(const Director&) = delete;

    // The clock and the host's orders, in director.cpp.
    void begin(std::string_view scenario, std::uint64_t seed);
    std::span<const Event> advance(double seconds);
    [[nodiscard]] double time() const { return now_; }
    [[nodiscard]] const Stage& stage() const { return stage_; }
    /// Null if there is no such actor.
    [[nodiscard]] Performer* find(std::string_view actor);
    void order(Performer& performer, Queued request, bool cancel, double time);
    [[nodiscard]] ActorState state_of(const Performer& performer) const;
    [[nodiscard]] std::vector<Stall> stalls();
    [[nodiscard]] std::size_t searches_cut_short() const { return search_.cut_short(); }

    // The host's changes to the world, in director_world.cpp.
    void move_object(Index object, Point position, double heading);
    void set_property(Index thing, std::string_view key, std::string_view value);
    void add(std::string_view name, const Declaration& model, Point position, double heading);
    void remove(Index thing);
    void add_wall(const Segment& wall);
    void remove_wall(const Segment& wall);
    void place_actor(Performer& performer, Point position, double heading);

    // Walks under way, in director_walks.cpp.
    [[nodiscard]] bool is_walking(const Performer& performer) const;
    /// Between the ends of a walk too, which is not where others plan for it to be.
    [[nodiscard]] Point position_of(Index thing) const;
    bool finish(Performer& performer);
    bool report_position(Performer& performer, Point position);

    // Brains, in director_brains.cpp.
    void send(Performer& performer, Brain::Input input);

private:
    friend class Saver;
    friend class Restorer;

    struct Appointment {
        /// At one time, orders come first, so that an actor decides knowing them.
        enum class Kind : std::uint8_t { order, brain, wake };

        double time = 0;
        Kind kind = Kind::wake;
        std::uint64_t number = 0;
        Index actor = none;
        Queued request;
        bool cancel = false;

        bool operator>(const Appointment& other) const {
            return std::tie(time, kind, number) > std::tie(other.time, other.kind, other.number);
        }
    };

    /// Something of a thing that those who wait for `name` may now be able to use.
    struct Release {
        /// All of them hear `news`. Anything else is offered until it is gone again.
        enum class Kind : std::uint8_t { news, slot, surface, portable };

        Kind kind = Kind::news;
        Symbol name = none;
        Index thing = none;
        Index slot = none;
    };

    /// The area in which a wall that comes or goes may concern an actor.
    struct Watch {
        Index actor = none;
        Box area;

        [[nodiscard]] Box box() const { return area; }
        friend bool operator<(const Watch& a, const Watch& b) { return a.actor < b.actor; }
    };

    /// It has a brain if its model has, but no appointment yet.
    Performer& make_performer(Index thing);
    void add_performer(Index thing);
    void find_postures(Performer& performer);
    void appoint(Appointment appointment);
    void keep(Appointment appointment);
    void enqueue(Performer& performer, Queued request);
    void cancel(Performer& performer, InteractionId interaction);
    void wake_at(Performer& performer, double time);
    /// Makes the actor decide again now, unless it is busy and will do so anyway.
    void nudge(Performer& performer);
    Event& emit(const Performer& performer, EventKind kind, std::string_view interaction);
    /// A start or a step.
    Event& emit(const Performer& performer, EventKind kind, const Activity& activity);
    [[nodiscard]] Performer& performer_of(Index thing) const { return *performers_[thing]; }

    // What an actor does next, in director_turns.cpp. A function that gives a bool says whether it did anything.
    void think(Performer& performer);
    void finish_deed(Performer& performer);
    void begin_deed(Performer& performer, TimedAction deed, double duration);
    bool make_move(Performer& performer);
    bool retire(Performer& performer);
    bool hurry(Performer& performer);
    bool settle(Performer& performer);
    void end_what_cannot_hold(Performer& performer, bool upset);
    bool run_step(Performer& performer);
    void rest(Performer& performer);
    void follow(Performer& performer, const Plan& plan, std::string_view interaction);
    /// When the last of the walking actors whom it follows arrives; now, if none is walking.
    [[nodiscard]] double arrival_for(const Activity& activity);

    // The head of the queue, in director_queue.cpp.
    bool serve(Performer& performer);
    bool start(Performer& performer, std::vector<Request>& requests, Plan plan);
    Plan look_ahead(Performer& performer, std::vector<Request> requests, Plan plan);
    bool make_room(Performer& performer);
    std::vector<std::string_view> clashing_parts(Performer& performer, std::vector<Request> kept,
                                                 const Activity& other);
    bool wait_or_fail(Performer& performer);
    void wait(Performer& performer, std::vector<Reason> reasons);
    void fail(Performer& performer, std::vector<Reason> reasons);
    void forget_head(Performer& performer);

    // What actors share, in director_sharing.cpp.
    void claim(Performer& performer, const Plan& plan);
    void claim_places(Performer& performer, const Plan& plan);
    void place(Index thing, Point position, double heading);
    [[nodiscard]] Index thing_meant(const Performer& performer, const Activity& activity, std::string_view name) const;
    /// What the head of the queue becomes as `owner` of a plan.
    [[nodiscard]] Activity activity_for(const Performer& performer, const Plan& plan, Index owner) const;
    void renew_promises(Performer& performer);
    void withdraw(const std::vector<Promise>& promises);

    // Who waits for what, in director_waiting.cpp.
    void join_waiters(Performer& performer);
    void list_waiter(Performer& performer);
    void leave_waiters(Performer& performer);
    /// Under each name of the thing.
    void release(Release::Kind kind, Index thing);
    [[nodiscard]] bool is_on_offer(const Release& release) const;
    [[nodiscard]] bool is_in_range(const Performer& waiter, const Release& release) const;
    void offer_releases();
    [[nodiscard]] std::vector<Reason> what_others_hold(const Performer& performer, const Plan& plan) const;
    [[nodiscard]] std::vector<Reason> unmet_requirements(const Performer& performer, const Plan& plan) const;
    std::optional<Stall> deadlock();

    // Slots, which are held until they are left, in director_seats.cpp.
    void hold_slots(Index actor, Index needed, Index seat);
    [[nodiscard]] bool is_at(Index actor, Index slot) const;
    void leave_seat_if_apart(Index actor);
    void ask_to_leave(const Performer& asker, Index slot);
    void dismiss_asker(Index actor);
    std::optional<Plan> way_aside(const Performer& performer);
    bool step_aside(Performer& performer);

    // Things that are carried and put down, in director_things.cpp.
    void claim_things(Performer& performer, const Plan& plan);
    void let_go(Index thing);
    void renew_puts(Performer& performer);
    void put(Performer& performer, Activity& activity, Index surface);
    void take(Activity& activity, Index surface);

    // Walks under way, in director_walks.cpp.
    /// The actor's position, then the corners that it has yet to pass.
    [[nodiscard]] std::vector<Point> way_ahead(const Performer& performer) const;
    /// Stops a walk where the actor is, and drops the moves that were to follow.
    void halt(Performer& performer);
    void report_halt(Performer& performer);
    void nudge_followers(Index thing);

    // The rest of director_world.cpp.
    void watch(const Performer& performer);
    void upset(Performer& performer);
    [[nodiscard]] std::vector<Index> watchers_of(const Segment& wall) const;
    [[nodiscard]] bool waits_near(const Performer& performer, const Segment& wall) const;
    void announce(Index thing);
    void dismiss(Performer& performer);
    void forget(Performer& performer, Index thing);
    bool forget(Activity& activity, Index thing);

    // The rest of director_brains.cpp.
    void add_brain(Performer& performer);
    void carry_out(Performer& performer, const machine::Call& call);
    /// Brings its brain's clock up to now and hands it the waiting inputs.
    void run_brain(Performer& performer);

    const Program& program_;
    Host& host_;
    Stage stage_;
    Search search_;
    Planner planner_;
    std::vector<std::unique_ptr<Performer>> performers_;  ///< By thing; null for all but actors.
    std::vector<bool> nobody_;                            ///< For `Query::holders`.

    std::string_view scenario_;
    Random seeds_;      ///< Seeds the generator of each new actor.
    double clock_ = 0;  ///< The sum of all advances.
    double now_ = 0;
    std::uint64_t counter_ = 0;        ///< Numbers appointments, turns and tickets.
    std::vector<Appointment> agenda_;  ///< A heap, with the earliest on top.
    std::vector<Event> events_;
    std::deque<std::vector<machine::Value>> arguments_;  ///< The computed ones of `events_`.

    std::map<std::pair<Wanted, std::uint64_t>, Performer*> waiters_;  ///< By what they wait for, then by ticket.
    std::deque<Release> releases_;
    std::set<std::pair<Index, Index>> followers_;  ///< A thing, and an actor whom its moves concern.
    Grid<Watch> watches_{32};
};

/// What the search needs to know of an activity.
inline Request request_of(const Activity& activity) {
    return {activity.id(), Needs::ignored, activity.bindings, true, activity.aims, activity.placed, activity.puts};
}

inline Request request_of(const Queued& queued, Needs needs) {
    return {.interaction = queued.interaction, .needs = needs, .aims = queued.aims};
}

/// Those of the activities that have not lapsed, in order.
std::vector<Request> requests_of(const Performer& performer);

}  // namespace extkit::multitask

#pragma once

// The scheduler itself, a discrete-event simulation. It jumps from one appointment to the next, so an actor costs
// nothing between its steps, and a waiting actor is examined only when something that it waits for changes.

#include <map>
#include <queue>
#include <set>
#include <vector>

#include "runtime/multitask/scheduler/performer.hpp"

namespace extkit::multitask {

/// Its performers' brains point at it, so it cannot be moved.
class Director {
public:
    Director(const Program& program, const Scene* scene, const SchedulerOptions& options);
    Director(const Director&) = delete;
    Director& operator=(const Director&) = delete;

    // The clock and the host's orders, in director.cpp.
    std::span<const Event> advance(double seconds);
    [[nodiscard]] double time() const { return now_; }
    [[nodiscard]] const Stage& stage() const { return stage_; }
    /// Null if there is no such actor.
    [[nodiscard]] Performer* find(std::string_view actor);
    void order(Performer& performer, InteractionId interaction, bool cancel, double time);
    void move_object(Index object, Point position, double heading);
    void set_property(Index thing, std::string_view key, std::string_view value);
    void send(Performer& performer, std::string event);
    [[nodiscard]] ActorState state_of(const Performer& performer) const;
    [[nodiscard]] std::vector<Stall> stalls();
    [[nodiscard]] std::size_t searches_cut_short() const { return search_.cut_short(); }

private:
    struct Appointment {
        /// At one time, orders come first, so that an actor decides knowing them.
        enum class Kind : std::uint8_t { order, brain, wake };

        double time = 0;
        Kind kind = Kind::wake;
        std::uint64_t number = 0;
        Performer* performer = nullptr;
        InteractionId interaction = 0;
        bool cancel = false;

        bool operator>(const Appointment& other) const {
            return std::tie(time, kind, number) > std::tie(other.time, other.kind, other.number);
        }
    };

    /// Something that those who wait for `name` may now be able to use: a slot, a surface, or else a property.
    struct Release {
        Symbol name = none;
        Index slot = none;
        Index surface = none;
    };

    void add_performer(const Actor& actor, std::uint64_t seed);
    void keep(const Appointment& appointment);
    void obey(Performer& performer, InteractionId interaction, bool cancel);
    void wake_at(Performer& performer, double time);
    /// Makes the actor decide again now, unless it is busy and will do so anyway.
    void nudge(Performer& performer);
    Event& emit(const Performer& performer, EventKind kind, std::string_view interaction);
    [[nodiscard]] Performer& performer_of(Index thing) { return performers_[thing - stage_.first_actor()]; }

    // What an actor does next, in director_turns.cpp. A function that gives a bool says whether it did anything.
    void think(Performer& performer);
    void finish_deed(Performer& performer);
    void begin_deed(Performer& performer, TimedAction deed, double duration);
    bool make_move(Performer& performer);
    bool retire(Performer& performer);
    bool settle(Performer& performer);
    void end_what_cannot_hold(Performer& performer);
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
    void place(Index thing, Point position, double heading);
    [[nodiscard]] Index thing_meant(const Performer& performer, const Activity& activity, std::string_view name) const;
    Activity activity_for(const Performer& performer, InteractionId interaction, std::vector<Binding> bindings) const;
    void renew_promises(Performer& performer);
    void join_waiters(Performer& performer);
    void leave_waiters(Performer& performer);
    void offer_releases();
    std::vector<Reason> what_others_hold(const Performer& performer, const Plan& plan);
    std::vector<Reason> unmet_requirements(const Performer& performer, const Plan& plan) const;
    std::optional<Stall> deadlock();

    // Brains, in director_brains.cpp.
    void add_brain(Performer& performer);
    /// Brings its brain's clock up to now and hands it the waiting events.
    void run_brain(Performer& performer);

    const Program& program_;
    Stage stage_;
    Search search_;
    Planner planner_;
    std::vector<Performer> performers_;
    std::vector<bool> nobody_;  ///< For `Query::holders`.

    double clock_ = 0;  ///< The sum of all advances.
    double now_ = 0;
    std::uint64_t counter_ = 0;  ///< Numbers appointments, turns and tickets.
    std::priority_queue<Appointment, std::vector<Appointment>, std::greater<>> agenda_;
    std::vector<Event> events_;
    std::size_t event_limit_;

    std::map<std::pair<Symbol, std::uint64_t>, Performer*> waiters_;  ///< By what they wait for, then by ticket.
    std::deque<Release> releases_;
    std::set<std::pair<Index, Index>> followers_;  ///< A thing, and an actor whom its moves concern.
};

/// What the search needs to know of an activity.
inline Request request_of(const Activity& activity) {
    return {activity.id(), Needs::ignored, activity.bindings, true};
}

/// Those of the activities that have not lapsed, in order.
std::vector<Request> requests_of(const Performer& performer);

}  // namespace extkit::multitask

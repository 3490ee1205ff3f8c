#pragma once

// All that the scheduler keeps for one actor. Its position and heading are those of its `Thing`.

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "extkit/runtime/machine.hpp"
#include "runtime/multitask/planner/planner.hpp"
#include "runtime/multitask/scheduler/activity.hpp"

namespace extkit::multitask {

/// A waiting actor looks again when a wall this near comes or goes. One farther off does when something comes free.
inline constexpr double earshot = 30;

/// A walk, or else a change of posture.
struct Move {
    Walk walk;
    PostureEdge change;
    double heading = 0;  ///< After the walk.
    std::string_view interaction;
    bool fetches = false;  ///< The actor plans again after the walk, with a thing in reach.
};

/// What an actor does that takes time: a step, a move, or with neither a pause.
struct TimedAction {
    double start = 0;
    double end = 0;
    const Step* step = nullptr;
    std::size_t activity = 0;  ///< Whose step it is.
    std::optional<Move> move;
    bool open = false;              ///< The host says when it ends, so `end` is an estimate.
    std::optional<Point> reported;  ///< How far the host says that a walk has come.

    [[nodiscard]] bool walks() const { return move && !move->walk.path.empty(); }
};

/// A request in a queue.
struct Queued {
    InteractionId interaction = 0;
    std::vector<Aim> aims;
};

/// What is waited for, and the name of the one thing that it must come from, if there is one.
using Wanted = std::pair<Symbol, std::string_view>;

/// The state of the request at the head of the queue.
struct Head {
    std::vector<Reason> reported;      ///< The reasons for waiting that events have reported so far.
    std::vector<Reason> lacks;         ///< What it waits for from others now.
    std::optional<Activity> approach;  ///< What it will be, while the actor is on the way to start it.
    std::uint64_t ticket = 0;          ///< Its position in the queue of waiting actors, if it is waiting.
    std::vector<Wanted> waits_for;
    double range = endless;  ///< How far the actor can get, if it waits while shut in.
    double put_off_at = -1;  ///< When it last let the other actors go first, instead of failing.
};

struct Brain {
    /// An event or, with a value, a variable to set.
    struct Input {
        std::string name;
        std::optional<machine::Value> value;
    };

    /// What remains of a machine that had stopped with a fault when it was saved.
    struct Wreck {
        std::string fault;
        std::vector<std::string_view> states;
    };

    machine::Instance machine;
    double born = 0;  ///< The scheduler's time at which the machine's clock is 0.
    std::vector<Input> inbox;
    double alarm = -1;
    std::optional<Wreck> wreck;

    [[nodiscard]] const std::string* fault() const {
        return wreck ? &wreck->fault : machine.fault() ? &machine.fault()->message : nullptr;
    }
    [[nodiscard]] std::vector<std::string_view> states() const;
};

struct Performer {
    std::string_view name;
    const Actor* model = nullptr;
    Index thing = none;
    Stance stance;
    Random random;

    std::deque<Queued> queue;
    Head head;
    std::vector<Activity> active;  ///< Oldest first.
    std::vector<Move> moves;       ///< Those still to make, the next one last.
    std::optional<TimedAction> deed;
    bool unsettled = false;  ///< Where it is, and what it holds, may no longer suit what is active.
    bool upset = false;      ///< That is because the world has changed, and not because something has moved.
    std::optional<std::string_view> halted;  ///< The interaction of a walk that has stopped, until an event says so.

    std::vector<Index> places;    ///< The objects on whose surfaces it holds a place.
    std::vector<Index> followed;  ///< The things whose moves it must be notified of.
    std::vector<Index> carried;   ///< The portable things that it has, or is fetching.
    std::vector<Promise> promises;

    std::uint64_t wake = 0;  ///< The one appointment that still counts.
    double wake_time = endless;
    double last_instant = -1;
    std::size_t acts_in_instant = 0;
    bool runaway = false;
    std::unique_ptr<Brain> brain;

    /// Counts one more action, and returns false after too many at one instant.
    bool count_act(double now) {
        constexpr std::size_t most_acts_in_an_instant = 10'000;
        if (now - last_instant >= no_length) {
            last_instant = now;
            acts_in_instant = 0;
        }
        runaway = runaway || ++acts_in_instant > most_acts_in_an_instant;
        return !runaway;
    }
};

}  // namespace extkit::multitask

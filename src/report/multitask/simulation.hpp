#pragma once

// What `extkit simulate` prints.

#include <string>
#include <string_view>
#include <vector>

#include "extkit/runtime/multitask_scheduler.hpp"

namespace extkit::multitask {

/// One whole run. Its views are valid while the scheduler lives.
struct Simulation {
    std::string title;
    double duration = 0;  ///< The time at its end: less than was asked for if it is cut short.
    bool cut_short = false;
    std::vector<Event> events;
    std::vector<std::pair<std::string_view, ActorState>> actors;
    std::vector<Stall> stalls;
    bool search_cut_short = false;
    bool crowded = false;  ///< A request waited because its actor had as many active interactions as it can have.
    std::vector<std::pair<std::string_view, ObjectState>> objects;  ///< Those that are carried, moved or put on.
    double start = 0;  ///< Of a run that was resumed, with the actors as they were then.
    std::vector<std::pair<std::string_view, ActorState>> actors_at_start;
};

/// The reasons of an event as one phrase.
[[nodiscard]] std::string reasons_of(const Event& event);
/// The targets of an event that are not known by their own names, as "seat: sofa".
[[nodiscard]] std::string targets_of(const Event& event);

[[nodiscard]] std::string simulation_text(const Simulation& simulation, bool colour);
[[nodiscard]] std::string simulation_json(const Simulation& simulation);
/// A timeline with a lane for each interaction of each actor.
[[nodiscard]] std::string simulation_svg(const Simulation& simulation);

}  // namespace extkit::multitask

#pragma once

// What an actor can do, cut into steps. Plain values; times are in seconds.

#include <cstdint>
#include <string>
#include <vector>

#include "extkit/model/constraint.hpp"

namespace extkit::multitask {

/// A value of an object's property, which a step sets or an interaction requires. The object `self` is the actor,
/// unless the scene has something of that name.
struct Setting {
    std::string object;
    std::string key;
    std::string value;
    Origin origin = 0;
};

/// A `Put` or a `Take`: one more, or one fewer, place on the object's surface is taken, and stays so.
struct Transfer {
    std::string object;
    bool take = false;
    Origin origin = 0;
};

/// A part of an interaction that cannot be interrupted.
struct Step {
    std::string name;
    double duration = 0;
    std::vector<Setting> sets;  ///< Applied as the step ends.
    double weight = 1;          ///< In a loop, its weight in the random choice of the next step.
    double cooldown = 0;        ///< In a loop, how long after its end it cannot be chosen again.
    Origin origin = 0;
    std::vector<Transfer> transfers{};  ///< Applied in order as the step ends.
};

/// With neither `repeat` nor `loop`, an interaction lasts until it is ended. It cannot have both.
struct Interaction {
    std::string name;
    std::vector<Part> parts;            ///< Must hold throughout.
    std::vector<Setting> requirements;  ///< Must hold at the start.
    std::vector<Step> begin;
    std::vector<Step> repeat;  ///< Run in order, `times` times; then the interaction ends by itself.
    std::uint32_t times = 1;
    std::vector<Step> loop;  ///< One step is chosen at random each turn, until something ends the interaction.
    std::vector<Step> end;   ///< Run on ending, for whatever reason.
    double priority = 0;
    bool must_run = false;  ///< No other interaction ends it.
    Origin origin = 0;
    bool urgent = false;  ///< Its request goes to the head of the queue, and stops a walk.
};

/// An allowed change of posture, one way.
struct PostureChange {
    std::string from;
    std::string to;
    double duration = 0;
    Origin origin = 0;
};

}  // namespace extkit::multitask

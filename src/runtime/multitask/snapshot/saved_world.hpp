#pragma once

// What a snapshot holds, as plain values that name everything. Each mirrors a part of the director's state.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "extkit/model/constraint.hpp"
#include "extkit/runtime/machine_snapshot.hpp"

namespace extkit::multitask {

/// A property and its value, or a name and the thing that it means.
struct SavedPair {
    std::string name;
    std::string value;
};

struct SavedReason {
    std::string cause;
    std::string actor;
    std::string interaction;
    std::vector<std::string> parts;
    std::string message;
};

/// A step of an interaction. After an edit, its name counts for more than its index.
struct SavedStep {
    std::string list;  ///< `begin`, `repeat`, `loop` or `end`.
    std::uint32_t index = 0;
    std::string name;
};

struct SavedCooldown {
    SavedStep step;
    double until = 0;
};

struct SavedRequest {
    std::string interaction;
    std::vector<SavedPair> targets;
};

struct SavedActivity {
    SavedRequest request;
    SavedStep next;
    std::uint32_t rounds = 0;
    bool has_stepped = false;
    std::vector<SavedCooldown> cooldowns;
    std::vector<SavedPair> bindings;
    std::vector<std::string> places;
    std::vector<std::string> carries;
    std::vector<std::string> placed;
    std::vector<std::string> puts;
    std::vector<SavedReason> because;
    double waiting_since = 0;
    std::uint64_t turn = 0;
    bool lapsed = false;
};

/// A walk or, without a path, a change of posture.
struct SavedMove {
    std::string interaction;
    std::vector<Point> path;
    double length = 0;
    double heading = 0;
    bool fetches = false;
    std::string posture;
    double duration = 0;
};

struct SavedDeed {
    double start = 0;
    double end = 0;
    bool open = false;
    std::optional<SavedStep> step;
    std::uint32_t activity = 0;
    std::optional<SavedMove> move;
    std::optional<Point> reported;
};

struct SavedHead {
    std::vector<SavedReason> reported;
    std::vector<SavedReason> lacks;
    std::optional<SavedActivity> approach;
    std::uint64_t ticket = 0;
    bool listed = false;
    std::vector<SavedPair> waits_for;
    double put_off_at = -1;
    std::optional<double> range;
};

struct SavedSlot {
    std::string object;
    std::string kind;
    std::uint32_t index = 0;  ///< Among the object's slots.
};

struct SavedHand {
    std::string item;
    bool portable = false;
};

struct SavedPromise {
    std::string thing;
    bool take = false;
    std::string key;
    std::string value;
    std::string interaction;
};

struct SavedInput {
    std::string name;
    std::optional<machine::Value> value;
};

struct SavedBrain {
    std::string name;
    std::optional<machine::Snapshot> machine;  ///< Empty if it has not started, or has a fault.
    std::optional<std::string> fault;
    std::vector<std::string> states;  ///< Those in which a fault stopped it.
    double born = 0;
    double alarm = -1;
    std::vector<SavedInput> inbox;
};

struct SavedActor {
    std::string posture;
    std::optional<std::vector<std::string>> allowed_postures;
    SavedHand left;
    SavedHand right;
    std::uint64_t random = 0;
    std::vector<SavedRequest> queue;
    SavedHead head;
    std::vector<SavedActivity> active;
    std::vector<SavedMove> moves;
    std::optional<SavedDeed> deed;
    bool unsettled = false;
    bool upset = false;
    std::optional<std::string> halted;
    std::optional<SavedSlot> needed_slot;
    std::optional<SavedSlot> seat;
    std::optional<std::string> asker;
    bool stays = false;
    std::vector<std::string> places;
    std::vector<std::string> followed;
    std::vector<std::string> carried;
    std::vector<std::string> in_hand;
    std::vector<SavedPromise> promises;
    std::uint64_t wake = 0;
    std::optional<double> wake_time;
    double last_instant = -1;
    std::uint32_t acts_in_instant = 0;
    bool runaway = false;
    std::optional<SavedBrain> brain;
};

struct SavedPose {
    Point position;
    double heading = 0;
};

/// It holds only what differs from the declaration, so that an edit of the rest takes effect.
struct SavedThing {
    std::string name;
    std::optional<std::string> model;  ///< If the host added it.
    std::uint64_t fingerprint = 0;
    std::optional<SavedPose> pose;
    std::optional<std::uint32_t> taken;
    std::vector<SavedPair> properties;
    std::optional<SavedActor> actor;
};

/// An order that is still to be given or, without a request, a turn of the actor's brain.
struct SavedAppointment {
    double time = 0;
    std::uint64_t number = 0;
    std::string actor;
    std::optional<SavedRequest> request;
    bool cancel = false;
};

struct SavedRelease {
    std::string kind;
    std::string name;
    std::optional<std::string> thing;
    std::optional<SavedSlot> slot;
};

struct SavedWall {
    Point from;
    Point to;
};

/// Shows whether a part of the file has been edited.
struct SavedFingerprint {
    std::string name;
    std::uint64_t fingerprint = 0;
};

struct SavedWorld {
    std::string scene;
    std::string scenario;
    double clock = -1;  ///< Negative in an empty snapshot.
    double now = 0;
    std::uint64_t counter = 0;
    std::uint64_t seeds = 0;
    std::vector<SavedFingerprint> interactions;
    std::vector<SavedFingerprint> blocks;  ///< `postures`, `floor`, `walls` and `orders`.
    std::vector<SavedThing> things;
    std::vector<std::string> removed;  ///< Of the scene's own things.
    std::vector<std::string> portable_names;
    std::vector<SavedWall> added_walls;
    std::vector<SavedWall> removed_walls;
    std::vector<SavedAppointment> agenda;
    std::vector<SavedRelease> releases;
};

}  // namespace extkit::multitask

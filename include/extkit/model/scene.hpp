#pragma once

// Where actors are, and what they are told to do. Plain values, in metres, seconds and degrees.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "extkit/model/constraint.hpp"

namespace extkit::multitask {

/// A rectangle, by two opposite corners.
struct Floor {
    Point from;
    Point to;
    Origin origin = 0;
};

/// A line without thickness that blocks walking and sight.
struct Wall {
    Point from;
    Point to;
    Origin origin = 0;
};

/// Room for one actor at an object. It has the object's heading.
struct ObjectSlot {
    std::string kind;
    Point offset;  ///< In the object's frame: x is ahead of it and y to its left.
    Origin origin = 0;
};

struct Property {
    std::string key;
    std::string value;
    Origin origin = 0;
};

struct Object {
    std::string name;
    Point position;
    double heading = 0;
    std::vector<std::string> tags;
    std::vector<ObjectSlot> slots;
    std::uint32_t places = 0;  ///< The number of places on its surface.
    std::uint32_t taken = 0;   ///< How many of them are taken at the start. Only a `Take` frees those.
    std::vector<Property> properties;
    std::vector<Part> imposes;  ///< These constraints apply to whoever occupies one of its slots.
    Origin origin = 0;
    bool portable = false;  ///< A `Hold` of its name or of a tag means this very thing.
};

struct Actor {
    std::string name;
    Point position;
    double heading = 0;
    std::vector<std::string> tags;
    std::vector<Property> properties;
    std::string posture = "stand";
    /// The walking speed, in metres a second. The loader takes it from the actor's chassis.
    double speed = 1.4;
    double view = 360;          ///< `Sight` holds only inside this opening angle around the heading.
    std::vector<Part> imposes;  ///< These constraints always apply.
    std::string brain;          ///< The machine that drives it, if any.
    Origin brain_origin = 0;
    Origin origin = 0;
};

struct Scene {
    std::string name;
    std::optional<Floor> floor;  ///< Without one, the floor is unbounded.
    std::vector<Wall> walls;
    std::vector<Object> objects;
    std::vector<Actor> actors;
    Origin origin = 0;
};

/// Fixes which object or actor a name, a tag or a kind of slot means in one request.
struct OrderTarget {
    std::string name;
    std::string object;
    Origin origin = 0;
};

/// Queues or cancels an interaction at a time.
struct Order {
    double time = 0;
    std::string actor;
    std::string interaction;
    bool cancel = false;
    Origin origin = 0;
    std::vector<OrderTarget> targets{};
};

struct Scenario {
    std::string name;
    std::string scene;  ///< May be empty if there is only one.
    double duration = 60;
    std::vector<Order> orders;  ///< Orders with the same time are given in this order.
    Origin origin = 0;
};

}  // namespace extkit::multitask

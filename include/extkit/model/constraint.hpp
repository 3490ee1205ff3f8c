#pragma once

// What an actor's state must be like. Plain values, in metres and degrees; heading 0 is +x and turns towards +y.
// Names keep their letter case. An `object` is the name or a tag of an object or of another actor.

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "extkit/model/origin.hpp"

namespace extkit::multitask {

struct Point {
    double x = 0;
    double y = 0;

    friend bool operator==(Point, Point) = default;
};

enum class Hand : std::uint8_t { left, right, either, both };

[[nodiscard]] std::string_view to_string(Hand hand);

/// The channel has one of these values. `posture` and `gaze` are channels too; a gaze may name an object.
struct Channel {
    std::string name;
    std::vector<std::string> values;
};

/// The item is in just that hand, in exactly one (`either`), or in both.
struct Hold {
    std::string item;
    Hand hand = Hand::either;
};

/// That hand is empty.
struct Free {
    Hand hand = Hand::either;
};

/// The actor is within `radius` of the object or, if none is named, of `centre`.
struct Circle {
    std::string object;
    Point centre;
    double radius = 0;
};

/// The actor is between two distances from the object, inside an opening angle around the object's heading.
struct Cone {
    std::string object;
    double inner = 0;
    double outer = 0;
    double angle = 360;
};

/// The actor is inside a simple polygon, convex or not.
struct Polygon {
    std::vector<Point> corners;
};

/// The actor occupies a free slot of this kind, with the slot's position and heading.
struct Slot {
    std::string kind;
};

/// No wall crosses the line to the object.
struct Sight {
    std::string object;
};

/// The heading is within `tolerance`, either way, of the object's direction or, if none is named, of `heading`.
struct Facing {
    std::string object;
    double heading = 0;
    double tolerance = 0;
};

/// One place on the object's surface is free. It is taken while the interaction is active.
struct Surface {
    std::string object;
};

/// A named `Constraint` holds.
struct Use {
    std::string constraint;
};

struct Part;

struct Any {
    std::vector<Part> parts;
};

struct All {
    std::vector<Part> parts;
};

struct Part {
    std::variant<Channel, Hold, Free, Circle, Cone, Polygon, Slot, Sight, Facing, Surface, Use, Any, All> what;
    Origin origin = 0;
};

/// Parts that several interactions can `Use`.
struct Constraint {
    std::string name;
    std::vector<Part> parts;
    Origin origin = 0;
};

}  // namespace extkit::multitask

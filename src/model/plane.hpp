#pragma once

// Arithmetic on points of the floor, and on headings in degrees.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "extkit/model/constraint.hpp"

namespace extkit::multitask {

inline constexpr double endless = std::numeric_limits<double>::infinity();
/// The largest coordinate or length. Up to here, rounding stays far below the solver's tolerances.
inline constexpr double farthest = 1e6;
inline constexpr double radians_per_degree = std::numbers::pi / 180;

constexpr Point operator+(Point a, Point b) {
    return {a.x + b.x, a.y + b.y};
}

constexpr Point operator-(Point a, Point b) {
    return {a.x - b.x, a.y - b.y};
}

constexpr Point operator*(Point a, double factor) {
    return {a.x * factor, a.y * factor};
}

constexpr double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive if `b` points to the left of `a`.
constexpr double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

constexpr Point left_of(Point a) {
    return {-a.y, a.x};
}

/// `a` turned by the angle of the unit vector `turn`.
constexpr Point turned(Point a, Point turn) {
    return turn * a.x + left_of(turn) * a.y;
}

inline double length(Point a) {
    return std::sqrt(dot(a, a));
}

inline double distance(Point a, Point b) {
    return length(b - a);
}

inline bool in_range(Point a) {
    return std::abs(a.x) <= farthest && std::abs(a.y) <= farthest;
}

/// From 0 up to 360.
inline double normal_heading(double degrees) {
    const double rest = std::fmod(degrees, 360);
    const double positive = rest < 0 ? rest + 360 : rest;
    return positive > 0 && positive < 360 ? positive : 0;
}

/// Exact for quarter turns, so that a slot of a sofa turned by 180 degrees has round coordinates.
inline Point direction(double degrees) {
    const double angle = normal_heading(degrees) * radians_per_degree;
    const auto snapped = [](double value) { return std::abs(value) < 1e-15 ? 0 : value; };
    return {snapped(std::cos(angle)), snapped(std::sin(angle))};
}

inline double heading_of(Point a) {
    return std::atan2(a.y, a.x) / radians_per_degree;
}

/// The turn from one heading to another, from -180 to 180.
inline double turn_between(double from, double to) {
    const double turn = to - from;
    return turn - 360 * std::floor(turn / 360 + 0.5);
}

inline Point nearest_on_segment(Point point, Point from, Point to) {
    const Point along = to - from;
    const double squared = dot(along, along);
    return from + along * (squared > 0 ? std::clamp(dot(point - from, along) / squared, 0.0, 1.0) : 0);
}

inline double distance_to_segment(Point point, Point from, Point to) {
    return distance(point, nearest_on_segment(point, from, to));
}

}  // namespace extkit::multitask

#pragma once

// How a soldier or an animal moves: the values of `{Chassis "foot"}`. All types here are plain values.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/model/origin.hpp"

namespace extkit {

enum class Method : std::uint8_t { run, crawl, swim };

/// Numbered as the engine numbers them, which decides the order in which stamina limits are tried.
enum class Gait : std::uint8_t { slow, normal, fast, walk, bow, assault, sneak, spot };

/// Where a strafing soldier moves, seen from where he faces.
enum class StrafeDirection : std::uint8_t { forth, back, left, right };

inline constexpr std::size_t method_count = 3;
inline constexpr std::size_t gait_count = 8;
inline constexpr std::size_t max_strafe_rows = 6;

[[nodiscard]] std::string_view to_string(Method method);
[[nodiscard]] std::string_view to_string(Gait gait);
[[nodiscard]] std::string_view to_string(StrafeDirection direction);

/// The gaits that have a row of their own under a method, in the order in which tables list them.
[[nodiscard]] std::span<const Gait> modes_of(Method method);

/// The row that a gait moves by. An assault runs by `bow`; lying or swimming, every gait is one of three.
[[nodiscard]] Gait mode_of(Method method, Gait gait);

[[nodiscard]] constexpr double metres_per_second(double kilometres_per_hour) {
    return kilometres_per_hour / 3.6;
}

/// `{Walk 5.25 1.8 400}`
struct GaitRow {
    Method method = Method::run;
    Gait mode = Gait::normal;
    double speed = 0;      ///< S: ground speed in km/h.
    double animation = 0;  ///< A: the speed in km/h that the clip stands for.
    double turn = 0;       ///< R: degrees a second.
    Origin origin = 0;
};

/// `{Left 5 0 0 9 1.1 "side_up" "side_down"}`
struct StrafeRow {
    StrafeDirection direction = StrafeDirection::forth;
    double distance = 0;  ///< The row serves straight paths of fewer metres than this.
    std::int64_t mask = 0;
    std::int64_t value = 0;  ///< What the strafe counter must give under `mask`.
    double speed = 0;        ///< km/h.
    double playback = 0;     ///< Stands in for S / A.
    std::string upper;       ///< The sequence of the torso.
    std::string lower;       ///< The sequence of the legs.
    Origin origin = 0;
};

struct FootChassis {
    /// The rows that the files write. If two have the same method and mode, the later one wins.
    std::vector<GaitRow> rows;
    std::vector<StrafeRow> strafe;
    double injured = 1;  ///< Scales speed and turn rate below 30% of full health.
    bool quadruped = false;
    Origin origin = 0;

    /// The written row that a gait moves by, or null. It points into `rows`.
    [[nodiscard]] const GaitRow* find(Method method, Gait gait) const;
    /// Ground speed in km/h: that of the written row, else the engine's own.
    [[nodiscard]] double speed(Method method, Gait gait) const;
};

}  // namespace extkit

#pragma once

// A unit's rules, worked out once so that an update is a few look-ups and multiplications.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "extkit/runtime/locomotion.hpp"

namespace extkit::detail {

/// The fastest kind of gait that a unit may use, from the strictest cap up.
enum class Cap : std::uint8_t { walk, slow, normal, fast };

inline constexpr std::size_t cap_count = 4;

template <typename Enum>
constexpr std::size_t index_of(Enum value) {
    return static_cast<std::size_t>(value);
}

/// Limits may name any gait. One without a cap of its own uses that of the most similar gait.
inline constexpr std::array<Cap, gait_count> cap_of_limit = {Cap::slow, Cap::normal, Cap::fast, Cap::walk,
                                                             Cap::fast, Cap::fast,   Cap::walk, Cap::walk};

/// One straight piece of a row of the stamina table.
struct Slope {
    double from = 0;  ///< kg.
    double rate = 0;
    double per_kg = 0;
};

struct LocomotionTables {
    std::string error;

    /// By method, cap and requested gait: the motion of a healthy unit on good ground, limited only by stamina.
    std::array<std::array<std::array<Motion, gait_count>, cap_count>, method_count> motions = {};
    std::array<Effort, gait_count> efforts = {};
    double injured = 1;
    double injured_below = 0;  ///< Health.

    std::array<double, 4> loads = {};
    /// By effort, then by how many of `loads` the mass has reached.
    std::array<std::array<Slope, 5>, effort_count> slopes = {};
    std::array<double, 2> stamina_steps = {};  ///< Turn a rate into the change of one update: a drain, a recovery.
    double health_step = 0;
    double max_stamina = 0;
    double max_health = 0;

    std::size_t limit_count = 0;
    /// The gaits of the limits in the order in which they are tried, and then the one that is left if all fail.
    std::array<Gait, gait_count + 1> limit_gaits = {Gait::fast};
    /// By the cap in force: the stamina at which each limit, or one before it, holds. Counting these needs no branch.
    std::array<std::array<double, gait_count>, gait_count> least_stamina = {};

    double first_stamina = 0;
    double first_health = 0;
    std::vector<StrafeRow> strafe;
    std::array<StrafeScales, max_strafe_rows> strafe_scales;
    double speed_perk = 1;
};

/// If the unit cannot be run, the tables hold the error and no speed.
LocomotionTables make_tables(const FootUnit& unit);

/// The first value of `unit` that cannot be run, in words; empty if there is none.
std::string validation_error(const FootUnit& unit);

}  // namespace extkit::detail

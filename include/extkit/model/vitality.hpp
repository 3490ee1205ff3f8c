#pragma once

// Health and stamina: the values of `{extender "vitality"}`. All types here are plain values, and start with what the
// engine uses where no file says otherwise.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/model/chassis.hpp"
#include "extkit/model/origin.hpp"

namespace extkit {

/// A row of the stamina table.
enum class Effort : std::uint8_t { stay, walk, slow, normal, fast };

inline constexpr std::size_t effort_count = 5;

[[nodiscard]] std::string_view to_string(Effort effort);

/// The row that moving at a gait draws on.
[[nodiscard]] Effort effort_of(Gait gait);

struct Health {
    double max = 100;
    double current = 100;
    double regeneration = 0.5;  ///< Points a second.
    Origin origin = 0;
};

/// `{Fast 2 30}`: the gait is lost below `lower` points of stamina, and comes back at `upper`.
struct StaminaLimit {
    Gait gait = Gait::fast;
    double lower = 0;
    double upper = 0;
    Origin origin = 0;
};

struct Stamina {
    double max = 100;
    double current = 100;
    std::array<double, 4> loads = {0, 20, 40, 60};  ///< Rising masses in kg.
    /// Points a second, by `Effort`, at each of `loads`. Between two of them the rate is interpolated.
    std::array<std::array<double, 4>, effort_count> rates = {};
    std::vector<StaminaLimit> limits;  ///< In any order. If two name the same gait, the later one wins.
    Origin origin = 0;
};

/// Scales the damage done to one volume of the body.
struct DamageFactor {
    std::string volume;
    double factor = 1;
    Origin origin = 0;
};

struct Vitality {
    Health health;
    Stamina stamina;
    /// Gates of Hell only. A volume that is not listed has factor 1, and if it is listed twice the later row wins.
    std::vector<DamageFactor> damage;
    std::vector<DamageFactor> direct_damage;  ///< The same, for a shooter under direct control.
    double blast_damage = 1;
    Origin origin = 0;
};

}  // namespace extkit

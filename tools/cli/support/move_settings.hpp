#pragma once

// What `extkit move` takes.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/support/scales.hpp"
#include "extkit/runtime/locomotion.hpp"

namespace extkit::cli {

struct PerkChoice {
    double Perks::*perk = nullptr;
    double factor = 1;
};

struct MoveSettings {
    std::string file;
    double distance = 0;
    std::optional<extkit::Order> order;
    std::optional<Gait> gait;
    Situation situation;  ///< Without its gait and terrain, which come from the fields around it.
    std::string terrain = "1";
    std::optional<double> stamina;
    std::optional<double> health;
    double rest = 0;
    std::optional<double> turn;

    std::string breed;
    std::uint8_t veterancy = 0;
    std::vector<PerkChoice> perks;

    std::optional<StrafeDirection> strafe;
    std::uint32_t counter = 0;
    CounterTest counter_test = CounterTest::remainder;
    bool player = false;

    std::vector<ScaleChoice> scales;
    ReadOptions read;
    std::string format;
};

void add_move_options(Command& command, MoveSettings& settings);

std::optional<StrafeRequest> strafe_request(const MoveSettings& settings);

}  // namespace extkit::cli

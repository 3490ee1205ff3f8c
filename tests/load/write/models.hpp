#pragma once

// Random models that a runtime would accept, and a listing of every field of one, without its origins.

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "extkit/load/write.hpp"

namespace extkit::test {

/// It uses no distribution of the standard library, so that a seed gives the same on every platform.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    std::size_t below(std::size_t count) { return engine_() % count; }
    bool flip() { return below(2) == 0; }
    /// From 1 to 100: whole, with a few decimals, or with all the digits of a double.
    double positive();
    double any_number() { return below(8) == 0 ? (flip() ? 1e-7 : -3e25) : positive() - 50; }
    /// Made of the signs that mean something in the language.
    std::string text();

    template <typename Make>
    auto list(std::size_t least, std::size_t most, Make make) {
        std::vector<decltype(make())> items(least + below(most - least + 1));
        for (auto& item : items) item = make();
        return items;
    }

private:
    std::mt19937 engine_;
};

FootChassis random_foot_chassis(Dice& dice);
std::vector<VehicleChassis> random_vehicle(Dice& dice);
Vitality random_vitality(Dice& dice);
machine::Machine random_machine(Dice& dice);
multitask::Playbook random_playbook(Dice& dice);

std::string listing(const FootChassis& chassis);
std::string listing(const std::vector<VehicleChassis>& chassis);
std::string listing(const Vitality& vitality);
std::string listing(const machine::Machine& machine);
std::string listing(const multitask::Playbook& playbook);

}  // namespace extkit::test

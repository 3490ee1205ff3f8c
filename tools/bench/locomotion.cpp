// An army's movement and stamina, against a loop that has the same soldier's numbers and formulas written in.

#include "extkit/load/locomotion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include <benchmark/benchmark.h>

#include "bench/harness/generate.hpp"
#include "bench/harness/table.hpp"
#include "extkit/runtime/locomotion.hpp"

namespace extkit::bench {
namespace {

constexpr std::size_t unit_count = 100'000;

/// Squads of ten share a gait and a terrain. One unit in twenty is badly hurt.
struct Army {
    Army() {
        std::mt19937 random(1);
        const auto draw = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
        Situation squad;
        for (std::size_t i = 0; i < unit_count; ++i) {
            if (i % 10 == 0) squad = {.gait = static_cast<Gait>(random() % 4), .terrain = draw(0.6, 1)};
            squad.load = draw(5, 50);
            situations.push_back(squad);
            vitals.push_back(rules.start(draw(0, 100), random() % 20 == 0 ? 10 : 100));
            vitals.back().since_update = draw(0, 0.3);
        }
    }

    Locomotion rules{load_foot_unit(read_text(soldier_text())).value};
    std::vector<Vitals> vitals;
    std::vector<Situation> situations;
    std::vector<Motion> motions{unit_count};
};

Gait plain_gait(Gait asked, Gait cap) {
    return asked == Gait::walk ? asked : std::min(asked, cap);
}

void plain_update(Vitals& unit, const Situation& situation) {
    static constexpr std::array<std::array<double, 4>, 4> rates = {
        {{5, 4, 2, 1}, {3, 2, 1, -4}, {-3, -5, -8, -15}, {6, 5, 3, 1}}};
    const auto& row = rates[static_cast<std::size_t>(plain_gait(situation.gait, unit.cap))];
    const double column = std::clamp(situation.load, 0.0, 60.0) / 20;
    const int low = std::min(static_cast<int>(column), 2);
    const double rate = row[low] + (row[low + 1] - row[low]) * (column - low);
    unit.stamina = std::clamp(unit.stamina + rate * 0.3, 0.0, 100.0);
    unit.health = std::min(unit.health + 0.3, 100.0);
    if (unit.stamina >= (unit.cap == Gait::fast ? 5 : 35)) {
        unit.cap = Gait::fast;
    } else {
        unit.cap = unit.stamina >= (unit.cap == Gait::normal ? 1 : 15) ? Gait::normal : Gait::slow;
    }
}

/// It knows only what this army needs: four gaits on foot, load, terrain and injury.
void plain_advance(Army& army, double seconds) {
    static constexpr std::array<double, 4> speeds = {7, 12, 18, 5};
    static constexpr std::array<double, 4> playback = {7 / 8.0, 12 / 10.0, 18 / 15.0, 5 / 4.5};
    static constexpr std::array<double, 4> turns = {420, 480, 540, 360};
    for (std::size_t i = 0; i < unit_count; ++i) {
        Vitals& unit = army.vitals[i];
        const Situation& situation = army.situations[i];
        for (unit.since_update += seconds; unit.since_update >= 0.3; unit.since_update -= 0.3)
            plain_update(unit, situation);
        const Gait gait = plain_gait(situation.gait, unit.cap);
        const auto row = static_cast<std::size_t>(gait);
        const bool injured = unit.health < 30;
        const double strength = injured ? 0.7 : 1;
        army.motions[i] = {.speed = speeds[row] * strength * situation.terrain,
                           .rate = playback[row] * strength * situation.terrain,
                           .turn = turns[row] * strength,
                           .gait = gait,
                           .cause = gait == situation.gait ? GaitCause::none : GaitCause::stamina,
                           .can_fire = true,
                           .injured = injured};
    }
}

void our_advance(Army& army, double seconds) {
    army.rules.advance(army.vitals, army.situations, army.motions, seconds);
}

bool both_agree() {
    Army ours;
    Army plain;
    our_advance(ours, 10);
    plain_advance(plain, 10);
    return std::ranges::equal(ours.motions, plain.motions, [](const Motion& a, const Motion& b) {
        return a.gait == b.gait && std::abs(a.speed - b.speed) + std::abs(a.rate - b.rate) < 1e-9;
    });
}

/// Every repetition lets the same time pass, since an army that has healed is cheaper to move.
void advance_army(benchmark::State& state, void (*advance)(Army&, double), double seconds) {
    static const bool agree = both_agree();
    if (!agree) return state.SkipWithError("the plain loop and the library disagree");
    Army army;
    for ([[maybe_unused]] const auto iteration : state) {
        advance(army, seconds);
        benchmark::DoNotOptimize(army.motions.data());
    }
}

constexpr double frame = 1.0 / 60;
constexpr double update = Locomotion::update_interval;

BENCHMARK_CAPTURE(advance_army, a, our_advance, frame)->Name("locomotion/frame/extkit")->Iterations(60);
BENCHMARK_CAPTURE(advance_army, b, plain_advance, frame)->Name("locomotion/frame/plain")->Iterations(60);
BENCHMARK_CAPTURE(advance_army, c, our_advance, update)->Name("locomotion/update/extkit")->Iterations(60);
BENCHMARK_CAPTURE(advance_army, d, plain_advance, update)->Name("locomotion/update/plain")->Iterations(60);

const Rows rows({{.work = "Locomotion of 100,000 units, a frame of 1/60 s",
                  .benchmark = "locomotion/frame/extkit",
                  .baseline = "locomotion/frame/plain",
                  .baseline_name = "plain loop",
                  .at_most = 1.5},
                 {.work = "Locomotion of 100,000 units, stamina update for all",
                  .benchmark = "locomotion/update/extkit",
                  .baseline = "locomotion/update/plain",
                  .baseline_name = "plain loop",
                  .at_most = 1.5}});

}  // namespace
}  // namespace extkit::bench

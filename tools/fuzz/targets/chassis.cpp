#include <cmath>
#include <span>

#include "extkit/load/locomotion.hpp"
#include "extkit/runtime/journey.hpp"
#include "fuzz/targets/support.hpp"
#include "fuzz/targets/targets.hpp"
#include "report/locomotion/speeds.hpp"

namespace extkit::fuzz {
namespace {

void require_finite(std::initializer_list<double> numbers) {
    for (const double number : numbers) require(std::isfinite(number), "movement gives finite numbers");
}

void move_about(const Locomotion& locomotion, Random random) {
    Vitals vitals = locomotion.start();
    Situation situation;
    for (int i = 0; i < 24; ++i) {
        situation.gait = static_cast<Gait>(random.below(gait_count));
        situation.method = static_cast<Method>(random.below(method_count));
        situation.moving = random.below(4) != 0;
        situation.wounded = random.below(8) == 0;
        situation.load = random.below(80);
        const Motion motion = locomotion.advance(vitals, situation, random.below(12) * 0.25);
        require_finite({motion.speed, motion.rate, motion.turn, vitals.stamina, vitals.health});
        require_finite({time_to_turn(motion, 90).value_or(0)});

        const StrafeRequest request = {static_cast<StrafeDirection>(random.below(4)), random.below(8) * 1.0,
                                       random.below(4), static_cast<CounterTest>(random.below(2))};
        if (const auto strafe = locomotion.strafe(vitals, situation, request))
            require_finite({strafe->speed, strafe->upper_rate, strafe->lower_rate});
    }
    // A unit that barely moves would use up the whole day that a journey may take.
    if (locomotion.motion(vitals, situation).speed < 1) return;
    const Journey journey = travel(locomotion, vitals, situation, 5);
    require_finite({journey.time, journey.distance});
}

}  // namespace

void fuzz_chassis(std::string_view input) {
    const Document document = read_small(input);
    Random random(input);
    const Game game = random.below(2) == 0 ? Game::as2 : Game::goh;
    const auto unit = load_foot_unit(document, load_animations(document).value, game);
    const auto vehicles = load_vehicle_chassis(document, game);
    require_printable(unit.findings);
    require_printable(vehicles.findings);
    move_about(Locomotion(unit.value), random);

    const Workspace no_files("", {.standalone = true, .game = game});
    const SpeedTable table = load_speeds(no_files, document, {.animations = load_animations(document).value}).value;
    const std::span speeds = table.units();
    for (const std::string& report : {speeds_text(speeds, false), speeds_json(speeds), speeds_svg(speeds)})
        require_text(report);
}

}  // namespace extkit::fuzz

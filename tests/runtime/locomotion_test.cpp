#include "extkit/runtime/locomotion.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <random>
#include <vector>

#include "runtime/allocations.hpp"
#include "runtime/locomotion_fixture.hpp"
#include "support/catch.hpp"

using namespace extkit;

namespace {

using Gaits = std::array<Gait, gait_count>;

/// What becomes of each gait, in the order of the enum.
Gaits gaits_in(Situation situation) {
    const Locomotion locomotion(round_soldier());
    Gaits gaits{};
    for (std::size_t i = 0; i < gait_count; ++i) {
        situation.gait = static_cast<Gait>(i);
        gaits[i] = locomotion.motion(locomotion.start(), situation).gait;
    }
    return gaits;
}

double stamina_after_an_update(const FootUnit& unit, const Situation& situation) {
    const Locomotion locomotion(unit);
    Vitals vitals = locomotion.start(50);
    locomotion.advance(vitals, situation, Locomotion::update_interval);
    return vitals.stamina;
}

}  // namespace

TEST_CASE("orders choose the gait, and only a withdrawal holds its fire") {
    const Locomotion locomotion(round_soldier());
    CHECK(gait_for(Order::patrol) == Gait::walk);
    CHECK(gait_for(Order::carry) == Gait::walk);
    CHECK(gait_for(Order::search) == Gait::spot);
    CHECK(gait_for(Order::sneak) == Gait::sneak);
    CHECK(gait_for(Order::move) == Gait::normal);
    CHECK(gait_for(Order::combat) == Gait::fast);

    const Motion charge = locomotion.motion(gait_for(Order::charge));
    const Motion withdraw = locomotion.motion(gait_for(Order::withdraw));
    CHECK(charge.gait == Gait::assault);
    CHECK(charge.speed == 20);
    CHECK(charge.can_fire);
    CHECK(withdraw.speed == 20);
    CHECK_FALSE(withdraw.can_fire);
    CHECK_FALSE(locomotion.motion(Gait::bow, Method::crawl).can_fire);
}

TEST_CASE("each cap rewrites the gait that was asked for") {
    using enum extkit::Gait;
    CHECK(gaits_in({}) == Gaits{slow, normal, fast, walk, bow, assault, sneak, spot});
    CHECK(gaits_in({.ground = Ground::hard}) == Gaits{slow, normal, normal, walk, bow, assault, sneak, spot});
    CHECK(gaits_in({.ground = Ground::very_hard}) == Gaits{slow, slow, slow, walk, slow, slow, sneak, spot});
    CHECK(gaits_in({.heavy_item = true}) == Gaits{walk, walk, walk, walk, walk, walk, sneak, spot});
    CHECK(gaits_in({.method = Method::swim}) == Gaits{slow, normal, fast, slow, fast, fast, slow, slow});
    CHECK(gaits_in({.method = Method::crawl, .tired = true}) == Gaits{slow, slow, slow, slow, slow, slow, slow, slow});
}

TEST_CASE("a motion says why its gait differs") {
    const Locomotion locomotion(round_soldier());
    const auto cause = [&](double stamina, const Situation& situation) {
        return locomotion.motion(locomotion.start(stamina), situation).cause;
    };
    CHECK(cause(100, {.gait = Gait::fast}) == GaitCause::none);
    CHECK(cause(10, {.gait = Gait::fast}) == GaitCause::stamina);
    CHECK(cause(10, {.gait = Gait::walk}) == GaitCause::none);
    CHECK(cause(10, {.gait = Gait::fast, .wounded = true}) == GaitCause::wounded);
    CHECK(cause(100, {.gait = Gait::fast, .ground = Ground::hard}) == GaitCause::ground);
    CHECK(cause(100, {.gait = Gait::walk, .method = Method::crawl, .tired = true}) == GaitCause::method);
}

TEST_CASE("perk, injury and terrain scale the speed, and the legs follow it") {
    FootUnit unit = round_soldier();
    unit.perks.speed = 0.9;
    unit.scales.at(Method::run, Gait::normal).value = 0.55;
    const Locomotion locomotion(unit);

    const Motion hurt = locomotion.motion(locomotion.start({}, 29), {.terrain = 0.5});
    CHECK(hurt.injured);
    CHECK(hurt.speed == Approx(12 * 0.9 * 0.6 * 0.5));
    CHECK(hurt.rate == Approx(hurt.speed / 6 * 0.55));
    CHECK(hurt.turn == Approx(400 * 0.9 * 0.6));
    CHECK(time_to_turn(hurt, -108) == Approx(0.5));
    CHECK(locomotion.motion(locomotion.start({}, 30), {.terrain = 3}).speed == Approx(10.8));
}

TEST_CASE("a row that is not written has the engine's speed and no rates") {
    const Motion motion = Locomotion(round_soldier()).motion(Gait::fast, Method::swim);
    CHECK(motion.speed == 5);
    CHECK(motion.rate == 0);
    CHECK_FALSE(time_to_turn(motion, 90));
}

TEST_CASE("the rate of stamina is interpolated between the loads and level beyond them") {
    const FootUnit unit = round_soldier();
    CHECK(stamina_after_an_update(unit, {.gait = Gait::fast, .load = -5}) == Approx(50 - 4 * 0.3));
    CHECK(stamina_after_an_update(unit, {.gait = Gait::fast, .load = 25}) == Approx(50 - 9.5 * 0.3));
    CHECK(stamina_after_an_update(unit, {.gait = Gait::bow, .load = 500}) == Approx(50 - 30 * 0.3));
    CHECK(stamina_after_an_update(unit, {.gait = Gait::spot, .load = 20}) == Approx(50 + 5 * 0.3));
    CHECK(stamina_after_an_update(unit, {.gait = Gait::fast, .moving = false}) == Approx(50 + 12 * 0.3));
    CHECK(stamina_after_an_update(unit, {.gait = Gait::fast, .tired = true}) == Approx(50 + 8 * 0.3));
    CHECK(stamina_after_an_update(unit, {.down = true}) == 50);
}

TEST_CASE("the stamina perk slows both ways, and the regeneration perk only speeds recovery") {
    FootUnit unit = round_soldier();
    unit.perks.stamina = 2;
    unit.perks.stamina_regeneration = 3;
    CHECK(stamina_after_an_update(unit, {.gait = Gait::fast}) == Approx(50 - 4 * 0.3 / 2));
    CHECK(stamina_after_an_update(unit, {.gait = Gait::normal}) == Approx(50 + 3 * 3 * 0.3 / 2));
}

TEST_CASE("health comes back by its perks, up to the maximum") {
    FootUnit unit = round_soldier();
    unit.perks.health = 2;
    unit.perks.health_regeneration = 4;
    const Locomotion locomotion(unit);
    Vitals vitals = locomotion.start({}, 20);
    CHECK_FALSE(locomotion.advance(vitals, {}, 6).injured);
    CHECK(vitals.health == Approx(32));
    locomotion.advance(vitals, {}, 600);
    CHECK(vitals.health == 100);
}

TEST_CASE("without a limit that holds the gait is slow, and without any limits it is free") {
    FootUnit unit = round_soldier();
    unit.vitality.stamina.limits = {{Gait::fast, 50, 60}};
    CHECK(Locomotion(unit).start(55).cap == Gait::slow);
    unit.vitality.stamina.limits.clear();
    CHECK(Locomotion(unit).start(0).cap == Gait::fast);
}

TEST_CASE("the frame rate does not change the outcome") {
    const Locomotion locomotion(round_soldier());
    const Situation situation{.gait = Gait::fast, .load = 13};
    Vitals at_once = locomotion.start();
    Vitals by_frames = at_once;
    locomotion.advance(at_once, situation, 60);
    for (int frame = 0; frame < 3600; ++frame) locomotion.advance(by_frames, situation, 1.0 / 60);
    CHECK(by_frames.stamina == at_once.stamina);
    CHECK(by_frames.cap == at_once.cap);
}

TEST_CASE("a strafe takes the first row that fits, under either reading of the counter") {
    FootUnit unit = round_soldier();
    unit.chassis.strafe = {{StrafeDirection::forth, 3, 2, 0, 6, 3, "a_up", "a_down"},
                           {StrafeDirection::forth, 3, 2, 1, 11, 1, "b_up", "b_down"},
                           {StrafeDirection::forth, 8, 0, 0, 13, 1.2, "c_up", "c_down"}};
    unit.scales.strafe[0].lower.value = 0.4;
    const Locomotion locomotion(unit);
    const auto strafe = [&](const StrafeRequest& request) {
        return locomotion.strafe(locomotion.start(), {}, request);
    };
    const auto rows = [&](CounterTest test) {
        std::vector<std::size_t> chosen;
        for (const std::uint32_t counter : {0U, 1U, 2U, 3U}) {
            chosen.push_back(strafe({.distance = 2, .counter = counter, .test = test}).value().row);
        }
        return chosen;
    };
    CHECK(rows(CounterTest::bitwise) == std::vector<std::size_t>{0, 0, 2, 2});
    CHECK(rows(CounterTest::remainder) == std::vector<std::size_t>{0, 1, 0, 1});
    CHECK(strafe({.distance = 2, .counter = 1}).value().row == 1);
    CHECK(strafe({.distance = 5, .counter = 7}).value().row == 2);

    const StrafeMotion first = strafe({.distance = 2}).value();
    CHECK(first.lower == "a_down");
    CHECK(first.upper_rate == 3);
    CHECK(first.lower_rate == Approx(1.2));
    CHECK(strafe({.distance = 3}).value().row == 2);
    CHECK_FALSE(strafe({.distance = 8}));
    CHECK_FALSE(strafe({.direction = StrafeDirection::left}));
    CHECK_FALSE(strafe({.by_ai = false}));
    CHECK_FALSE(locomotion.strafe(locomotion.start(), {.method = Method::crawl}, {}));
}

TEST_CASE("a unit with a value that cannot be run says why and stands still") {
    FootUnit unit = round_soldier();
    unit.chassis.rows[0].speed = -4;
    CHECK(Locomotion(unit).error() == "the speed of run.walk is negative");
    CHECK(Locomotion(unit).motion(Gait::fast).speed == 0);

    unit = round_soldier();
    unit.perks.stamina = 0;
    CHECK(Locomotion(unit).error() == "the stamina perk is not above 0");
}

TEST_CASE("no input makes a number that is not finite") {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const std::array<double, 10> odd = {0, 1, -1, 20, 1e-300, 1e12, 1e300, infinity, -infinity, std::nan("")};
    std::mt19937 random(7);
    const auto any = [&] { return odd[random() % odd.size()]; };
    for (int round = 0; round < 400; ++round) {
        FootUnit unit = round_soldier();
        GaitRow& fast = unit.chassis.rows[3];
        Stamina& stamina = unit.vitality.stamina;
        const std::array values = {&fast.speed,       &fast.animation,      &fast.turn,   &unit.perks.stamina,
                                   &stamina.loads[1], &stamina.rates[4][1], &stamina.max, &unit.chassis.injured};
        *values[random() % values.size()] = any();
        const Locomotion locomotion(unit);
        Vitals vitals = locomotion.start(any(), any());
        const Motion motion = locomotion.advance(vitals, {.gait = Gait::fast, .load = any(), .terrain = any()}, 1);
        REQUIRE(std::isfinite(motion.speed + motion.rate + motion.turn + vitals.stamina + vitals.health));
    }
}

TEST_CASE("updating units allocates nothing, and many at once equal one by one") {
    const Locomotion locomotion(round_soldier());
    std::vector<Vitals> vitals(50, locomotion.start());
    std::vector<Situation> situations(vitals.size(), {.gait = Gait::fast});
    std::vector<Motion> motions(vitals.size());
    situations.back().load = 50;
    Vitals alone = locomotion.start();

    const std::size_t before = allocations_so_far();
    locomotion.advance(vitals, situations, motions, 10);
    const Motion motion = locomotion.advance(alone, situations.back(), 10);
    const bool strafes = locomotion.strafe(alone, {}, {}).has_value();
    CHECK(allocations_so_far() == before);

    CHECK_FALSE(strafes);
    CHECK(motions.back() == motion);
    CHECK(motions.back().gait == Gait::normal);
    CHECK(motions.front().gait == Gait::fast);
}

TEST_CASE("many at once equal one by one in every situation") {
    const Locomotion locomotion(round_soldier());
    std::mt19937 random(1);
    const auto seldom = [&] { return random() % 8 == 0; };
    std::array vitals = {locomotion.start()};
    Vitals alone = vitals.front();
    for (int round = 0; round < 2000; ++round) {
        const std::array situations = {Situation{.gait = static_cast<Gait>(random() % gait_count),
                                                 .method = static_cast<Method>(random() % method_count),
                                                 .ground = seldom() ? Ground::hard : Ground::easy,
                                                 .moving = !seldom(),
                                                 .tired = seldom(),
                                                 .wounded = seldom(),
                                                 .heavy_item = seldom(),
                                                 .down = seldom(),
                                                 .load = static_cast<double>(random() % 70)}};
        std::array<Motion, 1> motions;
        locomotion.advance(vitals, situations, motions, 2);
        REQUIRE(motions.front() == locomotion.advance(alone, situations.front(), 2));
        REQUIRE(vitals.front().stamina == alone.stamina);
    }
}

#include "extkit/runtime/journey.hpp"

#include "runtime/locomotion_fixture.hpp"
#include "support/catch.hpp"

using namespace extkit;

namespace {

Journey sprint(double distance, double load, double terrain = 1) {
    const Locomotion locomotion(round_soldier());
    return travel(locomotion, locomotion.start(), {.gait = Gait::fast, .load = load, .terrain = terrain}, distance);
}

}  // namespace

TEST_CASE("a short sprint is one stretch") {
    const Journey journey = sprint(100, 0);
    CHECK(journey.arrived);
    CHECK(journey.time == Approx(20));
    CHECK(journey.vitals.stamina == Approx(100 - 66 * 1.2));
    CHECK(journey.stretches.size() == 1);
    CHECK(journey.stamina.size() == 67);
}

TEST_CASE("a long sprint alternates with the normal gait") {
    struct Run {
        double load, first_drop, time, stamina;
        std::size_t stretches;
    };
    for (const Run& run : {Run{0, 24.6, 69.6, 24.4, 7}, Run{10, 16.5, 74.55, 23.35, 8}, Run{25, 10.5, 80.25, 5.65, 8},
                           Run{50, 4.5, 87.75, 0, 2}}) {
        const Journey journey = sprint(300, run.load);
        CHECK(journey.time == Approx(run.time));
        CHECK(journey.vitals.stamina == Approx(run.stamina));
        REQUIRE(journey.stretches.size() == run.stretches);
        CHECK(journey.stretches[1].start == Approx(run.first_drop));
        CHECK(journey.stretches[1].motion.cause == GaitCause::stamina);

        double covered = 0;
        for (const Stretch& stretch : journey.stretches) covered += stretch.distance;
        CHECK(covered == Approx(300));
    }
}

TEST_CASE("a journey of no length takes no time") {
    const Journey journey = sprint(0, 0);
    CHECK(journey.arrived);
    CHECK(journey.time == 0);
    CHECK(journey.stretches.size() == 1);
}

TEST_CASE("a journey that cannot end is given up") {
    CHECK_FALSE(sprint(10, 60, 0).arrived);
    const Journey far = sprint(1e300, 60);
    CHECK_FALSE(far.arrived);
    CHECK(far.time < Journey::longest + 1);
}

TEST_CASE("a strafe takes the speed of its row, and without a row the unit runs") {
    FootUnit unit = round_soldier();
    unit.chassis.strafe = {{StrafeDirection::left, 5, 0, 0, 7.2, 1.1, "up", "down"}};
    const Locomotion locomotion(unit);
    const auto go = [&](double distance) {
        return travel(locomotion, locomotion.start(), {.gait = Gait::fast}, distance,
                      StrafeRequest{.direction = StrafeDirection::left, .distance = distance});
    };
    CHECK(go(4).time == Approx(2));
    CHECK(go(4).stretches.at(0).motion.rate == 1.1);
    CHECK(go(5).time == Approx(1));
    CHECK_FALSE(go(5).strafe);
}

#include "extkit/load/locomotion.hpp"

#include <string>
#include <vector>

#include "extkit/check/check.hpp"
#include "extkit/runtime/locomotion.hpp"
#include "support/catch.hpp"

using namespace extkit;

namespace {

using Lines = std::vector<std::string>;

Lines messages_of(const std::vector<Finding>& findings) {
    Lines lines;
    for (const Finding& finding : findings) lines.push_back(finding.rule + ": " + finding.message);
    return lines;
}

Lines rules_of(const std::vector<Finding>& findings) {
    Lines rules;
    for (const Finding& finding : findings) rules.push_back(finding.rule);
    return rules;
}

Loaded<FootUnit> foot(const std::string& inside) {
    return load_foot_unit(read_text("{Chassis \"foot\" " + inside + "}"));
}

Loaded<FootUnit> vital(const std::string& inside) {
    return load_foot_unit(read_text("{Chassis \"foot\"} {extender \"vitality\" " + inside + "}"));
}

Loaded<std::vector<VehicleChassis>> vehicle(const std::string& inside, Game game) {
    return load_vehicle_chassis(read_text("{actor " + inside + "}"), game);
}

std::string strafe_rows(int count) {
    std::string rows;
    for (int i = 0; i < count; ++i) rows += R"({Left 4 0 0 9 1 "up" "down"})";
    return "{Strafe " + rows + "}";
}

Workspace workspace_of(std::map<std::string, std::string> files) {
    return Workspace({memory_files(std::move(files))});
}

}  // namespace

TEST_CASE("a file gives a playback rate in five lines") {
    const extkit::Document document = extkit::read_file("samples/human.ext");
    const auto soldier = extkit::load_foot_unit(document);
    REQUIRE(soldier.ok());
    const extkit::Locomotion locomotion(soldier.value);
    const double rate = locomotion.motion(extkit::Gait::walk).rate;
    CHECK(rate == Approx(4.8 / 4.5));
    CHECK(soldier.findings.empty());
}

TEST_CASE("later chassis blocks replace only the rows that they write") {
    const auto unit = load_foot_unit(read_text(R"({game_entity
        {Chassis "foot" {Run {Slow 5 4 300} {Fast 15 6 400}} {Injured 0.5} {Strafe {Left 4 0 0 9 1 "a" "b"}}}
        {chassis {RUN {fast (* 2 8) 6 500}}}
        {Chassis "wheel"} {Chassis {Run {Fast 99 1 1}}}
        {##Chassis "foot" {Run {Fast 98 1 1}}}
        {Chassis "FOOT" {Quadruped} {Strafe {Back 3 2 1 7 1.5 "c" ""}}}})"));
    const FootChassis& chassis = unit.value.chassis;
    CHECK(messages_of(unit.findings).empty());
    CHECK(chassis.rows.size() == 2);
    CHECK(chassis.speed(Method::run, Gait::slow) == 5);
    CHECK(chassis.speed(Method::run, Gait::fast) == 16);
    CHECK(chassis.speed(Method::run, Gait::assault) == 9);
    CHECK(chassis.injured == 0.5);
    CHECK(chassis.quadruped);
    REQUIRE(chassis.strafe.size() == 1);
    CHECK(chassis.strafe[0].direction == StrafeDirection::back);
    CHECK(chassis.strafe[0].mask == 2);
    CHECK(chassis.strafe[0].playback == 1.5);
}

TEST_CASE("each mistake in a foot chassis gives one finding") {
    CHECK(rules_of(foot("{Run {Walk 5 400}}").findings) == Lines{"value-count"});
    CHECK(rules_of(foot("{Run {Walk five 2 400}}").findings) == Lines{"wrong-type"});
    CHECK(rules_of(foot("{Run {Wlak 5 2 400}}").findings) == Lines{"unknown-key"});
    CHECK(rules_of(foot(R"({Strafe {Left 4 0.5 0 9 1 "a" "b"}})").findings) == Lines{"wrong-type"});
    CHECK(rules_of(foot(strafe_rows(8)).findings) == Lines{"too-many-strafe-rows"});
    CHECK(messages_of(foot("{Run {Walk 5 0 400}}").findings) ==
          Lines{"speed-not-positive: the animation speed of `Walk` is 0"});
    CHECK(messages_of(foot("{Run {Assault 5 2 400}}").findings) ==
          Lines{"unknown-key: `Assault` is a gait, but has no row"});
    CHECK(messages_of(foot("{Swim {Walk 5 2 400}}").findings) == Lines{"unknown-key: `Swim` has no row `Walk`"});
    CHECK(messages_of(foot("{Run {Bow 5 2 400} {bow 6 2 400}}").findings) ==
          Lines{"repeated-row: this table already has a row `bow`"});
    CHECK(messages_of(foot("{Injured 75}").findings) ==
          Lines{"injured-out-of-range: `Injured` is 75, so wounds make the unit faster"});
    CHECK(messages_of(foot("{Run {Slow 20 2 9} {Normal 10 2 9} {Fast 5 2 9}}").findings) ==
          Lines{"gaits-not-rising: `Normal` at 10 km/h is slower than `Slow` at 20 km/h"});
    CHECK(rules_of(foot("{Run {Normal 10 2 9} {Fast -5 2 9}}").findings) == Lines{"speed-not-positive"});
}

TEST_CASE("equal gaits and overridden rows are no mistake") {
    CHECK(foot("{Run {Normal 10 2 9} {Fast 10 2 9}}").findings.empty());
    CHECK(foot("{Run {Walk 0 0 0}} {Run {Walk 4 2 9}}").findings.empty());
}

TEST_CASE("a second strafe table that may overflow is only a note") {
    CHECK(foot(strafe_rows(3) + strafe_rows(3)).findings.empty());
    const auto unit = foot(strafe_rows(6) + strafe_rows(1));
    CHECK(unit.ok());
    CHECK(rules_of(unit.findings) == Lines{"too-many-strafe-rows"});
    CHECK(unit.value.chassis.strafe.size() == 1);
}

TEST_CASE("a document without a foot chassis does not load as a foot unit") {
    CHECK(rules_of(load_foot_unit(read_text("{actor {Chassis \"wheel\"}}")).findings) == Lines{"no-chassis"});
}

TEST_CASE("a later vitality block changes only the keys that it names") {
    const auto unit =
        vital(R"({Health {max 200} {inc 2}} {Stamina {load 0 10 20 30} {inc {fast -1 -2 -3 -4} {stay +5 4 3 2}}
        {movement_limits {Fast 1 25}}}} {extender "vitality" {Health {current 150}} {Damage {"Head" 3}}
        {Stamina {inc {fast -5 -6 -7 -8}} {movement_limits {fast 2 30} {Slow -1 -1}}})");
    const Vitality& vitality = unit.value.vitality;
    CHECK(messages_of(unit.findings).empty());
    CHECK(vitality.health.max == 200);
    CHECK(vitality.health.current == 150);
    CHECK(vitality.stamina.loads[3] == 30);
    CHECK(vitality.stamina.rates[0][0] == 5);
    CHECK(vitality.stamina.rates[4][0] == -5);
    CHECK(vitality.stamina.limits.size() == 2);
    CHECK(vitality.stamina.limits.at(0).upper == 30);
    CHECK(vitality.damage.at(0).volume == "head");
}

TEST_CASE("each mistake in vitality gives one finding") {
    CHECK(rules_of(vital("{Health {maximum 5}}").findings) == Lines{"unknown-key"});
    CHECK(rules_of(vital("{Health {max 5} {current 6}}").findings) == Lines{"current-above-max"});
    CHECK(rules_of(vital("{Stamina {load 0 20 40}}").findings) == Lines{"value-count"});
    CHECK(rules_of(vital("{Stamina {load 9 3 2 1}}").findings) == Lines{"loads-not-rising"});
    CHECK(rules_of(vital("{Stamina {movement_limits {Run 1 2}}}").findings) == Lines{"unknown-gait"});
    CHECK(rules_of(vital("{Stamina {movement_limits {Fast 9 2}}}").findings) == Lines{"bad-stamina-limit"});
    CHECK(rules_of(vital("{Stamina {max 20} {movement_limits {Fast 1 25}}}").findings) == Lines{"bad-stamina-limit"});

    const auto unit = vital("{Stamina {inc {stay 9 9 9 9} {run -5 -6 -7 -8}}}");
    CHECK(rules_of(unit.findings) == Lines{"unknown-stamina-row"});
    CHECK(unit.value.vitality.stamina.rates[0][0] == -5);
}

TEST_CASE("each game has its own rule for the ordered speeds of a vehicle") {
    const std::string chassis = R"({Chassis "track" {speed {Slow 1}} {Locomotion {MaxSpeed 40} {TurnTime 8}}}
                                   {Chassis {speed {Fast 30}}})";
    const VehicleChassis as2 = vehicle(chassis, Game::as2).value.at(0);
    CHECK(as2.speeds.slow == Approx(18));
    CHECK(as2.speeds.normal == Approx(26.8));
    CHECK(as2.speeds.fast == 30);
    CHECK(as2.drive.turn_rate() == 45);
    CHECK(vehicle(chassis, Game::goh).value.at(0).speeds.fast == 20);

    const std::string inside = R"({Chassis "wheel" {Locomotion {Normal 14}}})";
    CHECK(vehicle(inside, Game::goh).value.at(0).speeds.normal == 14);
    CHECK(rules_of(vehicle(inside, Game::as2).findings) == Lines{"other-game-key"});
}

TEST_CASE("an aircraft has two chassis and starts on the one that is named") {
    const auto all =
        vehicle(R"({Chassis "wheel"} {Chassis "airborne"} {chassisManager {current "wheel"}})", Game::as2).value;
    REQUIRE(all.size() == 2);
    CHECK(all[0].starting);
    CHECK_FALSE(all[1].starting);
}

TEST_CASE("a vehicle may stand still, but its speeds and times are not negative") {
    const auto drive = [](const std::string& keys) {
        return messages_of(vehicle("{Chassis \"track\" {Locomotion " + keys + "}}", Game::goh).findings);
    };
    CHECK(drive("{MaxSpeed 0} {Fast 0} {TurnRadius 0} {StartTime 0}").empty());
    CHECK(drive("{MaxSpeed -33}") == Lines{"bad-drive-value: `MaxSpeed` is negative"});
    CHECK(drive("{Fast -1}") == Lines{"bad-drive-value: `Fast` is negative"});
    CHECK(drive("{TurnTime 0}") == Lines{"bad-drive-value: `TurnTime` is 0, so a full circle takes no time"});
}

TEST_CASE("the rule for a missing chassis can be looked up") {
    CHECK(find_rule("no-chassis") != nullptr);
}

TEST_CASE("gears are up to five rising shares") {
    const auto gears = [](const std::string& list) {
        return messages_of(vehicle("{Chassis \"wheel\" {Locomotion {Gears " + list + "}}}", Game::as2).findings);
    };
    CHECK(gears("0.3 0.6 1").empty());
    CHECK(gears("0.1 0.2 0.3 0.4 0.5 1") == Lines{"bad-gears: `Gears` lists 6 gears, and the game takes 1 to 5"});
    CHECK(gears("0.5 0.5 1") == Lines{"bad-gears: the gear 0.5 is not above the 0.5 before it"});
    CHECK(gears("10 40") == Lines{"bad-gears: the gear 40 looks like km/h, but is a share of `MaxSpeed`"});
}

TEST_CASE("a soldier takes As from the usual clips of his game, and an animal does not") {
    const AnimationList list = load_animations(read_text(R"({animation {sequence "Run_Fast_Down" {speed 0.3}}
        {sequence "run_bow_gun_down" {speed 0.6}} {sequence "up"} {sequence "down" {speed 2}}})"))
                                   .value;
    const auto scales = [&](const std::string& type, Game game) {
        return load_foot_unit(read_text("{game_entity " + type + " {Chassis \"foot\" " + strafe_rows(1) + "}}"), list,
                              game)
            .value.scales;
    };
    const AnimationScales soldier = scales("human", Game::as2);
    CHECK(soldier.at(Method::run, Gait::fast).value == 0.3);
    CHECK(soldier.at(Method::run, Gait::fast).source == ScaleSource::usual_clip);
    CHECK(soldier.at(Method::run, Gait::assault).clip == "run_bow_gun_down");
    CHECK(soldier.at(Method::run, Gait::walk).source == ScaleSource::assumed);
    CHECK(soldier.strafe[0].upper.source == ScaleSource::named_clip);
    CHECK(soldier.strafe[0].lower.value == 2);
    CHECK(scales("human", Game::goh).at(Method::run, Gait::fast).value == 0.6);
    CHECK(scales("actor", Game::as2).at(Method::run, Gait::fast).value == 1);
}

TEST_CASE("perks are looked up among the abilities, and veterancy adds to them") {
    const Workspace game = workspace_of({{"set/ability/stamina.set", R"({stamina {level "50%" 0.4} {level "top" 3}})"},
                                         {"set/ability/veterancy.set", R"({"lvl_1" from veterancy {"stamina" 0.5}})"}});
    const auto perks = [&](const std::string& inside, int veterancy = 0) {
        return load_perks(read_text("{breed {perks " + inside + "}}"), game, veterancy);
    };
    const Perks plain = perks(R"({"speed" 0.9} {"stamina" "50%"} {"health" "150%"})").value;
    CHECK(plain.speed == 0.9);
    CHECK(plain.stamina == 0.4);
    CHECK(plain.health == 1.5);
    CHECK(perks(R"({"stamina" "50%"})", 1).value.stamina == Approx(0.6));
    CHECK(perks(R"({"stamina" "51%"})").value.stamina == 3);
    CHECK(perks(R"({"stamina" "51%"})").findings.size() == 1);
    CHECK_FALSE(perks("", 2).ok());
}

TEST_CASE("a terrain's factor is the first number after its name") {
    const Workspace game = workspace_of(
        {{"set/pather.set",
          R"({Pathers {Profile "human" {Terrain "water" 0.4 0 "Swamp" 0.25}} {Profile "car" {Terrain "road" 1}}})"}});
    CHECK(load_terrain(game, "human").value == TerrainFactors{{"swamp", 0.25}, {"water", 0.4}});
    CHECK(load_terrain(game, "boat").value.empty());
}

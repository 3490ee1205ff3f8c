#include <map>
#include <string>
#include <vector>

#include "extkit/check/check.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace extkit;

namespace {

using Lines = std::vector<std::string>;
using Files = std::map<std::string, std::string>;

const std::string legs = R"({Chassis "foot" {Run {Slow 5 5 300} {Normal 9 5 300} {Fast 14 5 300}}})";
const std::string animations = "properties/animation/human/human_anm.ext";

Lines messages(const Files& files, Game game = Game::as2) {
    const test::TempFolder mod;
    for (const auto& [name, text] : files) mod.write("resource/" + name, text);
    const Workspace workspace(mod.path(), {.standalone = true, .game = game});
    Lines lines;
    for (const Finding& finding : check(workspace, {mod.path()}).findings) lines.push_back(finding.message);
    return lines;
}

Lines of_unit(const std::string& inside, Game game = Game::as2) {
    return messages({{"entity/u/u.def", "{actor " + inside + "}"}}, game);
}

}  // namespace

TEST_CASE("an animal needs three rows, and a soldier all") {
    CHECK(of_unit(legs).empty());
    CHECK(of_unit(R"({Chassis "foot" {Run {Slow 5 5 300} {Normal 9 5 300}}})") ==
          Lines{"no block writes run.fast, so this unit moves at the engine's own, slow speed there"});
    CHECK(of_unit("human " + legs)
              .at(0)
              .starts_with("no block writes run.sneak, run.spot, run.walk, run.bow, crawl.slow"));
}

TEST_CASE("a row is not missing if it is misspelt, or if another file may write it") {
    CHECK(of_unit(R"({Chassis "foot" {Run {Slow 5 5 300} {Normal 9 5 300} {Fsat 14 5 300}}})") ==
          Lines{"unknown key `Fsat`"});
    CHECK(of_unit(R"((include "gone.ext") {Chassis "foot" {Run {Slow 5 5 300}}})").size() == 1);
    CHECK(messages({{"properties/part.ext", R"({Chassis "foot" {Run {Slow 5 5 300}}})"}}).empty());
}

TEST_CASE("the stamina table is checked after merging") {
    const std::string part = R"({extender "vitality" {Stamina {inc {stay 1 1 1 1} {walk 1 1 1 1} {fast 1 1 1 1}}}})";
    CHECK(of_unit(part) == Lines{"the stamina table has no row for slow or normal, so stamina stands still there"});
    CHECK(of_unit(part + R"({extender "vitality" {Stamina {inc {slow 1 1 1 1} {normal 1 1 1 1}}}})").empty());
}

TEST_CASE("strafe sequences are checked only against a whole animation list") {
    const std::string man =
        R"({Chassis "foot" {Strafe {Left 4 0 0 9 1 "Side_Up" "side_dwon"} {Back 4 0 0 9 1 "pose" ""}}})";
    const std::string clips = R"({sequence "side_up"} {sequence "side_down"} {blend "pose"})";
    CHECK(messages({{"properties/man.ext", man}, {animations, "{animation " + clips + "}"}}) ==
          Lines{"the soldiers' animation list has no sequence `side_dwon`"});
    CHECK(messages({{"properties/man.ext", man}, {animations, "{animation (include \"gone.inc\") " + clips + "}"}})
              .size() == 1);
    CHECK(messages({{"properties/man.ext", man}}).empty());
}

TEST_CASE("speeds are lost before Locomotion in one game, and outside it in the other") {
    const std::string before = R"({Chassis "wheel" {speed {Fast 30}} {Locomotion {MaxSpeed 40}}})";
    const std::string after = R"({Chassis "wheel" {Locomotion {MaxSpeed 40}} {speed {Fast 30}}})";
    CHECK(of_unit(before) == Lines{"these speeds are lost, since a `Locomotion` block follows"});
    CHECK(of_unit(after).empty());
    CHECK(of_unit(after, Game::goh) ==
          Lines{"Gates of Hell ignores `speed`, so this vehicle moves at 5, 10 and 20 km/h"});
    CHECK(messages(
              {{"properties/car.ext", R"({Chassis "wheel" {speed {Fast 30}}})"},
               {"entity/u/u.def", R"({actor (include "/properties/car.ext") {Chassis {Locomotion {MaxSpeed 40}}}})"}})
              .empty());
}

TEST_CASE("a tracked vehicle needs a turn time in one of its blocks") {
    const std::string tank = R"({Chassis "track" {Locomotion {MaxSpeed 40}}})";
    CHECK(of_unit(tank) == Lines{"this tracked vehicle has no `TurnTime`, so it spins at 360 degrees a second"});
    CHECK(of_unit(tank + "{Chassis {Locomotion {TurnTime 9}}}").empty());
}

#include <nlohmann/json.hpp>

#include "cli/run_extkit.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using extkit::test::run_extkit;
using extkit::test::TempFolder;
using nlohmann::json;

namespace {

using extkit::test::says;

constexpr std::string_view walker =
    R"({Chassis "foot" {Run {Walk 5.4 1.8 400}} {Strafe {Left 4 0 0 9 1.5 "up" "down"}}})";

json ask(std::vector<std::string> arguments, std::string_view input = {}) {
    arguments.insert(arguments.end(), {"--format", "json"});
    return json::parse(run_extkit(arguments, input).out);
}

struct SpeedsInstall : TempFolder {
    SpeedsInstall() {
        write("game/resource/properties/human.ext", "human " + std::string(walker));
        write(
            "game/resource/properties/animation/human/human_anm.ext",
            R"({animation {sequence "walk_down" {speed 0.5}} {sequence "stroll" {speed 0.25}} {sequence "down" {speed 2}}})");
        write("game/resource/set/pather.set", R"({Pathers {Profile "human" {Terrain "swamp" 0.25}}})");
        write("mod/resource/entity/car/car.def",
              R"({actor {Chassis "wheel" {Locomotion {MaxSpeed 100} {TurnTime 10}}}})");
        write("mod/resource/set/breed/slow.set", R"({breed {perks {"speed" 0.5}}})");
    }
};

}  // namespace

TEST_CASE("speeds prints a table and says what it assumed") {
    const auto outcome = run_extkit({"speeds", "-", "--mode", "walk", "--mode", "assault"}, walker);
    CHECK(outcome.status == 0);
    CHECK(outcome.out ==
          "<stdin>\n"
          "  method  mode  km/h   m/s  turn deg/s     A    As   rate  As from\n"
          "  run     walk  5.40  1.50         400  1.80  1.00  3.000  assumed\n"
          "  run     bow   9.00  2.50           -     -     -      -  (default row)\n"
          "\n"
          "rate = km/h / A * As is how fast the clip plays; a strafe row has playback * As.\n"
          "An assumed As is not known, and taken as 1. --base GAME finds a soldier's, and --scale gives any.\n"
          "A default row is not written, so the unit moves at the engine's own speed.\n");
}

TEST_CASE("the samples load without a finding") {
    for (const char* sample : {"samples/human.ext", "samples/dog-angle.ext"}) {
        const auto outcome = run_extkit({"speeds", sample});
        CHECK(outcome.status == 0);
        CHECK(outcome.err.empty());
    }
}

TEST_CASE("As comes from the game, --sequence picks another clip, and the narrowest --scale wins") {
    const SpeedsInstall install;
    const auto unit = [&](std::vector<std::string> options) {
        options.insert(options.begin(), {"speeds", "res:/properties/human.ext", "--base", install.path("game"),
                                         "--mode", "walk", "--mode", "left"});
        return ask(options)["units"][0];
    };
    CHECK(unit({})["rows"][0]["rate"] == 1.5);
    CHECK(unit({})["rows"][0]["clip"] == "walk_down");
    CHECK(unit({})["strafe"][0]["lower_rate"] == 3);
    CHECK(unit({"--sequence", "run.walk=stroll"})["rows"][0]["scale"] == 0.25);
    CHECK(unit({"--scale", "2", "--sequence", "run.walk=stroll"})["rows"][0]["scale"] == 2);
    CHECK(unit({"--scale", "run.walk=3", "--scale", "2"})["rows"][0]["scale"] == 3);
    CHECK(unit({"--scale", "strafe=4"})["strafe"][0]["upper_rate"] == 6);

    const auto misspelt = run_extkit({"speeds", install.path("game"), "--sequence", "strol"});
    CHECK(misspelt.status == 2);
    CHECK(says(misspelt.err, "did you mean `stroll`?"));
}

TEST_CASE("a mod shows its vehicles and the soldier that it inherits") {
    const SpeedsInstall install;
    const json units = ask({"speeds", install.path("mod"), "--base", install.path("game"), "--game", "as2"})["units"];
    REQUIRE(units.size() == 2);
    CHECK(units[0]["inherited"] == true);
    CHECK(units[1]["vehicle"][0]["slow"] == 45);
    CHECK(units[1]["vehicle"][0]["turn"] == 36);
    CHECK(ask({"speeds", install.path("game")})["units"].size() == 1);
    CHECK(ask({"speeds", install.path("mod/resource/entity"), "--base", install.path("game")})["units"].size() == 1);
}

TEST_CASE("a row that cannot be read is not shown as a default, and none holds an infinity") {
    const json rows =
        ask({"speeds", "-", "--method", "swim"},
            R"({Chassis "foot" {Swim {Slow 1 2} {Normal 1 0 9} {Fast 1e300 1e-300 9}}})")["units"][0]["rows"];
    REQUIRE(rows.size() == 2);
    CHECK(rows[0]["rate"].is_null());
    CHECK(rows[1]["rate"].is_null());
}

TEST_CASE("CSV starts with a byte order mark only if it is not all ASCII") {
    const auto csv = [](const std::string& clip) {
        return run_extkit({"speeds", "-", "--format", "csv"},
                          "{Chassis \"foot\" {Strafe {Left 4 0 0 8 1 \"u\" \"" + clip + "\"}}}")
            .out;
    };
    CHECK(csv("step").starts_with("file,"));
    CHECK(csv("\xF8\xE0\xE3")
              .starts_with("\xEF\xBB\xBF"
                           "file,"));
    CHECK(csv("\xF8\xE0\xE3").find(",шаг,") != std::string::npos);
}

TEST_CASE("speeds writes CSV with one set of columns, and a chart") {
    CHECK(
        run_extkit({"speeds", "-", "--mode", "walk", "--mode", "left", "--format", "csv"}, walker).out ==
        "file,method,mode,speed,metres_per_second,animation,turn,scale,rate,clip,default,distance,mask,value,playback,"
        "upper,upper_rate,chassis\n"
        "<stdin>,run,walk,5.4,1.5,1.8,400,1,3,,false,,,,,,,\n"
        "<stdin>,strafe,left,9,2.5,,,1,1.5,down,false,4,0,0,1.5,up,1.5,\n");
    const std::string chart = run_extkit({"speeds", "-", "--format", "svg"}, walker).out;
    CHECK(says(chart, "&lt;stdin&gt;"));
    CHECK(says(chart, ">5.4<"));
}

TEST_CASE("speeds distinguishes wrong usage from a file without a chassis") {
    CHECK(run_extkit({"speeds", "-"}, "{mass 70}").status == 1);
    for (const char* scale : {"0", "fast", "run.assault=1", "fly=1"}) {
        CHECK(run_extkit({"speeds", "-", "--scale", scale}, walker).status == 2);
    }
}

TEST_CASE("move takes terrain from the pather and perks from a breed") {
    const SpeedsInstall install;
    const json answer = ask({"move", "res:/properties/human.ext", "--base", install.path("game"), "--distance", "3",
                             "--order", "patrol", "--terrain", "swamp", "--breed",
                             install.path("mod/resource/set/breed/slow.set"), "--turn", "100"});
    CHECK(answer["time"].get<double>() == Approx(16));
    CHECK(answer["turn_time"].get<double>() == Approx(0.5));
    CHECK(answer["segments"][0]["rate"].get<double>() == Approx(1.5 / 8));
}

TEST_CASE("move shows each stretch and why its gait differs") {
    const auto outcome = run_extkit(
        {"move", "samples/human.ext", "--distance", "40", "--order", "combat", "--load", "55", "--scale", "1"});
    CHECK(outcome.out ==
          "40 m in 10.92 s with 55 kg, at 13.18 km/h on average\n"
          "\n"
          "  from s  for s     m  stamina  gait   km/h   rate  As from  fires  why\n"
          "    0.00   6.60  31.4    100.0  fast  17.10  1.140  given    yes\n"
          "    6.60   4.32   8.6      1.0  slow   7.20  0.900  given    yes    not fast: low stamina\n"
          "\n"
          "At the end: stamina 1 of 100, health 100 of 100.\n");
}

TEST_CASE("move strafes only for the AI") {
    const std::vector<std::string> strafe = {"move", "-", "--distance", "2.5", "--strafe", "left"};
    CHECK(ask(strafe, walker)["strafe"]["upper"] == "up");
    CHECK(ask(strafe, walker)["time"].get<double>() == Approx(1));
    CHECK(ask({"move", "-", "--distance", "2.5", "--strafe", "left", "--player"}, walker)["strafe"].is_null());
}

TEST_CASE("move fails with the cause") {
    const auto move = [](std::vector<std::string> options, std::string_view input = walker) {
        options.insert(options.begin(), {"move", "-", "--distance", "10"});
        return run_extkit(options, input);
    };
    CHECK(move({}).status == 2);
    CHECK(move({"--gait", "fast", "--order", "move"}).status == 2);
    CHECK(move({"--gait", "fast", "--load", "-1"}).status == 2);
    CHECK(says(move({"--gait", "fast", "--terrain", "0"}).err, "the unit never arrives, since its speed is 0"));
    CHECK(says(move({"--gait", "fast", "--perk", "stamina=0"}).err, "the stamina perk is not above 0"));
    CHECK(move({"--gait", "fast"}, R"({Chassis "foot" {Run {Fast x 1 1}}})").status == 1);
    CHECK(says(move({"--gait", "walk", "--format", "svg"}).out, "walk: 5.4 km/h, legs at 3"));
}

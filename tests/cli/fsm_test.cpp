#include <nlohmann/json.hpp>

#include "cli/run_extkit.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace extkit::test;
using Json = nlohmann::json;

namespace {

using extkit::test::says;

const std::string game = "samples/machines/game_flow.ext";
const std::string sample_guard = "samples/machines/guard.ext";
const std::string scout = "samples/machines/scout_fsm.ext";

}  // namespace

TEST_CASE("the sample machines have no findings") {
    const Outcome outcome = run_extkit({"check", "samples/machines", "--standalone", "--format", "json"});
    CHECK(Json::parse(outcome.out)["findings"] == Json::array());
}

TEST_CASE("fsm run shows exits, actions and entries") {
    const Outcome outcome = run_extkit({"fsm", "run", game, "+11", "skpi"});
    CHECK(outcome.out == R"(start
  enter     intro
  enter     video
  do        play_video "intro.avi"
  =>        video
+11
  at        10 s
  timer     video
  take      video: after 10 s -> logo
  exit      video
  enter     logo
  do        show_logo
  at        11 s
  =>        logo
skpi
  ignore    skpi
  =>        logo
)");
    CHECK(says(outcome.err, "did you mean `skip`?"));
}

TEST_CASE("fsm run takes fields, answers and several variables") {
    const Outcome outcome =
        run_extkit({"fsm", "run", sample_guard, "hp=50, armour=1", "hit:part='left, arm',damage=30", "can_see()=true"});
    CHECK(says(outcome.out, R"(hit:part='left, arm',damage=30
  refuse    alive: hit [event.damage <= armour]
  take      alive: hit
  set       hp = 20
  when      hp == 0 is false
  do        bleed "left, arm" 20
)"));
    CHECK(outcome.out.ends_with("  =>        chasing\n"));

    const auto error_of = [](const std::string& input) {
        const Outcome refused = run_extkit({"fsm", "run", sample_guard, input});
        return refused.status == 2 ? refused.err : "";
    };
    CHECK(says(error_of("hit:damge=3"), "did you mean `damage`?"));
    CHECK(says(error_of("hti:damage=3"), "did you mean `hit`?"));
    CHECK(says(error_of("hit:damage=much"), "cannot set `damage`"));
    CHECK(says(error_of("hit:damage=1,part"), "`part` has no value"));
    CHECK(says(error_of("cansee()=true"), "did you mean `can_see`?"));
    CHECK(says(error_of("hp=1,armor=2"), "did you mean `armour`?"));
}

TEST_CASE("fsm run gives a string all that follows it, and seeds random()") {
    const TempFolder folder;
    folder.write("a.ext", R"x({Machine "m" {Var "s" ""} {Var "n" 0} {State "a" {Enter {Set "n" "random()"}}}})x");
    const auto vars_after = [&](const std::string& input, const std::string& seed = "0") {
        const Outcome outcome =
            run_extkit({"fsm", "run", folder.path("a.ext"), input, "--seed", seed, "--format", "json"});
        return Json::parse(outcome.out)["steps"][1]["vars"];
    };
    CHECK(vars_after("s=a,n=2")["s"] == "a,n=2");
    CHECK(vars_after("s='tis, so")["s"] == "'tis, so");
    CHECK(vars_after("s='a',n=2") == Json{{"s", "a"}, {"n", 2}});
    CHECK(vars_after("x", "1")["n"] != vars_after("x", "2")["n"]);
}

TEST_CASE("fsm graph shows fields, computed values and choices") {
    const std::string dot = run_extkit({"fsm", "graph", sample_guard}).out;
    CHECK(says(dot, "hit / [hp == 0] raise die"));
    CHECK(says(dot, "hit / [else] do bleed (event.part) (hp)"));
    CHECK(says(dot, "after (8 * random()) s"));
    const Json graph = Json::parse(run_extkit({"fsm", "graph", sample_guard, "--format", "json"}).out);
    CHECK(graph["fields"]["hit"] == Json{{"damage", 0}, {"part", "body"}});
    CHECK(graph["functions"] == Json{{"can_see", false}});
    CHECK(graph["edges"][1]["actions"][1]["else"][0]["arguments"][1] == Json{{"value", "hp"}});
    CHECK(graph["edges"][4]["delay"] == Json{{"value", "8 * random()"}});
}

TEST_CASE("fsm run takes a script, saves, and resumes") {
    const TempFolder folder;
    const std::string saved = folder.path("saved.json");
    CHECK(run_extkit({"fsm", "run", game, "--script", "-", "pause", "--save", saved}, "; go\r\nskip\r\nplay\n\nlives=1")
              .status == 0);
    const Json steps =
        Json::parse(run_extkit({"fsm", "run", game, "--resume", saved, "resume", "--format", "json"}).out)["steps"];
    CHECK(steps[0]["covered"] == Json{"playing"});
    CHECK(steps[1]["active"] == Json{"forest"});
    CHECK(steps[1]["vars"]["lives"] == 1);
    CHECK(steps[1]["did"].dump() == R"([["unmute"]])");

    const Outcome refused = run_extkit({"fsm", "run", "samples/machines/sentry.ext", "--resume", saved});
    CHECK(refused.status == 1);
    CHECK(says(refused.err, "it is of the machine `game`, not `sentry`"));
}

TEST_CASE("fsm run refuses a wrong input before it starts, but goes on when asking") {
    for (const char* input : {"+soon", "+-1", "+1e99", "lifes=1", "lives=many"}) {
        const Outcome outcome = run_extkit({"fsm", "run", game, "skip", input});
        CHECK(outcome.status == 2);
        CHECK(outcome.out.empty());
    }
    const Outcome asked = run_extkit({"fsm", "run", game, "--interactive"}, "+soon\n?\nskip\n:q\nplay\n");
    CHECK(asked.status == 0);
    CHECK(asked.out.ends_with("=>        menu\n"));
    CHECK(says(asked.err, "skip, +10, lives=3"));

    const Outcome flooded = run_extkit({"fsm", "run", game, "--interactive"}, std::string(70'000, ' ') + "skip\n");
    CHECK(says(flooded.err, "the line is longer than"));
    CHECK_FALSE(says(flooded.out, "skip"));
}

TEST_CASE("fsm run names a cycle and where it is written") {
    const Outcome outcome =
        run_extkit({"fsm", "run", "-", "--format", "json"},
                   "{Machine \"m\"\n{State \"a\" {Always {To \"b\"}}} {State \"b\" {Always {To \"a\"}}}}");
    CHECK(outcome.status == 1);
    CHECK(Json::parse(outcome.out)["error"]["line"] == 2);
    CHECK(says(outcome.err, "`a` -> `b` -> `a`"));
}

TEST_CASE("fsm run drives a stance graph") {
    const Outcome outcome =
        run_extkit({"fsm", "run", scout, "move", "fire", "+4", "subset=armed", "reload,down", "--format", "json"});
    std::string states;
    for (const Json parsed = Json::parse(outcome.out); const Json& step : parsed["steps"]) {
        states += step["active"][0].get<std::string>() + std::to_string(step["pending"].size()) + " ";
    }
    CHECK(states == "stand0 walk0 walk1 stand1 stand0 stand0 ");
}

TEST_CASE("fsm route says what blocks a request") {
    const Outcome outcome = run_extkit({"fsm", "route", scout, "--from", "lie", "--request", "fire"});
    CHECK(outcome.status == 1);
    CHECK(says(outcome.out, "stand_fire  the subset `default` disables the tag `weapon`"));
    CHECK(says(outcome.out, "there is a route with --subset armed"));
    CHECK(says(run_extkit({"fsm", "route", scout, "--from", "lei", "--request", "up"}).err, "did you mean `lie`?"));
}

TEST_CASE("fsm graph shows only the neighbours when asked") {
    const Json near = Json::parse(run_extkit({"fsm", "graph", scout, "--around", "lie", "--format", "json"}).out);
    std::string states;
    for (const Json& state : near["states"]) states += state["name"].get<std::string>() + " ";
    CHECK(states == "kneel lying_down lie tumble slump ");
    const std::string dot = run_extkit({"fsm", "graph", game, "--around", "paused"}).out;
    CHECK(says(dot, R"("playing" -> "paused")"));
    CHECK_FALSE(says(dot, "video"));
}

TEST_CASE("names stay text in every format of fsm graph") {
    const auto graph = [](const std::string& format) {
        return run_extkit({"fsm", "graph", "-", "--format", format},
                          R"({Machine "m" {State "a\"<b>&\\\t" {On "go-on" "go_on" {To "class"}}} {Final "class"}})")
            .out;
    };
    CHECK(says(graph("dot"), R"([label="a\"<b>&amp;\\\\t"])"));
    CHECK(says(graph("mermaid"), R"(state "a#34;#60;b#62;#38;#92;#92;t" as s0)"));
    CHECK(Json::parse(graph("json"))["states"][0]["name"] == "a\"<b>&\\\t");
    const std::string header = graph("cpp");
    CHECK(says(header, "    a_b = 0,\n    class_ = 1,\n"));
    CHECK(says(header, "    go_on_2 = 2,\n    go_on = 3,\n"));
    CHECK(says(header, R"("a\042<b>&\134\011")"));
}

TEST_CASE("one of several machines must be named") {
    const std::string text = "{Machine a {State x}} {Machine b {State y}}";
    const Outcome unnamed = run_extkit({"fsm", "graph", "-"}, text);
    CHECK(unnamed.status == 2);
    CHECK(says(unnamed.err, "say which machine with --machine"));
    CHECK(says(unnamed.err, "the file has a and b"));
    CHECK(run_extkit({"fsm", "graph", "-", "--machine", "b"}, text).status == 0);
}

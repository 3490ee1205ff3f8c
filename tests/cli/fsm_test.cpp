#include <nlohmann/json.hpp>

#include "cli/run_extkit.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace extkit::test;
using Json = nlohmann::json;

namespace {

using extkit::test::says;

const std::string game = "samples/machines/game_flow.ext";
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

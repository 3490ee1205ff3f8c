#include <nlohmann/json.hpp>

#include "cli/run_extkit.hpp"
#include "support/catch.hpp"

using extkit::test::run_extkit;
using nlohmann::json;

namespace {

const std::string evening = "samples/interactions/evening.ext";

}  // namespace

TEST_CASE("compat shows the clashing lines") {
    const auto outcome = run_extkit({"compat", evening, "drink", "sit", "watch_tv", "read"});
    CHECK(outcome.status == 1);
    CHECK(outcome.out == R"(not compatible: 2 conflicts

drink and read clash over hands
  samples/interactions/evening.ext:13  drink  {Hold "mug"}
  samples/interactions/evening.ext:36  read   {Hold "novel" both}

watch_tv and read clash over gaze
  samples/interactions/evening.ext:28  watch_tv  {Gaze "tv"}
  samples/interactions/evening.ext:37  read      {Gaze "novel"}
)");
}

TEST_CASE("compat gives a witness") {
    const auto outcome = run_extkit({"compat", evening, "drink", "sit", "watch_tv", "--format", "json"});
    CHECK(outcome.status == 0);
    const json witness = json::parse(outcome.out)["witness"];
    CHECK(witness["channels"] == json{{"gaze", "tv"}, {"posture", "sit"}});
    CHECK(witness["hands"] == json{{"left", nullptr}, {"right", "mug"}});
    CHECK(witness["position"] == json{4, 2.5});
    CHECK(witness["heading"] == 180);
}

TEST_CASE("with no names, compat gives the matrix") {
    const json matrix = json::parse(run_extkit({"compat", evening, "--format", "json"}).out);
    CHECK(matrix["matrix"][3] == json{false, true, false, true});
    CHECK(matrix["conflicts"].size() == 2);
    CHECK(run_extkit({"compat", evening}).out.find("\nread      hands  fits  gaze      -\n") != std::string::npos);
}

TEST_CASE("an unmet requirement is shown, and does not change the answer") {
    const auto outcome =
        run_extkit({"compat", "-", "a"}, "{Interaction a {Requires tv power on}} {Scene s {Object tv}}");
    CHECK(outcome.status == 0);
    CHECK(outcome.out.ends_with("a  {Requires tv power on}\n"));
}

TEST_CASE("compat answers for the actor that is named, or for the only one") {
    const std::string text =
        "{Interaction a {Sight tv} {Facing 90 10} {Circle 0 0 1}} {Scene s {Object tv {Position 9 0}} {Actor x {View "
        "90}}";
    CHECK(run_extkit({"compat", "-", "a"}, text + "}").status == 1);
    CHECK(run_extkit({"compat", "-", "a"}, text + "{Actor y}}").status == 0);
    CHECK(run_extkit({"compat", "-", "a", "--actor", "x"}, text + "{Actor y}}").status == 1);
}

TEST_CASE("wrong names are wrong usage") {
    const auto misspelt = run_extkit({"compat", evening, "drnik"});
    CHECK(misspelt.status == 2);
    CHECK(misspelt.err.find("did you mean `drink`?") != std::string::npos);
    CHECK(run_extkit({"compat", "-"}, "{Interaction a} {Scene s} {Scene t}").err.find("say which scene with --scene") !=
          std::string::npos);
}

TEST_CASE("the floor plan distinguishes areas from slots") {
    const std::string svg = run_extkit({"compat", evening, "drink", "sit", "watch_tv", "--format", "svg"}).out;
    const std::size_t anywhere = svg.find(">anywhere<");
    const std::size_t slots = svg.find(">at the ringed slots<");
    const std::size_t area = svg.find(">in the shaded area<");
    CHECK(anywhere < slots);
    CHECK(slots < area);
    CHECK(area != std::string::npos);
}

TEST_CASE("compat says when an actor would be its own object") {
    const std::string text = R"({Interaction "greet" {Circle "bob" 2}} {Scene "hall" {Actor "ann"} {Actor "bob"}})";
    CHECK(run_extkit({"compat", "-", "greet", "--actor", "ann"}, text).status == 0);
    const auto outcome = run_extkit({"compat", "-", "greet", "--actor", "bob"}, text);
    CHECK(outcome.status == 1);
    CHECK(outcome.out.find("greet cannot hold: bob is the actor itself") != std::string::npos);
}

TEST_CASE("at no search limit does compat silently give an incomplete answer") {
    for (const std::vector<std::string>& names : {std::vector<std::string>{}, {"drink", "watch_tv", "read"}}) {
        const auto ask = [&](int limit) {
            std::vector<std::string> arguments{"compat", evening};
            arguments.insert(arguments.end(), names.begin(), names.end());
            arguments.insert(arguments.end(), {"--format", "json", "--search-limit", std::to_string(limit)});
            return run_extkit(arguments);
        };
        const auto whole = ask(1'000'000);
        CHECK(json::parse(whole.out)["limits"].empty());
        CHECK(ask(1).out != whole.out);
        for (int limit = 1; limit < 2000; limit *= 2) {
            const auto outcome = ask(limit);
            if (outcome.out == whole.out) continue;
            CHECK(json::parse(outcome.out)["limits"] == json::array({"search"}));
            CHECK(outcome.status == 1);
            CHECK(outcome.err.find("--search-limit") != std::string::npos);
        }
    }
}

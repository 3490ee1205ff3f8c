#include <nlohmann/json.hpp>

#include "cli/run_extkit.hpp"
#include "extkit/document/edit.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace extkit;
using nlohmann::json;
using test::run_extkit;

namespace {

constexpr std::string_view human = "{Chassis \"foot\"\r\n\t{Run {Walk 8 2 200}}\r\n}\r\n";

struct Install : test::TempFolder {
    Install()
        : TempFolder({{"game/resource/properties/human.ext", human},
                      {"game/resource/entity/a.def", "{actor (include \"/properties/human.ext\")}"},
                      {"game/resource/entity/b.def", "{actor (include \"/properties/human.ext\")}"},
                      {"game/resource/entity/dog.def", "{actor\n{Chassis \"foot\" {Run {Walk 9 9 90}}}}"}}) {}

    [[nodiscard]] test::Outcome slow_down(const std::vector<std::string>& more) const {
        std::vector<std::string> words = {
            "set",       "res:/properties/human.ext", "chassis/*/*", "--column", "speed", "--times", "0.5", "--base",
            path("game")};
        words.insert(words.end(), more.begin(), more.end());
        return run_extkit(words);
    }
};

}  // namespace

TEST_CASE("get shows where values are written") {
    const std::string text = "(define \"m\"\n{Walk %s 2 \"x\"})\n(\"m\" s(5.25))";
    CHECK(run_extkit({"get", "-", "walk"}, text).out == "walk  5.25 2 \"x\"  <stdin>:2  5.25 from <stdin>:3\n");
    const json match = json::parse(run_extkit({"get", "-", "walk", "--format", "json"}, text).out).at("matches").at(0);
    CHECK(match.at("values") == json{5.25, 2, "x"});
    CHECK(match.at("line") == 2);
    CHECK(match.at("places").at(0).at("line") == 3);
}

TEST_CASE("get searches a folder, and its status distinguishes no match from wrong usage") {
    const Install install;
    const test::Outcome found = run_extkit({"get", install.path("game"), "**/walk", "--format", "json"});
    CHECK(json::parse(found.out).at("matches").size() == 4);
    CHECK(run_extkit({"get", install.path("game"), "nothing"}).status == 1);
    CHECK(run_extkit({"get", install.path("game"), "a["}).status == 2);
    CHECK(run_extkit({"get", install.path("absent.ext"), "a"}).status == 2);
    CHECK(run_extkit({"get", "res:/absent.ext", "a", "--base", install.path("game")}).status == 2);
    CHECK(run_extkit({"get", "-", "a", "--base", install.path("absent")}).status == 2);
}

TEST_CASE("set copies a base file into the mod, and never changes the base") {
    const Install install;
    const std::string copy = "mod/resource/properties/human.ext";
    CHECK(install.slow_down({}).status == 1);

    const test::Outcome preview = install.slow_down({"--into", install.path("mod"), "--diff"});
    CHECK(preview.out.starts_with("--- /dev/null\n+++ "));
    CHECK(preview.out.ends_with("@@ -0,0 +1,3 @@\n+{Chassis \"foot\"\r\n+\t{Run {Walk 4 2 200}}\r\n+}\r\n"));
    CHECK_FALSE(is_folder(install.path("mod")));

    CHECK(install.relative(install.slow_down({"--into", install.path("mod")}).out) ==
          "chassis[foot]/run/walk  speed  8  ->  4  mod/resource/properties/human.ext:2\n"
          "Not reached, since they have values of their own:\n"
          "  game/resource/entity/dog.def:2\n");
    CHECK(install.read(copy) == "{Chassis \"foot\"\r\n\t{Run {Walk 4 2 200}}\r\n}\r\n");

    CHECK(install.slow_down({"--into", install.path("mod")}).status == 0);
    CHECK(install.read(copy) == "{Chassis \"foot\"\r\n\t{Run {Walk 2 2 200}}\r\n}\r\n");
    CHECK(install.read("game/resource/properties/human.ext") == human);
}

TEST_CASE("a file that changed after it was read is not overwritten") {
    const test::TempFolder folder = {{"a.ext", "{a 1}"}};
    const std::string path = folder.path("a.ext");
    const EditPlan plan = plan_edit(Workspace(path), path, Query("a"), {.values = {"2"}});
    folder.write("a.ext", "{a 3}");
    CHECK(write_change(plan.files.at(0)).value_or(Finding()).message ==
          "cannot write the file: it has changed since it was read");
    CHECK(folder.read("a.ext") == "{a 3}");
}

TEST_CASE("diff reports a change in a shared file once") {
    const Install install;
    install.write("mod/resource/properties/human.ext", "{chassis \"foot\" {run {walk 7 2 200} {fast 9 9 9}}}");
    install.write("mod/resource/entity/new.def", "{actor}");
    const test::Outcome outcome =
        run_extkit({"diff", install.path("game"), install.path("mod"), "--base", install.path("game")});
    CHECK(outcome.status == 1);
    CHECK(outcome.out ==
          "properties/human.ext\n"
          "  ~ chassis[foot]/run/walk  8 2 200 -> 7 2 200  (also in 2 other files)\n"
          "  + chassis[foot]/run/fast  9 9 9  (also in 2 other files)\n"
          "+ entity/new.def\n");
    CHECK(run_extkit({"diff", install.path("game"), install.path("game")}).status == 0);
}

TEST_CASE("diff compares two files") {
    const test::TempFolder folder = {{"a.ext", "human {mass 70}"}};
    const test::Outcome outcome =
        run_extkit({"diff", folder.path("a.ext"), "-", "--format", "json"}, "actor {mass 71}");
    const json differences = json::parse(outcome.out).at("differences");
    REQUIRE(differences.size() == 2);
    CHECK(differences[0].at("new").at("values") == json{"actor"});
    CHECK(differences[1].at("path") == "mass");
    CHECK(differences[1].at("old").at("values") == json{70});
    CHECK(run_extkit({"diff", folder.path("a.ext"), folder.path()}).status == 2);
}

TEST_CASE("diff sees text under flags, other formats, and files beside the resources") {
    const test::TempFolder folder = {{"a/resource/set/a.set", "(mod \"mp\" {cost 1})"},
                                     {"b/resource/set/a.set", "(mod \"mp\" {cost 2})"},
                                     {"a/resource/body.ply", "{\x01"},
                                     {"b/resource/body.ply", "{\x02"},
                                     {"a/notes/en.txt", "x"},
                                     {"b/notes/en.txt", "y"}};
    const auto diff = [&folder](const std::string& a, const std::string& b) {
        return run_extkit({"diff", folder.path(a), folder.path(b)});
    };
    CHECK(diff("a", "b").out ==
          "~ body.ply  (other bytes)\nset/a.set\n  ~ cost  1 -> 2  (with the flag `mp`)\n"
          "~ ../notes/en.txt  (other bytes)\n");
    CHECK(diff("a/resource/set/a.set", "b/resource/set/a.set").out == "~ cost  1 -> 2  (with the flag `mp`)\n");
    CHECK(diff("a/resource/body.ply", "b/resource/body.ply").status == 1);
    CHECK(diff("a/resource/body.ply", "a/resource/body.ply").status == 0);
}

TEST_CASE("set lists what changes with a shared value") {
    const test::TempFolder folder = {{"a.def", "(define \"m\" {slow (* %v 0.5)} {fast %v})\n(\"m\" v(10))"}};
    std::vector<std::string> words = {"set",    folder.path("a.def"), "fast", "20", "--shared",
                                      "--diff", "--format",           "json"};
    const json effect = json::parse(run_extkit(words).out).at("effects").at(0);
    CHECK(effect.at("path") == "slow");
    CHECK(effect.at("new") == "10");
    words.resize(5);
    CHECK(folder.relative(run_extkit(words).out) ==
          "fast  value 1  10  ->  20  a.def:2\nThese change with it:\n  slow  value 1  5  ->  10  a.def:1\n");
}

TEST_CASE("fmt checks, formats and refuses") {
    const test::TempFolder folder = {{"a.ext", "{a  1}"}, {"b.ext", "{b 1}\n"}, {"notes.txt", "{c  1}"}};
    const test::Outcome checked = run_extkit({"fmt", folder.path(), "--check"});
    CHECK(checked.status == 1);
    CHECK(folder.relative(checked.out) == "a.ext\n");
    CHECK(folder.read("a.ext") == "{a  1}");

    folder.write("broken.ext", "{d  1");
    CHECK(run_extkit({"fmt", folder.path()}).status == 1);
    CHECK(folder.read("a.ext") == "{a 1}\n");
    CHECK(folder.read("broken.ext") == "{d  1");
    CHECK(folder.read("notes.txt") == "{c  1}");
    CHECK(run_extkit({"fmt", "-", "--brackets", "angle"}, "{a  1}").out == "<a 1>\n");
}

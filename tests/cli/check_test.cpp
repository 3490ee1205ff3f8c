#include "extkit/check/check.hpp"

#include <nlohmann/json.hpp>

#include "cli/run_extkit.hpp"
#include "extkit/report/check.hpp"
#include "extkit/source/folder_watch.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace extkit;
using nlohmann::json;
using test::run_extkit;
using test::TempFolder;

namespace {

using extkit::test::says;

constexpr std::string_view unit = "mod/resource/entity/u/u.def";

}  // namespace

TEST_CASE("the rules whose examples cannot be text are triggered too") {
    const TempFolder folder({{"wide.def", std::string_view("\xFF\xFE{\0", 4)}, {"deep.def", std::string(1001, '{')}});
    const std::string report = run_extkit({"check", folder.path()}).out;
    CHECK(says(report, "[wrong-encoding]"));
    CHECK(says(report, "[limit-exceeded]"));
}

TEST_CASE("docs/rules.md is what the rule tables say") {
    const bool is_current =
        read_from_disk("docs/rules.md", 1U << 20U).bytes == run_extkit({"explain", "--format", "markdown"}).out;
    CHECK(is_current);
}

TEST_CASE("explain takes a rule, or the game's own message") {
    CHECK(says(run_extkit({"explain", "decimal-comma"}).out, "{mass 5,25}"));
    CHECK(run_extkit({"explain", "Error: Define not found (unit.def)"}).out.starts_with("unknown-macro"));
    CHECK(says(run_extkit({"explain", "block", "terminator", "expected"}).out, "unclosed-block"));
    CHECK(says(run_extkit({"explain", "unclosed-blok"}).err, "did you mean `unclosed-block`?"));
}

TEST_CASE("the samples are clean, but for the one that is broken on purpose") {
    const json report = json::parse(run_extkit({"check", "samples", "--standalone", "--format", "json"}).out);
    std::string rules;
    for (const json& finding : report["findings"]) {
        CHECK(finding["file"] == "samples/broken-mod/resource/entity/sniper/sniper.def");
        rules += finding["rule"].get<std::string>() + " ";
    }
    CHECK(rules == "unfilled-placeholder unclosed-block decimal-comma unknown-extender ");
}

TEST_CASE("the status distinguishes errors from warnings and from wrong usage") {
    const TempFolder folder({{unit, "{actor {mas 1}}"}});
    CHECK(run_extkit({"check", folder.path("mod")}).status == 0);
    CHECK(run_extkit({"check", folder.path("mod"), "--fail-on", "fatal"}).status == 1);
    CHECK(run_extkit({"check", folder.path("mod"), "--rule", "unknown-key=error"}).status == 1);
    CHECK(run_extkit({"check", folder.path("absent")}).status == 2);
    CHECK(run_extkit({"check", "-", "--format", "short"}, "{a 1,5}").out ==
          "<stdin>:1:4: error: `1,5` has a decimal comma [decimal-comma]\n");
}

TEST_CASE("SARIF and GitHub annotations carry the place") {
    const TempFolder folder({{"my mod,1/a.def", "{actor\n{mass 1,5}}"}});
    const json run = json::parse(run_extkit({"check", folder.path(), "--format", "sarif"}).out)["runs"][0];
    const json place = run["results"][0]["locations"][0]["physicalLocation"];
    CHECK(run["tool"]["driver"]["rules"][0]["id"] == "decimal-comma");
    CHECK(place["artifactLocation"]["uri"].get<std::string>().ends_with("/my%20mod%2C1/a.def"));
    CHECK(place["region"] == json{{"startLine", 2}, {"startColumn", 7}, {"endLine", 2}, {"endColumn", 10}});
    CHECK(says(run_extkit({"check", folder.path(), "--format", "github"}).out,
               "my mod%2C1/a.def,line=2,col=7,endColumn=10,title=decimal-comma::"));
}

TEST_CASE("SARIF has what GitHub needs, and its fingerprints survive moved lines") {
    const TempFolder folder({{".git/HEAD", ""}, {"mod/a.def", "{actor\n{mass 1,5}\n{mass 1,5}\n}"}});
    const auto sarif = [&folder](const std::string& path) {
        return json::parse(run_extkit({"check", folder.path(path), "--format", "sarif"}).out)["runs"][0];
    };
    const json run = sarif("mod");
    CHECK_FALSE(run["tool"]["driver"]["rules"][0].at("shortDescription").at("text").get<std::string>().empty());
    CHECK(run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "mod/a.def");
    CHECK(run["results"].front().at("partialFingerprints") != run["results"].back().at("partialFingerprints"));
    folder.write("mod/a.def", "\n\n{actor\n\t{mass 1,5}\n}");
    CHECK(sarif("mod")["results"][0]["partialFingerprints"] == run["results"][0]["partialFingerprints"]);

    CheckResult whole;
    whole.findings.push_back({.rule = "unreadable-file", .location = {.file = "a.def"}});
    CHECK(json::parse(to_sarif(whole))["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["region"] ==
          json{{"startLine", 1}, {"startColumn", 1}, {"endLine", 1}, {"endColumn", 1}});
}

TEST_CASE("--fix makes only the safe repairs and changes no other byte, and --diff changes none") {
    const std::string before = "; \xF8\xE0\xE3\r\n{actor\r\n\t{Turn 1,5 .5 2,25} // \xE0\r\n\t{mas 1,000}\r\n}";
    const TempFolder folder({{unit, before}});
    CHECK(says(run_extkit({"check", folder.path("mod"), "--diff"}).out, "+\t{Turn 1.5 0.5 2.25} ; \xE0\r\n"));
    CHECK(folder.read(unit) == before);
    CHECK(run_extkit({"check", folder.path("mod"), "--fix"}).status == 1);
    CHECK(folder.read(unit) == "; \xF8\xE0\xE3\r\n{actor\r\n\t{Turn 1.5 0.5 2.25} ; \xE0\r\n\t{mas 1,000}\r\n}");
}

TEST_CASE("a baseline survives moved lines, and hides no new finding") {
    const TempFolder folder({{unit, "{actor\n{mas 1}\n}"}});
    const std::string baseline = folder.path("mod/known.json");
    REQUIRE(run_extkit({"check", folder.path("mod"), "--write-baseline", baseline}).status == 0);
    CHECK(folder.read("mod/known.json") ==
          "{\"version\": 1, \"findings\": [\n"
          "  {\"file\":\"resource/entity/u/u.def\",\"rule\":\"unknown-key\",\"text\":\"{mas "
          "1}\",\"word\":\"mas\",\"count\":1}\n]}\n");

    folder.write(unit, "{actor\n{msas 2}\n\t{mas  1} ; moved\n}");
    const json report =
        json::parse(run_extkit({"check", folder.path("mod"), "--baseline", baseline, "--format", "json"}).out);
    REQUIRE(report["findings"].size() == 1);
    CHECK(report["findings"][0]["line"] == 2);

    folder.write("mod/known.json", R"({"version": 2, "findings": []})");
    CHECK(says(run_extkit({"check", folder.path("mod"), "--baseline", baseline}).err, "later release"));
}

TEST_CASE("extkit.ext holds a mod's settings for every command") {
    const TempFolder folder(
        {{"mod/extkit.ext",
          R"({Project {Version 1} {Base "..\the game"} {Game goh} {Exclude "old"} {Rule "unknown-key" off}})"},
         {"the game/resource/properties/t.inc", "{mass 5}"},
         {unit, "{actor (include \"/properties/t.inc\") {mas 1}}"},
         {"mod/mod.info", "{mod}"},
         {"mod/resource/old/x.def", "{"}});
    CHECK(run_extkit({"check", folder.path("mod")}).out == "Checked 2 files: no findings.\n");
    CHECK(run_extkit({"expand", folder.path(unit), "--format", "line"}).out == "{actor {mass 5} {mas 1}}\n");

    folder.write("secrets/key", "x");
    folder.write("mod/extkit.ext", R"({Project {Base "../secrets"}})");
    CHECK(says(run_extkit({"check", folder.path("mod")}).err, "is not a game, a mod or an archive"));
}

TEST_CASE("a mod that deletes what the game includes is the cause") {
    const TempFolder folder({{"game/resource/entity/a.def", "{actor (include \"/properties/t.inc\")}"},
                             {"game/resource/properties/t.inc", ""},
                             {"mod/mod.info", "{mod} {delete \"resource/properties/\"}"},
                             {unit, "{actor}"}});
    CHECK(says(run_extkit({"check", folder.path("mod"), "--base", folder.path("game")}).out, "[missing-include]"));
}

TEST_CASE("expand prints text, one line or JSON") {
    const std::string text = "<Run <Walk 0x10 \"s\" w> <## Off>>";
    CHECK(run_extkit({"expand", "-"}, text).out == "{Run\n\t{Walk 16 \"s\" w}\n\t{## Off}\n}\n");
    CHECK(
        json::parse(run_extkit({"expand", "-", "--format", "json"}, text).out)["documents"][0]["items"] ==
        json::parse(
            R"([{"key": "run", "items": [{"key": "walk", "items": [16, "s", {"word": "w"}]}, {"key": "off", "disabled": true, "items": []}]}])"));
}

TEST_CASE("a watch sees files change, appear and go") {
    const TempFolder folder({{"a/changed", "1"}, {"a/gone", ""}, {"same", ""}});
    FolderWatch watch({folder.path()});
    folder.write("a/changed", "22");
    folder.write("new", "");
    std::filesystem::remove(to_path(folder.path("a/gone")));
    CHECK(watch.changes() == std::vector{folder.path("a/changed"), folder.path("new"), folder.path("a/gone")});
    CHECK(watch.changes().empty());
}

TEST_CASE("a mod that drops a name which the game's own units use is the cause") {
    const TempFolder folder({{"game/resource/entity/a.def", "{actor {PatherID \"tank\"}}"},
                             {"game/resource/set/pather.set", "{Pathers {Profile \"tank\"}}"},
                             {"mod/resource/set/pather.set", "{Pathers {Profile \"human\"}}"}});
    CHECK(says(run_extkit({"check", folder.path("mod"), "--base", folder.path("game")}).out, "[unknown-pather]"));
}

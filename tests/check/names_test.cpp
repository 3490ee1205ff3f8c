// Kinds of file and of name as a user's schema describes them, and what is said about a name that does not resolve.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "extkit/check/session.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/temp_folder.hpp"

using namespace extkit;
using test::brief;
using test::Files;

namespace {

const std::string quest_schema = R"({Schema {Version 2}
    {Name "quest" {Unique}}
    {Name "stage" {Scope root}}
    {Name "portrait file" {Path "/art/%.png" "/art/%.tga"} {Needs "art"}}
    {Name "rank"}
    {Name "guild"}
    {File "quest file" {Path "/quests/**/*.quest"} {With "stages"} {Key "quest" {Is "quest"}}}
    {File "stage list" {Path "/quests/**/stages"} {Part} {Key "stage" {Declares stage}}}
    {File "guild list" {Path "/quests/guilds.set"} {AnyKey {Declares guild {At key} {Parent}} {Key "rank" {Declares rank {Within parent}}}}}
    {Shape "quest" {Declares quest} {Closed logged} {Case} {Requires "start"}
        {Key "stage" {Declares stage}}
        {Key "start" {Refers stage}}
        {Key "next" {Refers quest {At each} {Split ","} {Except "none"}}}
        {Key "face" {Refers "portrait file"}}
        {Key "mood" {OneOf "grim" "merry"}}
        {Key "needs" {AnyKey {Refers rank {Within key}}}}
        {Quoted {Closed {Noun "step"} {After "."}} {Key "talk" {Is "quest step"}}}}
    {Shape "quest step" {Blocks} {Quoted {Key "talk" {Is "quest step"}}}}})";

CheckOptions with_quests() {
    return {.schemas = {read_text(quest_schema)}};
}

const Files quest_game = {{"quests/intro.quest", R"({quest "intro" {stage "one"} {start "one"} {next "road"}})"},
                          {"quests/road.quest", R"({quest "road" {stage "one"} {start "one"} {banter}})"},
                          {"quests/guilds.set", R"({smiths {rank "novice"} {rank "master"}})"},
                          {"art/bard.tga", ""},
                          {"set/game.set", ""}};

CheckResult check_quests(const Files& mod, const CheckOptions& options = with_quests()) {
    return test::check_top({quest_game, mod}, options);
}

std::vector<Finding> findings_of_quest(const std::string& keys) {
    return check_quests({{"quests/own.quest", R"({quest "own" {stage "a"} {start "a"} )" + keys + "}"}}).findings;
}

std::string only_message(const std::vector<Finding>& findings) {
    REQUIRE(findings.size() == 1);
    return findings[0].rule + ": " + findings[0].message + ": " + findings[0].help;
}

}  // namespace

TEST_CASE("a user's schema describes a new kind of file") {
    CHECK(findings_of_quest(R"({mood Grim} {"1.talk" {"talk"}} {banter})").empty());
    CHECK(only_message(findings_of_quest("{mod grim}")) ==
          "unknown-key: `quest` has no key `mod`: did you mean `mood`?");
    CHECK(findings_of_quest("{mod grim}").at(0).effect == Effect::logged);
    CHECK(only_message(findings_of_quest("{Mood grim}")) ==
          "unknown-key: letter case matters here, so `Mood` is not `mood`: did you mean `mood`?");
    CHECK(only_message(findings_of_quest("{mood sunny}")) ==
          "unknown-value: `mood` does not take `sunny`: expected grim or merry");
    CHECK(only_message(findings_of_quest(R"({"2.tlak"})")) ==
          "unknown-key: there is no step `tlak`: did you mean `talk`?");
    CHECK(brief(findings_of_quest(R"({"talk" {"talk" {"talk" loud}}})")) == "stray-value@1");
    CHECK(brief(check_quests({{"quests/own.quest", "{quest \"own\"}"}}).findings) == "missing-key@1");
}

TEST_CASE("a user's schema describes new kinds of name") {
    CHECK(findings_of_quest(R"({next "Intro,road" "own" none} {face "bard"} {needs {smiths "master"} {bakers "any"}})")
              .empty());
    CHECK(only_message(findings_of_quest(R"({next "intro,raod"})")) ==
          "unknown-name: there is no quest `raod`: did you mean `road`?");
    CHECK(only_message(findings_of_quest(R"({face "brad"})")) ==
          "unknown-name: there is no portrait file `brad`: did you mean `bard`?");
    CHECK(only_message(findings_of_quest(R"({needs {smiths "king"}})")) ==
          "unknown-name: `smiths` has no rank `king`: it has novice and master");
    CHECK(brief(check_quests({{"quests/x.quest", R"({quest "road" {stage "a"} {start "a"}})"}}).findings) ==
          "duplicate-name@1");
}

TEST_CASE("a name of a root is seen by that root and the files that join it, and by no other") {
    const std::string quest = R"({quest "own" {start "one"}})";
    CHECK(check_quests({{"quests/a/own.quest", quest}}).findings.at(0).message == "this quest file has no stage `one`");
    CHECK(check_quests({{"quests/a/own.quest", quest}, {"quests/a/stages", "{stage \"one\"}"}}).findings.empty());
}

TEST_CASE("where declarations cannot be read in full, only typos are reported, and the report says so") {
    const auto starting_at = [](const std::string& stage) {
        return check_quests(
            {{"quests/own.quest", R"({quest "own" (include "@user.inc") {stage "first"} {start ")" + stage + "\"}}"}});
    };
    CHECK(brief(starting_at("other").findings) == "unfollowed-include@1");
    CHECK(starting_at("other").skipped.at(0).check == "stages");
    CHECK(brief(starting_at("frist").findings) == "unfollowed-include@1 unknown-name@1");
}

TEST_CASE("a wrong name is reported once with its count, or at each place for an editor") {
    const Files mod = {{"quests/a.quest", "{quest \"a\" {stage s} {start s} {next \"lost\"}\n{next \"lost\"}}"},
                       {"quests/b.quest", R"({quest "b" {stage s} {start s} {next "lost"}})"}};
    const std::vector<Finding> findings = check_quests(mod).findings;
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].message == "there is no quest `lost` (in 3 places)");
    CHECK(findings[0].notes.size() == 2);

    CheckOptions options = with_quests();
    options.each_place = true;
    CHECK(check_quests(mod, options).findings.size() == 3);
}

TEST_CASE("the fix of a name replaces just its part of a string, or the argument that gave it") {
    const std::string keys = R"((define "then" {next "intro,%q"}) ("then" q(raod)))";
    const Finding finding = findings_of_quest(keys).at(0);
    REQUIRE(finding.fix);
    CHECK(finding.location.excerpt.substr(finding.fix->edits.at(0).offset, finding.fix->edits.at(0).length) == "raod");
    CHECK(finding.fix->edits.at(0).replacement == "road");
}

TEST_CASE("each place of a wrong name gets the fix that fits it") {
    const std::string first = R"({quest "a" {stage s} {start s} {next "raod"}})";
    const std::string second = R"({quest "b" {stage s} {start s} {next raod} {next "raod"}})";
    CheckOptions options = with_quests();
    options.each_place = true;
    const std::vector<Finding> findings =
        test::check_top({quest_game, {{"quests/a.quest", first}, {"quests/b.quest", second}}}, options).findings;
    std::vector<std::pair<std::size_t, std::string>> edits;
    for (const Finding& finding : findings) {
        if (finding.fix) edits.emplace_back(finding.fix->edits.at(0).offset, finding.fix->edits.at(0).replacement);
    }
    CHECK(edits == decltype(edits){{first.find("\"raod"), "\"road\""},
                                   {second.find("raod"), "road"},
                                   {second.find("\"raod"), "\"road\""}});
}

TEST_CASE("an override that drops a declaration is named, also when only the base uses the name") {
    const test::TempFolder folder(
        {{"mod/mod.info", ""}, {"mod/resource/quests/road.quest", R"({quest "path" {stage s} {start s}})"}});
    for (const auto& [path, text] : quest_game) folder.write("game/resource/" + path, text);
    std::vector<Finding> findings = check(Workspace(folder.path("mod"), {.bases = {folder.path("game")}}),
                                          {folder.path("mod/resource")}, with_quests())
                                        .findings;
    REQUIRE(brief(findings) == "unknown-name@1");
    CHECK(folder.relative(findings[0].location.file) == "game/resource/quests/intro.quest");
    CHECK(findings[0].notes.at(0).message == "this file replaces the one that declares it");
    CHECK(folder.relative(findings[0].notes.at(0).location.file) == "mod/resource/quests/road.quest");
    CHECK(folder.relative(findings[0].notes.at(1).location.file) == "game/resource/quests/road.quest");
}

TEST_CASE("a base that drops a declaration of a layer further down is named") {
    const Files dropping = {{"quests/road.quest", R"({quest "path" {stage s} {start s}})"}};
    const Files between = {{"quests/lane.quest", R"({quest "lane" {stage s} {start s}})"}};
    const Files mod = {{"quests/own.quest", R"({quest "own" {stage s} {start s} {next "road"}})"}};
    const std::vector<Finding> findings = test::check_top({quest_game, dropping, between, mod}, with_quests()).findings;
    const auto own =
        std::ranges::find(findings, "quests/own.quest", [](const Finding& each) { return each.location.file; });
    REQUIRE(own != findings.end());
    CHECK(own->rule == "unknown-name");
    CHECK(own->notes.at(0).message == "this file replaces the one that declares it");
    CHECK(own->notes.at(1).location.file == "quests/road.quest");
}

TEST_CASE("the index gives the places of a name in all layers, and follows edits") {
    const Files mod = {
        {"quests/own.quest", "(define \"m\" {next \"%a\" \"ro%b\"})\n{quest \"own\" (\"m\" a(road) b(ad))}"}};
    CheckSession session(test::layered({quest_game, mod}), {"res:/quests/own.quest"}, with_quests());
    CHECK(session.declared_names("quest") == std::vector<std::string>{"intro", "own", "road"});
    CHECK(session.declared_names("portrait file") == std::vector<std::string>{"bard"});
    CHECK(std::ranges::count(session.name_kinds(), "stage") == 1);

    const std::vector<NamePlaces> found = session.find_name("Road");
    REQUIRE(found.size() == 1);
    CHECK(found[0].kind == "quest");
    CHECK(found[0].declarations.at(0).file == "quests/road.quest");
    REQUIRE(found[0].uses.size() == 3);
    CHECK(found[0].uses[1].location.line == 2);
    CHECK(found[0].uses[1].exact);
    CHECK_FALSE(found[0].uses[2].exact);

    session.set_text("res:/quests/own.quest", "{quest \"new\"}");
    CHECK(session.find_name("road", "quest").at(0).uses.size() == 1);
    CHECK(session.find_name("own").empty());
}

TEST_CASE("the mistakes of a schema are findings") {
    const auto in_schema = [](const std::string& text) {
        return brief(test::check_top({{{"set/a.set", "{a}"}}}, {.schemas = {read_text(text)}}).findings);
    };
    CHECK(in_schema(R"({Schema {Version 2} {Shape "lonely" {Key "a"}}})") == "unused-shape@1");
    CHECK(in_schema(R"({Schema {Version 2} {Shape "entity" {Key "a" {Is "nowhere"}}}})") == "bad-settings@1");
    CHECK(in_schema(R"({Schema {Version 2} {Shape "entity" {Key "a" {Refers nothing}}}})") == "bad-settings@1");
    CHECK(in_schema(R"({Schema {Version 2} {Name "n" {Rule "no-such-rule"}}})") == "bad-settings@1");
    CHECK(
        in_schema(
            R"({Schema {Version 2} {File "f" {Path "/set/a.set"} {Is "a"}} {Shape "a" {Is "b"}} {Shape "b" {Is "a"}}})")
            .empty());
}

TEST_CASE("each reference of a version 1 schema still means what it did") {
    const CheckOptions options{.schemas = {read_text(R"({Schema {Version 1} {Shape "entity"
        {Key "gift" {Refers item}} {Key "twin" {Refers entity}} {Key "plan" {Refers file}} {Key "way" {Refers pather}}
        {Key "gifts" {Refers perks}} {Key "PatherID" {Refers none}}}})")}};
    const Files game = {{"set/stuff/flask", "{item}"},
                        {"entity/cart/cart.def", "{entity}"},
                        {"set/pather.set", "{Pathers {Profile \"foot\"}}"},
                        {"set/ability/luck.set", "{luck {level \"low\" 1}}"}};
    const auto in_entity = [&](const std::string& keys) {
        return brief(test::check_top({game, {{"entity/a/a.def", "{actor " + keys + "}"}}}, options).findings);
    };
    CHECK(
        in_entity(R"({gift "flask" filling "flask"} {twin "cart"} {way "foot"} {gifts {luck "low"}} {PatherID "any"})")
            .empty());
    CHECK(in_entity("{gift \"flask\" filling \"x\"}\n{twin \"x\"}\n{plan \"x\"}\n{way \"x\"}\n{gifts {luck \"x\"}}") ==
          "unknown-item@1 unknown-entity@2 missing-extension@3 unknown-pather@4 unknown-perk-level@5");
}

TEST_CASE("a handler that a base has dropped is traced, whichever calls lie deep in the script beneath") {
    const std::string script = "set/interaction_entity/entity.set";
    const std::string macros =
        R"((define "plain" {delay 1 ("inner" x(%x))}) (define "inner" {call "%x"}))"
        R"((define "defines" (define "late" {on "honk"})) (define "calls" ("defines")))"
        R"((define "closes" }} {on "honk" {delay 1) (define "pastes" %x) (define "name" "honk"))";
    const std::string deep =
        GENERATE(R"({on "a" {delay 1 ("plain" x(b))}} {on ("name")})", R"({on "a" {delay 1 ("calls")}} ("late"))",
                 R"({on "a" {delay 1 ("closes")}})", R"({on "a" {delay 1 ("pastes" x(}} {on "honk" {delay 1))}})");
    const CheckResult result =
        test::check_top({{{script, macros + R"({entities {"car" )" + deep + "}}"}},
                         {{script, R"({entities (include "own.inc")})"}},
                         {{"set/interaction_entity/own.inc", R"({"bus" {on spawn {call "honk"}}})"}}});
    INFO(deep);
    REQUIRE(test::brief(result.findings) == "unknown-handler@1");
    CHECK(result.findings.front().help.starts_with("copy the declaration of `honk`"));
}

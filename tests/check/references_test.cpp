#include "schema/schema.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"

using namespace extkit;
using test::brief;
using test::check_top;
using test::Files;

namespace {

const Files game = {
    {"set/stuff/rifle.pattern", "{weapon {tag \"longarm\"}}"},
    {"set/stuff/carbine", "{from \"pattern rifle\"}"},
    {"set/stuff/shell75.ap.ammo", "{bullet}"},
    {"set/breed/mp/scout.set", "{breed}"},
    {"entity/jeep/jeep.def", "{actor {NewInPatch} {extender \"drone\"} {Chassis \"wheel\" {Locomotion {Drift 1}}}}"},
};

std::vector<Finding> findings_in(const std::string& path, const std::string& text, const CheckOptions& options = {}) {
    return check_top({game, {{path, text}}}, options).findings;
}

std::vector<Finding> carrying(const std::string& items) {
    return findings_in("set/breed/a.set", "{breed {inventory " + items + "}}");
}

}  // namespace

TEST_CASE("the built-in schemas have no mistakes") {
    CHECK(brief(Schema::of(GENERATE(std::optional<Game>(), Game::as2, Game::goh))->findings()).empty());
}

TEST_CASE("an item is matched by any of its tags, in any order") {
    CHECK(carrying(R"({item "Ammo shell75" 3} {item "shell75" "ap"} {item "shell75" filled} {item ""})").empty());
    CHECK(carrying(R"({item "longarm carbine"})").empty());
    CHECK(brief(carrying(R"({item "shell75 carbine"})")) == "unknown-item@1");
    CHECK(carrying(R"({item "carbine" filling "shell57 ammo" 5})").at(0).help == "did you mean `shell75 ammo`?");
}

TEST_CASE("a unit list points at the argument that names the missing breed") {
    const auto findings = findings_in("set/multiplayer/units/squads.set",
                                      "(define \"s\" {\"%name\" {content \"* ( %side/%a:1 %side/%b:%n )\"}})\n"
                                      "(\"s\" name(jeep) side(mp)\n a(scuot))");
    REQUIRE(brief(findings) == "unknown-breed@3");
    CHECK(findings[0].help == "did you mean `mp/scout`?");
}

TEST_CASE("a check whose folder the lowest layer lacks is skipped, and says so") {
    const CheckResult result =
        check_top({game, {{"entity/a.def", "{actor {PatherID \"any\"}}"}, {"set/pather.set", "{Pathers}"}}});
    CHECK(result.findings.empty());
    REQUIRE(result.skipped.size() == 1);
    CHECK(result.skipped[0].check == "pather profiles");
}

TEST_CASE("keys that the lowest layer uses count as known, at that place only") {
    CHECK(findings_in("entity/a.def", game.at("entity/jeep/jeep.def")).empty());
    CHECK(brief(findings_in("entity/a.def", "{actor {volume \"v\" {NewInPatch}}}")) == "unknown-key@1");
}

TEST_CASE("a user's schema adds keys, with their values") {
    const CheckOptions options{.schemas = {read_text(R"({Schema {Shape "entity" {Key "glow" {Takes "integer number?"}}}
        {Shape "chassis" {Key "Locomotion" {Keys "Hover"}}}})")}};
    CHECK(findings_in("entity/a.def", "{actor {glow 1} {Chassis \"wheel\" {Locomotion {Hover 2}}}}", options).empty());
    CHECK(brief(findings_in("entity/a.def", "{actor {glow 1.5}\n{glow 1 2 3}}", options)) ==
          "wrong-type@1 value-count@2");
    CHECK(has_errors(findings_in("entity/a.def", "{actor}", {.schemas = {read_text("{Schema {Version 3}}")}})));
}

TEST_CASE("the entity's type is decided after its includes") {
    const std::string unit = "{game_entity (include \"t.ext\") {Sensor} {weaponry}}";
    CHECK(check_top({{{"entity/a.def", unit}, {"entity/t.ext", "actor"}}}).findings.empty());
    CHECK(brief(check_top({{{"entity/a.def", unit}, {"entity/t.ext", ""}}}).findings) == "actor-key@1");
}

TEST_CASE("an extension is sought beside the entity and beside its templates") {
    const Files mod = {
        {"entity/a/a.def", "{actor (include \"/properties/t.ext\")\n{extension \"A.mdl\"}\n{extension \"b.mdl\"}}"},
        {"entity/a/a.mdl", ""},
        {"properties/t.ext", "{extension \"poses.ext\"}"},
        {"properties/poses.ext", ""}};
    CHECK(brief(check_top({mod}).findings) == "missing-extension@3");
}

// Missions and maps: their commands, the names that they share, and the logic of their triggers.

#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/findings.hpp"

using namespace extkit;
using test::brief;
using test::check_top;
using test::Files;

namespace {

const Files mission_base = {{"entity/crate/crate.def", "{game_entity}"},
                            {"set/breed/red/scout.set", "{breed}"},
                            {"set/interaction_entity/entity.set", R"({entities {"generic" {on "ignite" {delete}}}})"},
                            {"set/stuff/flare", "{item}"},
                            {"set/environment/dawn.set", "{environment}"},
                            {"set/multiplayer/games/captureflag.set", "{game}"}};

const std::string mission_path = "map/single/ford/0.mi";

/// The trigger's text starts on line 2.
std::string mission_with_trigger(const std::string& trigger) {
    return R"({mission {Entity "crate" 0x1 {MID 7}} {Helpers {vars {"wave"}} {event "alarm"} )"
           R"({zone "circle" {Name "yard"}} {waypoints {"1" {position 0 0 0}}} {tasks {"hold"}} )"
           R"({functions {"rest" {"autosave"}}} {triggers {"a/start")"
           "\n" +
           trigger + "}}}}";
}

CheckResult check_mission(const std::string& text, Game game = Game::as2) {
    ReadOptions options;
    options.game = game;
    const std::vector<std::string> paths = {"res:/" + mission_path};
    return check(test::layered({mission_base, {{mission_path, text}}}, options), paths);
}

std::string in_mission_actions(const std::string& commands, Game game = Game::as2) {
    return brief(check_mission(mission_with_trigger("{actions " + commands + "}"), game).findings);
}

std::string in_mission_condition(const std::string& condition, Game game = Game::as2) {
    return brief(
        check_mission(mission_with_trigger("{condition " + condition + R"(} {actions {"autosave"}})"), game).findings);
}

std::string in_mission_expression(const std::string& expression, Game game = Game::as2) {
    return in_mission_condition("{expression \"" + expression + R"("} {terms {"1.rand"} {"2.rand"} {"10.rand"}})",
                                game);
}

}  // namespace

TEST_CASE("Commands and terms are those of the engine, at any depth", "[missions]") {
    CHECK(in_mission_actions(R"({"switch" {"case" {condition {type rand}} {"loop" 2 {"delay" {time 1}}}}})").empty());
    CHECK(in_mission_actions(R"({"switch" {"default" {"thread" {"dealy" {time 1}}}}})") == "unknown-command@2");
    CHECK(in_mission_actions(R"({"if" {condition {type rnad}}})") == "unknown-command@2");
    CHECK(in_mission_actions("{delay {time 1}}") == "unknown-key@2");
    CHECK(in_mission_actions("") == "missing-key@2");
    CHECK(in_mission_actions(R"({"interface"})", Game::goh).empty());
    CHECK(in_mission_actions(R"({"interface"})") == "other-game-key@2");
    CHECK(in_mission_condition(R"({terms {"1.evnet" {id "alarm"}}})") == "unknown-command@2");
    CHECK(in_mission_condition(R"({expression "1"} {terms "1.event" {id "alarm"}})") == "stray-value@2");
    CHECK(brief(check_mission("{mission {Helpers {trigers}}}").findings) == "unknown-key@1");
}

TEST_CASE("A field is reported for a typo or its case, but not for being new", "[missions]") {
    CHECK(in_mission_actions(R"({"delete" {selectro {tag a}}})") == "unknown-key@2");
    CHECK(in_mission_actions(R"({"delete" {Selector {tag a}}})") == "unknown-key@2");
    CHECK(in_mission_actions(R"({"delete" {selector {source standart} {tag a}} {quietly}})").empty());
    CHECK(in_mission_actions(R"({"actor_state" {fire_mode hodl}})") == "unknown-value@2");
    CHECK(in_mission_actions(R"({"actor_state" {fire_mode HOLD} {move_mode patrol}})").empty());
    CHECK(in_mission_actions(R"({"spawn" {entity "crate"} {target {tag a}}})") == "unknown-key@2");
}

TEST_CASE("The names that commands use are declared in the mission", "[missions]") {
    const auto check_name = [](const std::string& before, const std::string& name, const std::string& after,
                               const std::string& rule) {
        CAPTURE(before);
        CHECK(in_mission_actions(before + name + after).empty());
        CHECK(in_mission_actions(before + "absent" + after) == rule + "@2");
    };
    check_name(R"({"set_i" {var ")", "WAVE", R"($"} {value "players:count@"}})", "undeclared-variable");
    check_name(R"({"if" {condition {type entities} {count {value ")", "wave", R"($"}}}})", "undeclared-variable");
    check_name(R"({"trigger" {name ")", "a/start", "\"}}", "unknown-trigger");
    check_name(R"({"while" {condition {type trigger} {name ")", "a/start", "\"}}}", "unknown-trigger");
    check_name(R"({"while" {condition {type task} {name ")", "hold", "\"}}}", "unknown-name");
    check_name(R"({"call" {function ")", "rest", "\"}}", "unknown-trigger");
    check_name(R"({"event" {event ")", "alarm", "\"}}", "undeclared-event");
    check_name(R"({"delete" {selector {group {include {zone {zone ")", "yard", "\"}}}}}}", "unknown-zone");
    check_name(R"({"placement" {target_waypoint ")", "1", "\"}}", "unknown-waypoint");
    check_name(R"({"delete" {selector {mids )", "7", "}}}", "unknown-id");
    check_name(R"({"spawn" {entity ")", "crate", "\"}}", "unknown-entity");
    check_name(R"({"effect" {effect )", "ignite", "}}", "unknown-handler");
    check_name(R"({"inventory" {item ")", "flare", "\"}}", "unknown-item");
    check_name(R"({"environment" {name ")", "dawn", "\"}}", "unknown-name");
}

TEST_CASE("A shared script may name a zone of one map, but needs its variables on all", "[missions]") {
    const std::string script = R"({triggers {"t" {actions {"delete" {selector {zone "yard"}}}
        {"set_i" {var "wave$"}}}}})";
    const auto check_maps = [&](const std::string& first, const std::string& second) {
        const std::string end = R"( (include "../script.inc")}})";
        return brief(check_top({{{"map/single/script.inc", script},
                                 {"map/single/a/0.mi", "{mission {Helpers " + first + end},
                                 {"map/single/b/0.mi", "{mission {Helpers " + second + end}}})
                         .findings);
    };
    const std::string vars = R"({vars {"wave"}})";
    const std::string zone = R"({zone "poly" {Name "yard"}})";
    CHECK(check_maps(vars + zone, vars).empty());
    CHECK(check_maps(vars, vars) == "unknown-zone@1");
    CHECK(check_maps(vars + zone, zone) == "undeclared-variable@2");
}

TEST_CASE("An expression is well formed and names terms that exist", "[missions]") {
    for (const char* right : {"", "1", "!1 & !(2 | 10)", "(1 & 2) | (2 & 10)", "1 | 2 & 10", "01&2"})
        CHECK(in_mission_expression(right).empty());
    for (const char* wrong : {"3", "1 2", "1 &", "& 1", "1 && 2", "(1", "1)", "()", "1 + 2", "1 and 2", "1 \u0438 2"}) {
        CAPTURE(wrong);
        CHECK(in_mission_expression(wrong) == "bad-trigger-expression@2");
    }
    CHECK(in_mission_expression("1 and (2 or 10)", Game::goh).empty());
    CHECK(in_mission_expression("1 & 2 | 10") == "mixed-operators@2");
    CHECK(in_mission_expression("!(1 & (2) | 10)") == "mixed-operators@2");
}

TEST_CASE("A trigger's condition has terms, and compares with the engine's operators", "[missions]") {
    CHECK(in_mission_condition("").empty());
    CHECK(in_mission_condition(R"({type cmp_i} {var "wave$"} {op "=="} {value 0})") == "missing-key@2");
    CHECK(in_mission_condition(R"({expression "1"} {temrs {"1.rand"}})") == "unknown-key@2");
    CHECK(in_mission_condition(R"({terms {"1.cmp_i" {op "<<="}}})").empty());
    const CheckResult result = check_mission(mission_with_trigger(R"({condition {terms {"1.cmp_i" {op "<="}}}})"));
    REQUIRE(brief(result.findings) == "unknown-value@2");
    CHECK_FALSE(result.findings[0].fix);
}

TEST_CASE("Declarations inside triggers give one finding a kind, and their uses none", "[missions]") {
    CHECK(brief(check_mission(R"({mission {Helpers {triggers
        {"wave"} {"score"}
        {event "alarm"}
        {"rest" {"delay" {time 1}}}
        {"t" {actions {"set_i" {var "wave$"}} {"event" {event "alarm"}} {"call" {function "rest"}}}}}}})")
                    .findings) == "misplaced-declaration@2 misplaced-declaration@3 misplaced-declaration@4");
}

TEST_CASE("Waypoints are unique within their group", "[missions]") {
    CHECK(check_mission(R"({mission {Helpers {waypoints {"1"}} {waypoints "air" {"1"}}}})").findings.empty());
    CHECK(brief(check_mission(R"({mission {Helpers {waypoints {"1"} {"1"}}}})").findings) == "duplicate-name@1");
}

TEST_CASE("A mission shares the ids of its map", "[missions]") {
    const auto check_scene = [](const std::string& mission) {
        return check_top({mission_base,
                          {{mission_path, "{mission " + mission + "}"},
                           {"map/single/ford/map", R"({map {Entity "crate" 0x10}})"}}})
            .findings;
    };
    CHECK(check_scene(R"({Human "red/scout" 0x11} {Link 0x11 {16 "seat"}} {Tags "a" {0x10 "roof"}})").empty());
    CHECK(brief(check_scene(R"({Human "red/scuot" 0x11} {Human "" 0x12})")) == "unknown-breed@1");
    CHECK(brief(check_scene(R"({Entity "crate" 0x10})")) == "duplicate-name@1");
    CHECK(brief(check_scene(R"({Entity "crate" 0x11 {xform z 90}})")) == "unknown-value@1");
    const auto stale = check_scene(R"({Tags "a" 0x11})");
    REQUIRE(brief(stale) == "unknown-id@1");
    CHECK(stale[0].severity == Severity::note);
    CHECK_FALSE(stale[0].fix);
    // Without the map, any id may be one of its own.
    CHECK(check_mission(R"({mission {Link 0x1 {0x2 "seat"}}})").findings.empty());
}

TEST_CASE("A multiplayer mission is named for a mode, and has the clips that it needs", "[missions]") {
    const auto check_mode = [](const std::string& mode, const std::string& clips) {
        return brief(check_top({mission_base,
                                {{"map/multi/ford/" + mode + ".mi", "{mission}"},
                                 {"map/multi/ford/map", "{map {Clips " + clips + "}}"}}})
                         .findings);
    };
    CHECK(check_mode("captureflag", R"({"captureflaga"} {"captureflagb"})").empty());
    CHECK(check_mode("captureflag", R"({"captureflaga"})") == "unknown-name@1");
    CHECK(check_mode("skirmish", "") == "unknown-name@1");
    CHECK(in_mission_actions(R"({"camera_follow_bone" {bone head} {"y angle" 0}})").empty());
}

TEST_CASE("Selectors that cannot work are reported", "[missions]") {
    CHECK(in_mission_actions(R"({"delete" {selector {type human} {state dead}}})").empty());
    CHECK(in_mission_actions(R"({"delete" {selector {type tank} {state dead}}})") == "bad-selector@2");
    CHECK(in_mission_actions(R"({"delete" {selector {broken_components {masks "engine"}}}})") == "bad-selector@2");
    CHECK(in_mission_actions(R"({"actor_state" {selector {player "1"}}})") == "bad-selector@2");
    CHECK(in_mission_actions(R"({"actor_state" {selector {player "1"} {tag a}}})").empty());
}

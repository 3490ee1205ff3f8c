#include <string>

#include "support/catch.hpp"
#include "support/findings.hpp"

namespace extkit::test {
namespace {

constexpr const char* script_root = "set/interaction_entity/entity.set";
constexpr const char* script_extra = "set/interaction_entity/extra.inc";

Files scripted_game(const std::string& classes = "") {
    return {{script_root, "{entities " + classes + " (include \"extra.inc\")}"},
            {script_extra, ""},
            {"entity/rock/rock.def", "{game_entity}"}};
}

std::string script_findings(const Files& game, const Files& mod, Game which = Game::as2) {
    std::vector<std::string> paths;
    for (const auto& [path, text] : mod) paths.push_back("res:/" + path);
    ReadOptions options;
    options.game = which;
    return brief(check(layered({game, mod}, options), paths, {}).findings);
}

std::string in_script_class(const std::string& handlers, Game which = Game::as2) {
    return script_findings(scripted_game(), {{script_extra, "{\"crate\" " + handlers + "}"}}, which);
}

std::string in_script_handler(const std::string& actions, Game which = Game::as2) {
    return in_script_class("{on blast " + actions + "}", which);
}

/// `before`, a number and `after`, so many times.
std::string numbered_script_text(const std::string& before, int count, const std::string& after) {
    std::string text;
    for (int i = 0; i < count; ++i) text.append(before).append(std::to_string(i)).append(after);
    return text;
}

TEST_CASE("a bare event is the game's and a quoted one the author's", "[scripts]") {
    CHECK(in_script_class("{on SPAWN {hide}} {on \"anything\" {hide}}").empty());
    CHECK(in_script_class("{on anything {hide}}") == "unknown-script-event@1");
    CHECK(in_script_class("{on hatch {hide}}", Game::goh).empty());
    CHECK(in_script_class("{on hatch {hide}}") == "other-game-key@1");
    CHECK(in_script_class("{hide}") == "unknown-key@1");
}

TEST_CASE("actions are checked at any depth", "[scripts]") {
    CHECK(in_script_handler("{delay 1 {if dead {spawn \"rock\" {impulse up 1}}}}").empty());
    CHECK(in_script_handler("{delay 1 {if dead {spawn \"rock\" {impusle up 1}}}}") == "unknown-action@1");
    CHECK(in_script_handler("{spawn \"pebble\"}") == "unknown-entity@1");
}

TEST_CASE("each test of a flat if is a condition or a flag", "[scripts]") {
    CHECK(in_script_handler("{set \"a\" 1} {if not dead {hide} else not \"a\" {hide} else true else {hide}}").empty());
    CHECK(in_script_handler("{if not daed {hide}}") == "unknown-condition@1");
    CHECK(in_script_handler("{if dead {hide}\nelse not linkde {hide}}") == "unknown-condition@2");
    CHECK(in_script_handler("{if dead {hide} else if linked {hide}}") == "unknown-condition@1");
    CHECK(in_script_handler("{if dead {hide} else \"a\" {hide}}") == "unset-flag@1");
}

TEST_CASE("a condition that the lowest layer uses is known", "[scripts]") {
    const Files game = scripted_game("{\"rock\" {on blast {if dead else moonlit {hide}}}}");
    CHECK(script_findings(game, {{script_extra, "{\"crate\" {on blast {if moonlit {hide}}}}"}}).empty());
}

TEST_CASE("one block answers an event once", "[scripts]") {
    CHECK(in_script_class("{on blast {hide}}\n{on Blast overload {hide}}") == "duplicate-handler@2");
    CHECK(in_script_class("{on fire} {on \"fire\"} {on fire \"gun\"} {on move on} {on move off}").empty());
    CHECK(in_script_class("{on blast}} {\"crate\" {on blast}").empty());
}

TEST_CASE("script forms that the game refuses", "[scripts]") {
    CHECK(in_script_class("{on engine overload}") == "invalid-action@1");
    CHECK(in_script_handler("{kill_delay \"\"}") == "invalid-action@1");
    CHECK(in_script_handler("{if dead else hit_side 1}") == "invalid-action@1");
    CHECK(in_script_handler("{explode_inventory {9 \"rock\" 1}\n{5 \"rock\" 1}}") == "invalid-action@2");
    CHECK(in_script_handler("{if hit_side front} {explode_inventory {5 \"rock\" 1} {9 \"rock\" 1}}").empty());
}

TEST_CASE("script forms that do nothing", "[scripts]") {
    CHECK(in_script_handler("{log \"x\"}") == "dead-action@1");
    CHECK(in_script_handler("{delay 1 {if dead {if volume \"lid\"}}}") == "dead-action@1");
    CHECK(in_script_handler("{delay_ex 1 {if volume \"lid\"}}").empty());
    CHECK(in_script_handler("{delay_ex 1 {if stuff \"shell\"}}") == "dead-action@1");
    CHECK(in_script_class("{on ground_hit {if min_energy 5}}") == "dead-action@1");
}

TEST_CASE("handlers, timers and sound slots are names", "[scripts]") {
    CHECK(in_script_class("{on \"open\"} {on blast {call \"Open\"} {call fire \"gun\"}}").empty());
    CHECK(in_script_class("{on fire \"gun\" {call \"gun\"}}") == "unknown-handler@1");
    CHECK(in_script_handler("{health_damage_blast {effects \"\" \"shatter\"}}") == "unknown-handler@1");
    CHECK(in_script_handler("{delay 1 \"countdown\"} {kill_delay \"countdonw\"}") == "unknown-name@1");
    CHECK(in_script_handler("{kill_delay \"just_in_case\"}").empty());
    CHECK(in_script_handler("{link_sound \"creaking\" \"a\"} {play_sound \"craeking\"}") == "unknown-name@1");
}

TEST_CASE("scripts have limits on flags, ables and events", "[scripts]") {
    const std::string flags = numbered_script_text("{set \"f", 128, "\" 1}");
    CHECK(in_script_handler(flags).empty());
    CHECK(in_script_handler(flags + "\n{set \"more\" 1}") == "too-many-script-names@2");
    CHECK(in_script_handler(flags + "\n{set \"more\" 1}", Game::goh).empty());
    const std::string ables = numbered_script_text("{able \"a", 32, "\" 1}");
    CHECK(in_script_handler(ables).empty());
    CHECK(in_script_handler(ables + "\n{if able \"more\"}") == "too-many-script-names@2");

    const Files game =
        scripted_game("{\"generic\" " + numbered_script_text("{on \"e", 255, "\"}") + "} {\"big\" {on blast}}");
    CHECK(script_findings(game, {{"entity/a/a.def", "{actor}"}}).empty());
    CHECK(script_findings(game, {{"entity/a/a.def", "{actor {props \"big\"}}"}}) == "too-many-script-names@1");
}

TEST_CASE("a script that nothing loads declares nothing and needs no handlers", "[scripts]") {
    const Files mod{{"set/interaction_entity/spare.inc", "{\"crate\" {on \"open\" {call \"shut\"}}}"},
                    {script_extra, "{\"crate\"\n{on blast {call \"open\"}}}"}};
    const std::string found = script_findings(scripted_game(), mod);
    CHECK(found.find("unknown-handler@2") != std::string::npos);
    CHECK(found.find("unknown-handler@1") == std::string::npos);
}

TEST_CASE("a terrain names an effect", "[scripts]") {
    const Files game{{"set/interaction_terrain/effects.set", "{effects {\"mud\" {on hit}}}"}};
    const std::string list = "set/interaction_terrain/terrains.set";
    CHECK(script_findings(game, {{list, "{terrains {\"bog\" {effect \"mud\"}}}"}}).empty());
    CHECK(script_findings(game, {{list, "{terrains {\"bog\" {effect \"peat\"}}}"}}) == "unknown-name@1");
}

TEST_CASE("a call is judged by the entities of its block", "[scripts]") {
    const auto found = [](const std::string& props, const std::string& actions, const std::string& owner = "lid") {
        return script_findings(scripted_game("{\"" + owner + "\" {on \"open\"}}"),
                               {{"entity/box/box.def", "{actor {props " + props + "}}"},
                                {script_extra, "{\"crate\" {on blast " + actions + "}}"}});
    };
    const std::string call = "{call \"open\"}";
    CHECK(found("\"crate\"", call) == "unhandled-call@1");
    CHECK(found("\"crate\" \"lid\"", call).empty());
    CHECK(found("\"crate\" \"lid\" \"-lid\"", call) == "unhandled-call@1");
    CHECK(found("\"crate\"", call, "box").empty());
    CHECK(found("\"crate\"", call, "generic").empty());
    CHECK(found("\"crate\"", call, "big crate").empty());
    CHECK(found("\"barrel\"", call).empty());
    CHECK(found("\"crate\"", "{with_effector {delay 1 " + call + "}}").empty());
    CHECK(found("\"crate\"", "{if tagged \"x\" " + call + "}").empty());
    CHECK(found("\"crate\"", "{with_effector {hide}} " + call) == "unhandled-call@1");
}

TEST_CASE("a place or a bone is judged by the entities of its block", "[scripts]") {
    const Files game = scripted_game("{\"cart\" {on blast {with_linked_entity \"hook\" {hide}} {bone hide \"axle\"}}}");
    const std::string hook = "{Placer {place \"hook\"}}";
    CHECK(script_findings(game, {{"entity/cart/cart.def", "{actor}"}}) == "missing-part@1");
    CHECK(script_findings(game, {{"entity/cart/cart.def", "{actor " + hook + "}"}}).empty());
    CHECK(script_findings(game, {{"entity/cart/cart.def", "{actor}"},
                                 {"entity/dray/dray.def", "{actor {props \"cart\"} " + hook + "}"}})
              .empty());
    const auto with_bone = [&](const std::string& bone) {
        return script_findings(game, {{"entity/cart/cart.def", "{actor {Extension \"cart.mdl\"} " + hook + "}"},
                                      {"entity/cart/cart.mdl", "{Skeleton {bone \"" + bone + "\"}}"}});
    };
    CHECK(with_bone("Axle").empty());
    CHECK(with_bone("body") == "missing-part@1");
}

TEST_CASE("an entity needs the wreck that its script comes to", "[scripts]") {
    const Files game = scripted_game(R"({"cart" {on blast {call "wreck"}} {on "wreck" {set_skeleton "_x"}}}
        {"paper cart" {on blast overload {delete}}} {"glass cart" {on "wreck" overload {delete}}})");
    const auto dray = [](const std::string& props) {
        return Files{{"entity/dray.def", "{actor {props " + props + "}}"}};
    };
    CHECK(script_findings(game, dray("\"cart\"")) == "missing-wreck@1");
    CHECK(script_findings(game, dray("\"cart\" \"paper\"")).empty());
    CHECK(script_findings(game, dray("\"cart\" \"glass\"")).empty());
    Files with_wreck = dray("\"cart\"");
    with_wreck["entity/dray_x.def"] = "{actor {props \"cart\"}}";
    CHECK(script_findings(game, with_wreck).empty());
    CHECK(script_findings(scripted_game(), {{script_extra, "{\"rock\"\n{on blast {set_skeleton \"_x\"}}}"}}) ==
          "missing-wreck@2");
}

}  // namespace
}  // namespace extkit::test

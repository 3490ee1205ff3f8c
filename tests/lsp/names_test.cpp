#include <algorithm>

#include "base/encoding.hpp"
#include "base/uri.hpp"
#include "lsp/editor.hpp"
#include "lsp/ranges.hpp"
#include "support/catch.hpp"

namespace extkit::test {
namespace {

using lsp::Json;
using lsp::Object;

constexpr const char* mission = "mod/resource/map/single/pass/0.mi";
constexpr const char* rover = "mod/resource/entity/rover/rover.def";
constexpr const char* rover_model = "mod/resource/entity/rover/rover.mdl";
constexpr const char* script = "mod/resource/set/interaction_entity/entity.set";
constexpr const char* roster = "mod/resource/set/multiplayer/units/cars.set";

std::string with_commands(const std::string& commands) {
    return "{mission {Helpers {zone {name \"yard\"}}\n{triggers {\"start\" {actions\n" + commands + "}}}}}";
}

struct ModWithNames {
    TempFolder folder = {
        {"game/resource/entity/van/van.def", "{game_entity}"},
        {"game/resource/set/stuff/rifle/mosin.weapon", "{item}"},
        {"game/resource/properties/human.ext", R"(human {Chassis "foot" {Run {Fast 18 6 400}}})"},
        {rover, R"({actor {Extension "rover.mdl"} {volume "v" {bone "hatch"}}})"},
        {rover_model, R"({Skeleton {bone "basis" {bone "hatch"}}})"},
        {"mod/resource/entity/cart/cart.def", R"({actor {Extension "cart.mdl"} {volume "v" {bone "hatch"}}})"},
        {"mod/resource/entity/cart/cart.mdl", R"({Skeleton {bone "hatch"}})"},
        {"mod/resource/interface/text/desc/entity.lng", R"({tags {"rover" "Вездеход [x](y)."}})"},
        {mission, "{mission {Entity \"rover\" 0x8001} {Tags \"rover\" 0x8001}}"},
        {"mod/resource/map/single/pass/1.mi", with_commands("")},
        {script, "{entities}"},
        {roster,
         to_windows1251("(define \"car\" {\"%name\" {button \"b\"}})\r\n{\"жук\"} (\"car\" name(rover))\r\n").value()}};
    Editor editor{folder,
                  R"({"bases": ["../game"]})",
                  R"({"workspace": {"workspaceEdit": {"documentChanges": true, "resourceOperations": ["rename"]}},
                      "textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}})",
                  {"mod"}};

    Editor& at(const std::string& name, const std::string& text) {
        editor.type(name, text);
        return editor;
    }

    /// What accepting a choice puts in.
    std::string inserted(const std::string& name, const std::string& text, const std::string& label) {
        const Json items = at(name, text).ask("completion");
        const auto found =
            std::ranges::find(items.items(), label, [](const Json& item) { return item["label"].text(); });
        return found != items.items().end() ? (*found)["textEdit"]["newText"].text() : "not offered";
    }

    /// Each edit as `file line:start-end text`, and each move as `file > file`.
    Lines renamed(const std::string& after) {
        const Json answer = editor.ask("rename", {{"newName", after}});
        if (!answer["error"].is_null()) return {answer["error"]["message"].text()};
        const auto name = [](const Json& uri) { return std::string(name_of(uri.text())); };
        Lines lines;
        for (const Json& change : answer["documentChanges"].items()) {
            if (change["kind"].text() == "rename")
                lines.push_back(name(change["oldUri"]) + " > " + name(change["newUri"]));
            for (const Json& edit : change["edits"].items()) {
                const ide::Range range = lsp::read_range(edit["range"]).value();
                lines.push_back(name(change["textDocument"]["uri"]) + " " + std::to_string(range.start.line) + ":" +
                                std::to_string(range.start.character) + "-" + std::to_string(range.end.character) +
                                " " + edit["newText"].text());
            }
        }
        return lines;
    }
};

}  // namespace

TEST_CASE_METHOD(ModWithNames, "the uses of an entity come from the index, and not from a search for its word") {
    at(mission, R"({mission {Entity "ro|ver" 0x8001} {Tags "rover" 0x8001}})");
    CHECK(editor.places("definition") == Lines{std::string(rover) + " 0:0"});
    const Lines uses = editor.places("references");
    CHECK(uses == Lines{std::string(mission) + " 0:17", std::string(roster) + " 1:20"});
    CHECK(at(rover, folder.read(rover) + " |").places("references") == uses);
}

TEST_CASE_METHOD(ModWithNames, "a bone is that of one entity, seen from either of its files") {
    at(rover_model, R"({Skeleton {bone "basis" {bone "ha|tch"}}})");
    CHECK(editor.places("references") == Lines{std::string(rover) + " 0:49"});
    CHECK(renamed("lid") == Lines{"rover.def 0:50-55 lid", "rover.mdl 0:31-36 lid"});
    at(rover, R"({actor {Extension "rover.mdl"} {volume "v" {bone "ba|sis"}}})");
    CHECK(editor.places("definition") == Lines{std::string(rover_model) + " 0:16"});
}

TEST_CASE_METHOD(ModWithNames, "a name of a mission is renamed in that mission alone") {
    at(mission, with_commands(R"({"trigger" {name "st|art"}})"));
    CHECK(editor.places("definition") == Lines{std::string(mission) + " 1:11"});
    CHECK(editor.ask("prepareRename")["placeholder"].text() == "start");
    CHECK(renamed("begin") == Lines{"0.mi 1:12-17 begin", "0.mi 2:18-23 begin"});
}

TEST_CASE_METHOD(ModWithNames, "renaming an entity edits its uses and its text, and renames its files") {
    at(mission, R"({mission {Entity "ro|ver" 0x8001} {Tags "rover" 0x8001}})");
    CHECK(renamed("buggy") == Lines{"entity.lng 0:8-13 buggy", "0.mi 0:18-23 buggy", "cars.set 1:20-25 buggy",
                                    "rover.def 0:19-24 buggy", "rover.def > buggy.def", "rover.mdl > buggy.mdl"});
    CHECK(renamed("van").at(0).starts_with("there is already an entity `van` (van.def"));
    CHECK(at(mission, R"({mission {Entity "v|an" 1}})")
              .ask("rename", {{"newName", "bus"}})["error"]["message"]
              .text()
              .starts_with("a base declares"));
    CHECK(at(mission, "{mis|sion}").ask("prepareRename").is_null());
}

TEST_CASE_METHOD(ModWithNames, "a macro and a file are renamed too") {
    at(roster, "(define \"car\" {\"%name\" {button \"b\"}})\r\n{\"жук\"} (\"c|ar\" name(rover))\r\n");
    CHECK(renamed("bus") == Lines{"cars.set 0:9-12 bus", "cars.set 1:10-13 bus"});
    at(rover, R"({actor {Extension "ro|ver.mdl"}})");
    CHECK(renamed("hull.mdl") == Lines{"rover.def 0:19-24 hull", "rover.mdl > hull.mdl"});
}

TEST_CASE_METHOD(ModWithNames, "any kind of name is found by a part of it") {
    const auto kinds_of = [&](const char* query) {
        return each(editor.request("workspace/symbol", Object{{"query", query}}), "containerName");
    };
    CHECK(kinds_of("ROVE") == Lines{"entity", "scene tag", "card", "text"});
    CHECK(kinds_of("mosin") == Lines{"item"});
    CHECK(kinds_of("yard") == Lines{"zone"});
    CHECK(kinds_of("basis") == Lines{"bone"});
    CHECK(kinds_of("car").at(0) == "macro");
}

TEST_CASE_METHOD(ModWithNames, "commands, fields, actions, items and bones are completed") {
    CHECK(inserted(mission, with_commands("{|}"), "spawn") == "\"spawn\"");
    CHECK(inserted(mission, with_commands(R"({"sp|"})"), "spawn") == "spawn\"");
    CHECK(inserted(mission, with_commands(R"({"spawn" {|}})"), "waypoint") == "waypoint");
    CHECK(inserted(mission, with_commands(R"({"spawn" {entity "|"}})"), "van") == "van\"");
    CHECK(inserted(mission, with_commands(R"({"event" {mode |}})"), "reset") == "reset");
    CHECK(inserted(mission, with_commands(R"({"trigger" {name |}})"), "start") == "\"start\"");
    CHECK(inserted(mission, R"({mission {Helpers {triggers {"t" {condition {terms {"1.|"}}}}}}})", "1.near") ==
          "1.near\"");
    CHECK(inserted(script, R"({entities {"car" {on |}}})", "spawn") == "spawn");
    CHECK(inserted(script, R"({entities {"car" {on spawn {|}}}})", "call") == "call");
    CHECK(inserted(script, R"({entities {"car" {on spawn {if not |}}}})", "burned") == "burned");
    CHECK(inserted(script, R"({entities {"car" {on "go"} {on spawn {call "|"}}}})", "go") == "go\"");
    CHECK(inserted(script, R"({entities {"car" {on spawn {spawn "van" "|"}}}})", "basis") == "basis\"");
    CHECK(inserted("mod/resource/set/breed/a.set", R"({breed {inventory {item "|"}}})", "mosin weapon") ==
          "mosin weapon\"");
    CHECK(inserted(rover, R"({actor {Extension "rover.mdl"} {volume "v" {bone "|"}}})", "basis") == "basis\"");
}

TEST_CASE_METHOD(ModWithNames, "accepting a macro leaves its quotes, and brings its arguments") {
    const std::string defines = R"((define "row" {%name %s %0}) (define "a$b") )";
    CHECK(inserted(roster, defines + R"(("r|"))", "row") == "row\" name($1) s($2) args $3");
    CHECK(inserted(roster, defines + R"(("r|" s(1)))", "row") == "row\"");
    CHECK(inserted(roster, defines + R"(("|"))", "a$b") == "a\\$b\"");
}

TEST_CASE_METHOD(ModWithNames, "hovering shows a unit's text as text, and the grip of a row") {
    const auto hover = [&](const std::string& name, const std::string& text) {
        return at(name, text).ask("hover")["contents"]["value"].text();
    };
    const std::string text = "```text\nВездеход [x](y).\n```";
    CHECK(hover(mission, R"({mission {Entity "ro|ver" 1}})").starts_with(text));
    CHECK(hover(rover, "{ac|tor}").starts_with(text));
    CHECK(hover("mod/resource/properties/human.ext", R"(human {Chassis "foot" {Run {Fa|st 36 12 400}}})")
              .find("Grip **0.5**") != std::string::npos);
}

}  // namespace extkit::test

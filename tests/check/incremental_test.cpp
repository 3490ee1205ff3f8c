// After any run of edits, additions and deletions, a checker that has been kept says what a fresh one says.

#include <algorithm>
#include <filesystem>
#include <random>
#include <string>
#include <vector>

#include "check/driver/checker.hpp"
#include "extkit/report/check.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/temp_folder.hpp"

using namespace extkit;

namespace {

/// A file, and the texts that it may hold. They include, define, declare and use each other, rightly and wrongly.
struct EditableFile {
    std::string path;
    std::vector<std::string> texts;
};

const std::vector<EditableFile> editable_files = {
    {"properties/hull.inc",
     {R"((define "hull" {mass %kg}))", R"((define "hul" {mass 1}) {mas 1})", R"((include "parts.inc"))",
      R"((define "hull" {mass 7,5}))", "{props \"a\""}},
    {"properties/parts.inc",
     {R"((define "hull" (mod "mp" {mass %weight})))", R"((include "hull.inc"))",
      "; extkit: ignore-file unknown-key\n{glow}"}},
    {"properties/tank.ext", {"actor {PatherID \"tank\"}", "actor {Novel}", R"(actor (include "hull.inc"))"}},
    {"entity/a/a.def",
     {R"({actor (include "/properties/hull.inc") ("hull" kg(9))})",
      R"({actor (include "/properties/tank.ext") {Novel}})", R"({actor {extension "b.def"}})",
      R"({actor (define "of" (include "/properties/%f.inc")) ("of" f(parts))})"}},
    {"entity/a/b.def",
     {"{actor {PatherID \"human\"}}", R"({actor (include "/properties/tank.ext")})", "{actor {mas 1})}"}},
    {"set/pather.set",
     {R"({Pathers {Profile "tank"} {Profile "human"}})", R"({Pathers {Profile "boat"} (include "more.inc")})"}},
    {"set/more.inc", {R"({Profile "tank"})", R"({Profile "human"})"}},
    {"set/stuff/gun/.presets", {R"((define "light" {mass 1}))", R"({tag "gun"})"}},
    {"set/stuff/gun/rifle", {R"({weapon {filling "ammo rifle" 5} ("light")})", R"({from "pattern gun"})"}},
    {"set/stuff/gun/gun.pattern", {R"({weapon {tag "long"}})", "{weapon}"}},
    {"set/stuff/gun/rifle.ammo", {"{ammo}", R"({ammo {entity "a"}})"}},
    {"set/breed/red/scout.set",
     {R"({breed {skin "a"} {inventory {item "rifle long" filled}}})",
      R"({breed {skin "b"} {inventory {item "rifel"}}})"}},
    {"set/multiplayer/units/common.set",
     {R"({units {"scouts" {content "red/scout:2"}}})", R"({units {"a" {content "b red/scuot:1"}}})"}},
};

/// Roots that others seldom rest on, and some that they do.
const std::vector<EditableFile> scene_files = {
    {"map/a/0.mi",
     {R"({mission {Entity "crate" 0x1} {Human "red/scout" 0x2}})", R"(  {mission {Human "red/scuot" 0x2}})",
      R"({mission {Entity "crat" 0x1} {Human "red/scuot" 0x1}})", R"({mission {Tags "x" 0x9}})",
      R"({mission {Helpers {event "alarm"} (include "../shared.inc")}})",
      R"({mission {Helpers (include "../shared.inc")}})",
      R"({mission (include "absent.inc") {Helpers {triggers {"t" {actions {"call" {function "rest"}}}}}}})"}},
    {"map/a/1.mi", {R"({mission {Human "red/scuot" 0x3}})", R"({mission {Tags "x" 0x7}})", "{mission}"}},
    {"map/a/mod/readme.set", {""}},
    {"map/a/map", {R"({map {Entity "crate" 0x9}})", R"({map {Entity "crat" 0x7}})"}},
    {"map/b/0.mi", {R"({mission {Helpers (include "../shared.inc")}})", R"({mission {Tags "x" 0x9}})", "{mission}"}},
    {"map/shared.inc", {R"({triggers {"t" {condition {terms {"1.event" {id "alarm"}}}} {actions {"autosave"}}}})", ""}},
    {"set/breed/red/scout.set",
     {R"({breed {skin "crate"} {inventory {item "rifel"}}})", R"( {breed {inventory {item "rifle" filled}}})",
      R"({breed {skin "crat"} {inventory {item "rifel"} {item "rifel"}}})"}},
    {"set/breed/red/guard.set", {R"({breed {inventory {item "rifel"}}})", R"({breed {inventory {item "long"}}})"}},
    {"set/stuff/rifle", {R"({weapon {filling "ammo" 5}})", R"({weapon {tag "long"}})"}},
    {"entity/tank/tank.def", {R"({actor {props "tank"}})", R"({actor {props "car"} {extension "tank.mdl"}})"}},
    {"set/interaction_entity/entity.set",
     {R"({entities {"tank" {on spawn {call "honk"}}} {"car" {on "honk" {delete}}}})", "{entities}"}},
    {"set/multiplayer/units/common.set",
     {R"({units {"scouts" {content "red/scuot:2"}}})", R"({units {"a" {content "red/scout:1"}} {"a" {cost 1}}})"}},
};

const test::Files scene_base = {{"entity/crate/crate.def", "{game_entity}"},
                                {"set/breed/blue/pilot.set", "{breed}"},
                                {"set/interaction_entity/entity.set", "{entities}"},
                                {"set/stuff/ammo", "{ammo}"}};

}  // namespace

TEST_CASE("an incremental check equals a fresh one after every change") {
    const unsigned seed = GENERATE(1U, 2U, 3U, 4U, 5U, 6U);
    std::mt19937 chance(seed);
    const auto pick = [&](const auto& choices) -> const auto& {
        return choices[chance() % choices.size()];
    };

    const test::TempFolder folder({{"mod/resource/set/kept.set", ""}});
    for (const EditableFile& file : editable_files) folder.write("game/resource/" + file.path, pick(file.texts));
    const ReadOptions options{.bases = {folder.path("game")}};
    const std::vector<std::string> paths = {folder.path("mod")};
    Workspace workspace(paths.front(), options);
    Checker checker(workspace, paths, {});

    std::string history;
    std::size_t findings = 0;
    for (int step = 0; step < 40; ++step) {
        const EditableFile& file = pick(editable_files);
        const std::string name = (chance() % 5 == 0 ? "game/resource/" : "mod/resource/") + file.path;
        const bool deletes = chance() % 5 == 0;
        const std::string& text = pick(file.texts);
        if (deletes) {
            std::filesystem::remove(to_path(folder.path(name)));
        } else {
            folder.write(name, text);
        }
        history += name + ": " + (deletes ? "deleted" : text) + "\n";
        workspace.reload(folder.path(name));
        checker.invalidate(folder.path(name));

        INFO("seed " << seed << "\n" << history);
        const CheckResult fresh = check(Workspace(paths.front(), options), paths);
        REQUIRE(folder.relative(to_json(checker.run())) == folder.relative(to_json(fresh)));
        findings += fresh.findings.size();
    }
    CHECK(findings > 20);
}

TEST_CASE("judging only the edited roots gives what judging all gives") {
    const unsigned seed = GENERATE(1U, 2U, 3U);
    std::mt19937 chance(seed);
    test::Files files;
    for (const EditableFile& file : scene_files) files[file.path] = file.texts[chance() % file.texts.size()];
    const std::vector<std::string> paths = {"res:/"};
    Workspace workspace = test::layered({scene_base, files});
    Checker checker(workspace, paths, {.threads = 1});

    std::string history;
    for (int step = 0; step < 100; ++step) {
        INFO("seed " << seed << "\n" << history);
        REQUIRE(to_json(checker.run()) == to_json(check(test::layered({scene_base, files}), paths, {.threads = 1})));
        for (auto edits = 1 + chance() % 4 / 3; edits > 0; --edits) {
            const EditableFile& file = scene_files[chance() % scene_files.size()];
            files[file.path] = file.texts[chance() % file.texts.size()];
            history += file.path + ": " + files[file.path] + "\n";
            workspace.set_text("res:/" + file.path, files[file.path]);
            checker.invalidate("res:/" + file.path);
            // An editor asks for names between two runs.
            if (chance() % 4 == 0) checker.names().roots_of("breed");
        }
    }
}

TEST_CASE("an edit of a breed leaves what was raised on the other roots, and one of an item does not") {
    const std::string wrong = R"({breed {inventory {item "rifel"}}})";
    Workspace workspace = test::layered(
        {scene_base, {{"set/breed/a.set", wrong}, {"set/breed/b.set", wrong}, {"set/stuff/rifle", "{weapon}"}}});
    Checker checker(workspace, {"res:/set/breed"}, {});
    const auto raised_after_editing = [&](const std::string& path, const std::string& text) {
        workspace.set_text(path, text);
        checker.invalidate(path);
        return checker.check_roots().front()->mod_occurrences.at(0).diagnostic;
    };
    const auto first = raised_after_editing("res:/set/breed/b.set", wrong);
    CHECK(raised_after_editing("res:/set/breed/b.set", "{breed}") == first);
    CHECK(raised_after_editing("res:/set/stuff/rifle", "{weapon {mass 1}}") != first);
}

TEST_CASE("an edit makes no includer of a file that a fresh check passes over") {
    const std::string path = GENERATE("set/notes.bak", "set/excluded.set", "entity/a/skin.mtl", "set/stuff/excluded");
    const test::Files files = {{"set/parts/orphan.inc", "{mass}"},
                               {"set/breed/a.set", R"({breed {inventory {item "rifle"}}})"},
                               {"set/stuff/rifle", "{weapon}"},
                               {path, ""}};
    Workspace workspace = test::layered({scene_base, files});
    const std::vector<std::string> paths = {"res:/set/parts", "res:/set/breed"};
    const CheckOptions options{.excludes = {"set/excluded.set", "set/stuff/excluded"}};
    Checker checker(workspace, paths, options);
    const CheckResult before = checker.run();
    REQUIRE(std::ranges::count(before.findings, "unloaded-file", &Finding::rule) == 1);

    workspace.set_text("res:/" + path, R"({weapon (include "/set/parts/orphan.inc")})");
    checker.invalidate("res:/" + path);
    INFO(path);
    CHECK(to_json(checker.run()) == to_json(check(workspace, paths, options)));
}

// After any run of edits, additions and deletions, a checker that has been kept says what a fresh one says.

#include <filesystem>
#include <random>
#include <string>
#include <vector>

#include "check/driver/checker.hpp"
#include "extkit/report/check.hpp"
#include "support/catch.hpp"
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

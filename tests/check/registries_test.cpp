#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/findings.hpp"

namespace extkit::test {
namespace {

const Files stock_lists = {
    {"set/registry.reg", R"({registry (include "registry/camera.reg")})"},
    {"set/registry/camera.reg", R"({camera {main {fov 50}} {"scope" {fov 10}}})"},
    {"set/tp_control.set", R"({third_person_control {human {"default"}} {vehicle {"car"} (include "more.inc")}})"},
    {"set/more.inc", ""},
    {"set/vision/settings.set", R"({terms {tank actor "tank"}})"},
    {"set/vision/vision.set", R"({visions {"eyes"}})"},
    {"set/colliders.set", R"({colliders {"tree"} {"oak" from "tree"}})"},
    {"set/material.set", R"({materials {"steel"}})"},
    {"set/level_of_detail.set", R"({levelofdetail {"vehicle"}})"},
    {"sound/sound.set", R"({sound {loudness "default" 10 100}})"},
};

std::string over_lists(const std::string& path, const std::string& text, Game game = Game::goh) {
    ReadOptions options;
    options.game = game;
    return brief(check(layered({stock_lists, {{path, text}}}, options), std::vector{"res:/" + path}).findings);
}

}  // namespace

TEST_CASE("which files of the registry a mod may hold", "[registries]") {
    const std::string registry = stock_lists.at("set/registry.reg") + "\n; mine";
    CHECK(over_lists("set/registry/mine.reg", "{units}") == "unused-registry@1");
    CHECK(over_lists("set/registry/camera.reg", R"({camera {"scope"}})").empty());
    CHECK(over_lists("set/registry.reg", registry) == "protected-file@1");
    CHECK(over_lists("set/registry/dlc.reg", "{dlc}") == "protected-file@1");
    CHECK(over_lists("set/registry.reg", registry, Game::as2).empty());
}

TEST_CASE("cameras, and the settings that others inherit", "[registries]") {
    CHECK(over_lists("set/more.inc", R"({"jeep" inherit "vehicle car" {level 1 {camera "scope"}}})").empty());
    CHECK(over_lists("set/more.inc", R"({"jeep" inherit "human car"})") == "unknown-camera@1");
    CHECK(over_lists("set/more.inc", R"({"jeep" {level 1 {camera "main"}}})") == "unknown-camera@1");
    CHECK(over_lists("set/stuff/gun", R"({item {thirdPersonParams inherit "human default" {level 1 {camera "x"}}}})") ==
          "unknown-camera@1");
}

TEST_CASE("visions and their terms", "[registries]") {
    const auto in_vision = [](const std::string& text) {
        return over_lists("set/vision/vision.set", "{visions {\"eyes\" " + text + "}}");
    };
    CHECK(in_vision("{radius 9} {rules {tank 1 {still 2}} {still 1}} {mods {stand 1}}").empty());
    CHECK(in_vision("{rules {tank 1 {moving 2}}}") == "unknown-name@1");
    CHECK(in_vision("{rules {tank 1}\n{tank 2}}") == "duplicate-name@2");
    CHECK(in_vision("{reach 9}") == "unknown-key@1");
    CHECK(in_vision("}\n{\"eyes\"") == "duplicate-name@2");
    CHECK(over_lists("set/vision/settings.set", "{terms {tank}\n{tank}}") == "duplicate-name@2");
    CHECK(over_lists("set/breed/a.set", R"({breed {perks {"vision" "eys"}}})") == "unknown-vision@1");
}

TEST_CASE("loudnesses", "[registries]") {
    CHECK(over_lists("sound/sound.set", R"({sound {loudness "far" 1 9}})") == "missing-key@1");
    CHECK(over_lists("sound/a/folder.set", R"({sound {loudness "default"} {volume 1}})").empty());
    CHECK(over_lists("sound/a/folder.set", R"({sound {loudness "far"}})") == "unknown-name@1");
    CHECK(over_lists("sound/a/folder.set", "{sound {echo 1}}", Game::as2) == "unknown-key@1");
    CHECK(over_lists("sound/a/folder.set", "{sound {echo 1}}").empty());
}

TEST_CASE("colliders, materials and levels of detail", "[registries]") {
    const auto in_entity = [](const std::string& text) {
        return over_lists("entity/a/a.def", "{entity " + text + "}");
    };
    CHECK(in_entity(R"({collider "oak"} {volume "a" {material "steel"}} {lodclass "none"})").empty());
    CHECK(in_entity(R"({collider "elm"})") == "unknown-name@1");
    CHECK(in_entity(R"({volume "a" {material "cheese"}})") == "unknown-name@1");
    CHECK(in_entity(R"({lodclass "vehcile"})") == "unknown-name@1");
    CHECK(over_lists("set/level_of_detail.set", "{levelofdetail {\"vehicle\" {distance 900}\n{distance 300}}}") ==
          "unsorted-table@2");
}

}  // namespace extkit::test

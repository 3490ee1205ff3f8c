#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/findings.hpp"

namespace extkit::test {
namespace {

const Files armoury = {
    {"set/stuff/rifle/rifle.pattern", R"({weapon_bullet {tag "weapon"} {filling "ammo clip" 5}})"},
    {"set/stuff/rifle/carbine", R"({from "pattern rifle"})"},
    {"set/stuff/rifle/clip.ammo", R"({bullet {tag "ball"}})"},
    {"set/stuff/mgun/belt.ammo", "{bullet}"},
    {"set/stuff/mgun/maxim", R"({weapon_bullet {filling "ammo belt" 250}})"},
    {"set/stuff/rocket/tube", R"({weapon_bullet {filling "ammo belt" 1} {preloaded}})"},
    {"set/stuff/special/glasses", R"({weapon_bullet {filling "light" 0}})"},
    {"set/stuff/special/light", "{bullet}"},
    {"set/stuff/special/sight", "{weapon_bullet}"},
    {"set/stuff/special/bag", "{item}"},
    {"set/ballistics.set", R"({ballistics {curve "flat" {0 1} {1 1}}})"},
};

CheckResult over_armoury(const Files& mod, Game game = Game::as2) {
    ReadOptions options;
    options.game = game;
    std::vector<std::string> paths;
    for (const auto& [path, text] : mod) paths.push_back("res:/" + path);
    return check(layered({armoury, mod}, options), paths);
}

std::string in_kit(const std::string& items) {
    return brief(over_armoury({{"set/breed/a.set", "{breed {inventory " + items + "}}"}}).findings);
}

std::string in_item(const std::string& text, Game game = Game::as2) {
    return brief(over_armoury({{"set/stuff/new/thing", text}}, game).findings);
}

}  // namespace

TEST_CASE("an unknown item is fatal where one is made, and silent where tags only select", "[items]") {
    const auto effect_of = [](const Files& mod) {
        const CheckResult result = over_armoury(mod);
        REQUIRE(brief(result.findings) == "unknown-item@1");
        return result.findings.front().effect;
    };
    CHECK(effect_of({{"set/breed/a.set", R"({breed {armors {item "bga"}}})"}}) == Effect::fatal);
    CHECK(effect_of({{"entity/a/a.def", R"({entity {extender "stuff" {item "bga"}}})"}}) == Effect::fatal);
    CHECK(effect_of({{"entity/a/a.def", R"({entity {extender "supply_zone" {resupply {item "bga" 2}}}})"}}) ==
          Effect::silent);
    CHECK(effect_of({{"set/ability/a.set", R"({"aim" {item "bga"}})"}}) == Effect::silent);
    CHECK(effect_of({{"interface/action/a.set", R"({action {item "bga"}})"}}) == Effect::silent);
}

TEST_CASE("a weapon's load must fit its filling", "[items]") {
    CHECK(in_kit(R"({item "carbine" filling "ammo belt" 5})") == "wrong-ammunition@1");
    CHECK(in_kit(R"({item "carbine" filling "clip" 5})").empty());
    CHECK(in_kit(R"({item "carbine" filling "ball" 5})").empty());
    CHECK(in_kit(R"({item "carbine" filling "drum" 5})") == "unknown-item@1");
    CHECK(in_kit(R"({item "sight" filled})") == "nothing-to-load@1");
    CHECK(in_kit(R"({item "carbine" 1 filled} {item "bag" filled} {item "sight"})").empty());
}

TEST_CASE("a soldier's guns are held against his spare rounds", "[items]") {
    CHECK(in_kit(R"({item "carbine"} {item "ammo clip" 40})") == "unloaded-gun@1");
    CHECK(in_kit(R"({item "carbine" filled} {item "ammo clip" 40})").empty());
    CHECK(in_kit(R"({item "tube"} {item "ammo belt" 2} {item "glasses"} {item "light"})").empty());

    CHECK(in_kit(R"({item "carbine" filled} {item "glasses"} {item "ammo belt" 40})") == "unusable-rounds@1");
    CHECK(in_kit(R"({item "tube" filled} {item "ammo clip" 40})") == "unusable-rounds@1");
    CHECK(in_kit(R"({item "carbine" filling "belt" 5} {item "ammo belt" 40})") == "wrong-ammunition@1");
    // A gunner's mate carries belts beside his own rounds.
    CHECK(in_kit(R"({item "carbine" filled} {item "ammo belt" 250} {item "ammo clip" 40})").empty());
    CHECK(in_kit(R"({item "carbine" filled} {item "maxim" filled} {item "ammo belt" 250})").empty());
    CHECK(in_kit(R"({item "carbine" filled} {item "vickers" filled} {item "ammo belt" 250})") == "unknown-item@1");
}

TEST_CASE("a loop of items gives one finding", "[items]") {
    CHECK(brief(over_armoury({{"set/stuff/a", R"({from "b"})"}, {"set/stuff/b", R"({from "a"})"}}).findings) ==
          "item-loop@1");
    CHECK(brief(over_armoury({{"set/stuff/a.rifle", R"({from "rifle"})"}}).findings) == "item-loop@1");
    // The item of just that name is taken first.
    CHECK(brief(over_armoury({{"set/stuff/a.carbine", R"({from "carbine"})"}}).findings).empty());
    CHECK(in_item(R"({weapon_bullet {filling "thing"}})") == "item-loop@1");
    CHECK(in_item(R"({weapon_bullet {filling "thing"}})", Game::goh).empty());
}

TEST_CASE("items of the same words are duplicates, unless one replaces the other", "[items]") {
    CHECK(brief(over_armoury({{"set/stuff/z/ammo.clip", "{bullet}"}}).findings) == "duplicate-item@1");
    CHECK(brief(over_armoury({{"set/stuff/rifle/clip.ammo.bak", "{bullet}"}}).findings) == "duplicate-item@1");
    CHECK(brief(over_armoury({{"set/stuff/rifle/clip.ammo", "{bullet}"}}).findings).empty());
}

TEST_CASE("parameters are reported only if none that the gun's own text writes applies", "[items]") {
    CHECK(in_item(R"({from "carbine" {parameters "belt"}})") == "unused-parameters@1");
    CHECK(in_item(R"({from "carbine" {parameters "belt"} {parameters "ball"}})").empty());
    CHECK(in_item(R"({from "carbine" (define "all" {parameters "belt"}) ("all")})").empty());
    CHECK(brief(over_armoury({{"set/stuff/a", R"({from "carbine" {parameters "belt"}})"},
                              {"set/stuff/b", R"({from "a" {filling "ammo belt"}})"}})
                    .findings)
              .empty());
}

TEST_CASE("the blocks of an item", "[items]") {
    CHECK(in_item(R"({from "carbine" {curve "flat"} {parameters "ball" {curve "falt"}}})") == "unknown-curve@1");
    CHECK(in_item("{item {burst {longest 3}}}") == "unknown-key@1");
    CHECK(in_item("{item {SpreadRadius 1}}") == "unknown-key@1");
    CHECK(in_item("{item {spreading {SpreadRadius 1}} {special {damage 2}}}").empty());
    CHECK(in_item("{item {damage add blastwave {energy 1} {area 1 2}} {damage fire {time 5}}}").empty());
    CHECK(in_item("{item {damage add blast}}") == "unknown-value@1");
    CHECK(in_item("{item {damage 50}}") == "stray-value@1");
    CHECK(in_item("{item {damage blastwave {radius 1}}}") == "unknown-key@1");

    CHECK(in_item("{item {spreading {RadiusTable {0 0} {90 1} {50 2}}}}") == "unsorted-table@1");
    CHECK(in_item("{item {spreading {RadiusTable {0 0} {50 1} {50 2}}}}").empty());
    CHECK(in_item(R"({item (define "t" {projectileDamageTable {50 1} {%r 0}}) ("t" r(0))})").empty());
}

TEST_CASE("a calibre is compared with the number in the filling", "[items]") {
    const auto with = [](const std::string& round, const std::string& calibre) {
        return brief(
            over_armoury({{"set/stuff/" + round + ".ammo", "{bullet}"},
                          {"set/stuff/gun", "{weapon_bullet {filling \"" + round + "\"} {calibre " + calibre + "}}"}})
                .findings);
    };
    CHECK(with("bullet25_long", "37") == "calibre-mismatch@1");
    CHECK(with("bullet76", "75").empty());
    CHECK(with("bullet762", "7.62").empty());
    CHECK(with("bullet152", "5").empty());
}

TEST_CASE("an item's sounds are files or folders, and its missing entity is not fatal", "[items]") {
    const Files game = {{"sound/weapon/shot/rifle/a/1.wav", ""},
                        {"sound/weapon/shot/pop.wav", ""},
                        {"sound/weapon/shot/bang.ogg", ""},
                        {"entity/gun/gun.def", "{entity}"}};
    const auto found = [&](const std::string& keys) {
        return check_top({game, {{"set/stuff/gun", "{item " + keys + "}"}}}).findings;
    };
    CHECK(brief(found(R"({fireSound "rifle/a/"} {fireSound "rifle/a"} {fireSound "pop"} {fireSound ""})")).empty());
    CHECK(brief(found(R"({fireSound "bang"})")) == "unknown-sound@1");
    const auto missing = found(R"({entity "gnu"})");
    REQUIRE(brief(missing) == "unknown-entity@1");
    CHECK(missing.front().effect == Effect::logged);
}

}  // namespace extkit::test

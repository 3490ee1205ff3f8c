#include <chrono>

#include "support/catch.hpp"
#include "support/temp_folder.hpp"
#include "workspace/steam/auto_bases.hpp"

namespace {

using extkit::Game;
using Names = std::vector<std::string>;

/// Steam with Assault Squad 2, and a second library with Gates of Hell.
struct MadeUpSteam : extkit::test::TempFolder {
    const std::string as2 = "Steam/steamapps/common/Men of War Assault Squad 2/";
    const std::string goh = "Игры/steamapps/common/GoH/";
    const std::string workshop = "Игры/steamapps/workshop/content/400750/";
    const std::string as2_profiles = "Documents/my games/Men of War - Assault Squad 2/profiles/";
    const std::string goh_profiles = "Local/digitalmindsoft/gates of hell/profiles/";

    MadeUpSteam() {
        std::string escaped;
        for (const char c : path("Игры")) escaped += c == '/' ? std::string(R"(\\)") : std::string(1, c);
        write("Steam/steamapps/libraryfolders.vdf", "\"libraryfolders\"\r\n{\r\n\t\"1\"\r\n\t{\r\n\t\t\"path\"\t\t\"" +
                                                        escaped + "\"\r\n\t\t\"400750\"\t\t\"71\"\r\n\t}\r\n}\r\n");
        write("Игры/steamapps/appmanifest_400750.acf", "\"AppState\"\n{\n\t\"installdir\"\t\t\"GoH\"\n}\n");
        write(as2 + "resource/set/a.set", "");
        write(goh + "resource/set/a.set", "");
    }

    void add_mod(const std::string& home, const std::string& keys = "") const {
        write(home + "/mod.info", "{mod " + keys + (home.starts_with("Steam/") ? R"({MinGameVersion "3.301"}})" : "}"));
        write(home + "/resource/set/b.set", "");
    }

    [[nodiscard]] extkit::steam::AutoBases find(const std::string& folder, std::optional<Game> game = {}) const {
        return extkit::steam::find_bases(folder.empty() ? extkit::TreeLayout() : extkit::find_tree(path(folder)), game,
                                         {{path("Steam")}, path("Documents"), path("Local")});
    }

    [[nodiscard]] Names beneath(const std::string& folder, std::optional<Game> game = {}) const {
        Names names;
        for (const std::string& base : find(folder, game).bases) names.emplace_back(extkit::name_of(base));
        return names;
    }
};

}  // namespace

TEST_CASE("auto takes the game that a mod lies in, or is written for") {
    const MadeUpSteam steam;
    steam.add_mod(steam.as2 + "mods/inside");
    steam.add_mod(steam.workshop + "11");
    steam.add_mod("work/versioned", R"({MinGameVersion "1.060"})");
    steam.add_mod("work/conquest");
    steam.write("work/conquest/resource/set/dynamic_campaign/a.set", "");
    CHECK(steam.beneath(steam.as2 + "mods/inside") == Names{"Men of War Assault Squad 2"});
    CHECK(steam.beneath(steam.workshop + "11/resource/set/b.set") == Names{"GoH"});
    CHECK(steam.beneath("work/versioned") == Names{"GoH"});
    CHECK(steam.find("work/conquest").game == Game::goh);
}

TEST_CASE("auto does not guess between two games") {
    const MadeUpSteam steam;
    steam.add_mod("work/plain");
    const auto found = steam.find("work/plain");
    CHECK(found.bases.empty());
    REQUIRE(found.missing.size() == 1);
    CHECK(found.missing[0].rule == "missing-base");
    CHECK(found.missing[0].message == "both games are installed, and nothing says which one is meant");
    CHECK(steam.beneath("work/plain", Game::goh) == Names{"GoH"});

    std::filesystem::remove_all(extkit::to_path(steam.path(steam.goh + "resource")));
    CHECK(steam.beneath("work/plain") == Names{"Men of War Assault Squad 2"});
    CHECK(steam.find("work/plain", Game::goh).missing.at(0).message == "cannot find Gates of Hell in Steam");
}

TEST_CASE("auto puts nothing beneath the game itself, and knows a game outside Steam") {
    const MadeUpSteam steam;
    CHECK(steam.find(steam.goh).bases.empty());
    CHECK(steam.find(steam.goh).missing.empty());
    steam.write("disc/resource/set/a.set", "");
    steam.add_mod("disc/mods/mine", R"({require "other"})");
    steam.add_mod("disc/mods/other");
    CHECK(steam.beneath("disc/mods/mine") == Names{"disc", "other"});
}

TEST_CASE("required mods come first, once, even in a cycle") {
    const MadeUpSteam steam;
    steam.add_mod(steam.goh + "mods/mine", R"({Require "mod_11"} {require "LOCAL mod_22"})");
    steam.add_mod(steam.goh + "mods/local", R"({require "mine"})");
    steam.add_mod(steam.workshop + "11", R"({require "mod_22"})");
    steam.add_mod(steam.workshop + "22", R"({require "mod_11"})");
    steam.add_mod(steam.workshop + "33");
    CHECK(steam.beneath(steam.goh + "mods/mine") == Names{"GoH", "22", "11", "local"});
    CHECK(steam.find(steam.goh + "mods/mine").missing.empty());
    CHECK(steam.find(steam.goh + "mods/mine").unloadable.at(0).rule == "unloadable-mod");
    CHECK(steam.find(steam.goh + "mods/mine").unloadable.at(0).message ==
          "`22` and `11` require each other, so the game turns every mod off");
}

TEST_CASE("a requirement may have several names, a number, a Workshop title or as64+") {
    const MadeUpSteam steam;
    steam.write(steam.as2 + "as64/plus/resource/set/a.set", "");
    for (const char* name : {"first", "one", "two"}) steam.add_mod(steam.as2 + "mods/" + name);
    steam.add_mod("Steam/steamapps/workshop/content/244450/55", R"({Name "Tanks: the Mod"})");
    steam.add_mod("Steam/steamapps/workshop/content/244450/66", R"({Name "Planes"})");
    steam.add_mod(steam.as2 + "mods/mine", R"({Require "one" "two:1"} {Require "tanks: the mod" "as64+" ""})");
    steam.write(steam.as2_profiles + "1/options.set", R"({options {mods "first:0" "Planes:0" "mine:0"}})");
    CHECK(steam.beneath(steam.as2 + "mods/mine") ==
          Names{"Men of War Assault Squad 2", "plus", "first", "66", "one", "two", "55"});
    CHECK(steam.find(steam.as2 + "mods/mine").missing.empty());
    CHECK(steam.find(steam.as2 + "mods/mine").unloadable.empty());
}

TEST_CASE("Gates of Hell sorts by the number of requirements before priority") {
    const MadeUpSteam steam;
    steam.add_mod(steam.workshop + "11", R"({priority 0} {require "mod_33"})");
    steam.add_mod(steam.workshop + "22", "{priority 9}");
    steam.add_mod(steam.workshop + "33");
    steam.write(steam.goh_profiles + "7/options.set", R"({options {mods "mod_11:0" "mod_22:0" "mod_33:0"}})");
    CHECK(steam.beneath("", Game::goh) == Names{"GoH", "33", "22", "11"});
}

TEST_CASE("an active mod that the game skips is no base, and is reported") {
    const MadeUpSteam steam;
    for (const char* name : {"my-mod", "empty", "fine_1.0"}) steam.add_mod(steam.goh + "mods/" + name);
    steam.write(steam.goh + "mods/empty/mod.info", "");
    steam.write(steam.goh_profiles + "7/options.set", R"({options {mods "my-mod:0" "empty:0" "fine_1.0:0"}})");
    CHECK(steam.beneath("", Game::goh) == Names{"GoH", "fine_1.0"});
    CHECK(steam.find("", Game::goh).unloadable.size() == 2);

    steam.write(steam.as2 + "mods/none/mod.info", "{mod}");
    steam.write(steam.as2 + "mods/open/mod.info", R"({mod {MinGameVersion "3.262"}})");
    steam.write(steam.as2 + "mods/both/mod.info", R"({mod {MinGameVersion "3.262"} {MaxGameVersion "3.262"}})");
    steam.write(steam.as2_profiles + "1/options.set", R"({options {mods "none:0" "open:0" "both:0"}})");
    CHECK(steam.beneath("", Game::as2) == Names{"Men of War Assault Squad 2", "both"});
    CHECK(steam.find("", Game::as2).unloadable.at(0).message ==
          "the game skips the mod `none`: its `mod.info` has no `MinGameVersion`");
}

TEST_CASE("a required mod is looked for only among the installed ones") {
    const MadeUpSteam steam;
    steam.add_mod(steam.goh + "mods/mine", "\n{require \"../elsewhere\"}");
    steam.add_mod(steam.goh + "elsewhere");
    const auto found = steam.find(steam.goh + "mods/mine");
    CHECK(found.bases.size() == 1);
    REQUIRE(found.missing.size() == 1);
    CHECK(found.missing[0].message == "the required mod `../elsewhere` is not installed");
    CHECK(steam.relative(found.missing[0].location.file) == steam.goh + "mods/mine/mod.info");
    CHECK(found.missing[0].location.line == 2);
}

TEST_CASE("the active mods before this one lie beneath it") {
    const MadeUpSteam steam;
    const std::string game = "Men of War Assault Squad 2";
    for (const char* name : {"first one", "later", "needed", "idle"}) steam.add_mod(steam.as2 + "mods/" + name);
    steam.add_mod(steam.as2 + "mods/mine", R"({require "needed"})");
    steam.write(steam.as2_profiles + "1/options.set", R"({options {mods "idle:0" "mine:0"}})");
    std::filesystem::last_write_time(extkit::to_path(steam.path(steam.as2_profiles + "1/options.set")),
                                     std::filesystem::file_time_type::clock::now() - std::chrono::hours(48));
    steam.write(steam.as2_profiles + "2/options.set",
                R"({options {video} {mods "first one:2" "gone:0" "Mine:0" "later:0" "needed:0"}})");
    CHECK(steam.beneath(steam.as2 + "mods/mine") == Names{game, "first one", "needed"});
    CHECK(steam.beneath(steam.as2 + "mods/idle") == Names{game});
    CHECK(steam.beneath("", Game::as2) == Names{game, "first one", "needed", "mine", "later"});
}

TEST_CASE("in Gates of Hell a higher priority lies above, and a working copy stands for its Workshop item") {
    const MadeUpSteam steam;
    steam.add_mod(steam.workshop + "11", "{priority 5}");
    steam.add_mod(steam.workshop + "22");
    steam.add_mod(steam.workshop + "33");
    steam.add_mod(steam.workshop + "44", "{priority 0}");
    steam.add_mod("work/copy", R"({FileId "33"} {MinGameVersion "1.060"})");
    steam.write(steam.goh_profiles + "7/options.set",
                R"({options {mods "mod_11:0" "mod_22:0" "mod_33:0" "mod_44:0"}})");
    CHECK(steam.beneath(steam.workshop + "33") == Names{"GoH", "44", "22"});
    CHECK(steam.beneath("work/copy") == Names{"GoH", "44", "22"});
}

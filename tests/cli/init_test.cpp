#include <string>

#include "cli/run_extkit.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace extkit;
using test::run_extkit;
using test::says;
using test::TempFolder;

TEST_CASE("init starts a mod that is clean and formatted") {
    const std::string game = GENERATE("as2", "goh");
    const TempFolder folder;
    const test::Outcome outcome = run_extkit({"init", folder.path("night_raid"), "--game", game});
    CHECK(outcome.status == 0);
    CHECK(outcome.err.empty());
    CHECK(is_folder(folder.path("night_raid/resource")));
    CHECK(says(folder.read("night_raid/mod.info"), "{Name \"night_raid\"}"));
    CHECK(run_extkit({"check", folder.path("night_raid"), "--fail-on", "note"}).status == 0);
    CHECK(run_extkit({"check", folder.path("night_raid"), "--standalone", "--fail-on", "note"}).status == 0);
    CHECK(run_extkit({"fmt", folder.path("night_raid"), "--check"}).status == 0);
}

TEST_CASE("init replaces nothing, in any letter case, and takes the game from the mod") {
    const std::string info = "{Mod {MinGameVersion \"1.060\"}}";
    const TempFolder folder({{"mine/Mod.Info", info}, {"mine/Resource/a.def", "{actor}"}});
    const test::Outcome outcome = run_extkit({"init", folder.path("mine")});
    CHECK(folder.relative(outcome.out).starts_with("created mine/extkit.ext\nPut"));
    CHECK(folder.read("mine/Mod.Info") == info);
    CHECK(says(folder.read("mine/extkit.ext"), "{Game goh}"));
    CHECK(says(run_extkit({"init", folder.path("mine")}).out, "nothing was written"));
}

TEST_CASE("init warns of a name that the game skips, and refuses a place where no mod can be") {
    const TempFolder folder({{"file", "x"}, {"mod/resource/a.def", "{actor}"}});
    const test::Outcome spaced = run_extkit({"init", folder.path("my mod"), "--game", "goh"});
    CHECK(spaced.status == 0);
    CHECK(says(spaced.err, "the game skips the mod `my mod`"));
    CHECK(run_extkit({"init", folder.path("file"), "--game", "as2"}).status == 2);
    CHECK(run_extkit({"init", folder.path("mod/resource"), "--game", "as2"}).status == 2);
    CHECK_FALSE(is_file(folder.path("mod/resource/mod.info")));
}

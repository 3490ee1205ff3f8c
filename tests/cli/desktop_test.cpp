#include "cli/run_extkit.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

namespace {

using extkit::test::says;

using extkit::test::launch_extkit;
using extkit::test::run_extkit;
using extkit::test::TempFolder;

/// A mod that lies in a Steam library, and needs a file of the game and one of a Workshop mod.
struct ModInLibrary : TempFolder {
    const std::string game = "steamapps/common/Call to Arms - Gates of Hell";
    const std::string mod = game + "/mods/mine";

    ModInLibrary() {
        write(game + "/resource/set/game.inc", "{a 1}");
        write("steamapps/workshop/content/400750/11/mod.info", "{mod}");
        write("steamapps/workshop/content/400750/11/resource/set/shop.inc", "{b 2}");
        write(mod + "/mod.info", R"({mod {name "Mine"} {require "mod_11"}})");
        write(mod + "/resource/set/mine.set", R"((include "game.inc") (include "shop.inc"))");
    }
};

}  // namespace

TEST_CASE("--base auto says what it found, and reads through it") {
    const ModInLibrary steam;
    const auto outcome = run_extkit({"get", steam.path(steam.mod + "/resource/set/mine.set"), "b", "--base", "auto"});
    CHECK(outcome.status == 0);
    CHECK(steam.relative(outcome.err) ==
          "note: using the base " + steam.game + "\nnote: using the base steamapps/workshop/content/400750/11\n");
}

TEST_CASE("what a mod that is not installed might supply is no error") {
    const ModInLibrary steam;
    steam.write(steam.mod + "/resource/set/mine.set", R"((include "absent.inc"))");
    CHECK(run_extkit({"check", steam.path(steam.mod), "--base", "auto"}).status == 1);
    steam.write(steam.mod + "/mod.info", R"({mod {name "Mine"} {require "mod_99"}})");
    const auto outcome = run_extkit({"check", steam.path(steam.mod), "--base", "auto"});
    CHECK(outcome.status == 0);
    CHECK(says(outcome.out, "the required mod `mod_99` is not installed"));
}

TEST_CASE("a dropped folder is checked over the game, and only a window of its own waits") {
    const ModInLibrary steam;
    const auto typed = run_extkit({"check", steam.path(steam.mod), "--base", "auto"});
    const auto dropped = launch_extkit({steam.path(steam.mod)}, true);
    CHECK(dropped.status == 0);
    CHECK(says(dropped.err, "using the base"));
    CHECK(dropped.err == typed.err + "\nPress Enter to close this window.\n");
    CHECK(launch_extkit({steam.path(steam.mod)}, false).err == typed.err);
    CHECK(launch_extkit({"--version"}, true).err.empty());

    steam.write(steam.mod + "/extkit.ext", "{Project {Standalone}}");
    CHECK(launch_extkit({steam.path(steam.mod)}, true).status == 1);
}

TEST_CASE("a double click says what to do") {
    const auto clicked = launch_extkit({}, true);
    CHECK(says(clicked.out, "drag the mod's folder onto extkit.exe"));
    CHECK(says(clicked.err, "Press Enter"));
    CHECK(launch_extkit({}, false).status == 2);
}

TEST_CASE("wildcards are expanded in paths, and nowhere else") {
    const TempFolder folder = {{"мой мод/a/one.ext", "{x 1}"},
                               {"мой мод/模组/two.EXT", "{y 2}"},
                               {"мой мод/.old/three.ext", "{z 3}"},
                               {"мой мод/a/four.def", "{w 4}"}};
    const auto lines = [&](std::string_view pattern) {
        return run_extkit({"expand", folder.path(pattern), "--format", "line"}).out;
    };
    CHECK(lines("мой*/*/*.ext") == lines("мой мод/a/one.ext") + lines("мой мод/模组/two.EXT"));
    CHECK(says(lines("*/?/four.def"), "w 4"));
    CHECK(run_extkit({"get", folder.path("*/a/o*"), "*"}).status == 0);
    CHECK(says(run_extkit({"get", folder.path("*/a/*"), "x"}).err, "matches 2 paths, and `PATH` takes one"));
    CHECK(says(run_extkit({"check", folder.path("*.none")}).err, "there is no such file or folder"));
}

#include <string>
#include <vector>

#include "cli/run_extkit.hpp"
#include "extkit/check/game_log.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"
#include "workspace/steam/installs.hpp"

using namespace extkit;
using test::run_extkit;
using test::says;
using test::TempFolder;

namespace {

Workspace wagon_mod() {
    return Workspace({memory_files({{"entity/wagon/wagon.def", "{game_entity\n\t(include \"axle.inc\")\n}\n"},
                                    {"entity/wagon/axle.inc", "{mass 1,5}\n(\"spoke\")\n"},
                                    {"entity/wagon/wagon.mdl", "{Skeleton}\n"}})},
                     {.standalone = true});
}

}  // namespace

TEST_CASE("a log's repeats are counted, its places split off and its routine lines dropped") {
    const GameLog log(
        "[00:00:01] Vision owl not found (/entity/a(b)/a.def, 4)[00:00:02] Vision owl not found (/entity/a(b)/a.def, "
        "4)\r\n"
        "[00:00:03] !!! WARNING: odd (really) (esource.cpp:310) @ [quant]\r\n"
        "[00:00:04] No MIP levels in x.dds\r\n"
        "\xCF\xF0\xE8\r\n");
    REQUIRE(log.entries().size() == 3);
    const LogEntry& first = log.entries()[0];
    CHECK(first.message == "Vision owl not found");
    CHECK(first.count == 2);
    CHECK(first.file == "/entity/a(b)/a.def");
    CHECK(first.line == 4);
    CHECK(first.rules == std::vector{find_rule("unknown-vision")});
    CHECK(log.entries()[1].message == "odd (really)");
    CHECK(log.entries()[1].file.empty());
    CHECK(log.entries()[2].message == "\xD0\x9F\xD1\x80\xD0\xB8");
    CHECK(log.crash() == nullptr);
}

TEST_CASE("a routine line stays if it names a file of the mod") {
    const GameLog log("Entity redefinition '/entity/wagon/wagon.def'\nEntity redefinition '/entity/b.def'\n",
                      wagon_mod());
    REQUIRE(log.entries().size() == 1);
    CHECK(says(log.entries()[0].message, "wagon"));
}

TEST_CASE("a crash's frames lead to the finding that fits its message") {
    const GameLog log(
        "[00:01:00] APP_ERROR: define not found (esource.cpp:98)\n"
        "> file \"//mine/resource/Entity/wagon/wagon.def/wagon.mdl\"\n> file \"axle.inc\"\n"
        "2:\t(\xEF\xBF\xBD\"spoke\")\n3:\n",
        wagon_mod());
    REQUIRE(log.frames().size() == 2);
    CHECK(log.frames()[0].file == "entity/wagon/wagon.mdl");
    CHECK(log.frames()[1].file == "entity/wagon/axle.inc");
    CHECK(log.frames()[1].line == 2);
    REQUIRE(log.findings().size() == 2);
    CHECK(log.findings()[0].rule == "unknown-macro");
    CHECK(log.findings()[1].rule == "decimal-comma");
}

TEST_CASE("a crash that names no file is sought in the whole mod") {
    const GameLog log("*** Exception ***\ndefine spoke not found\n", wagon_mod());
    REQUIRE(log.findings().size() == 1);
    CHECK(log.findings()[0].rule == "unknown-macro");
}

TEST_CASE("of several findings that fit a crash, the one whose name it quotes is the cause") {
    const TempFolder folder(
        {{"resource/entity/a.def", "{actor (\"axle\")}"}, {"resource/entity/b.def", "{actor (\"spoke\")}"}});
    const auto report = [&](const std::string& message) {
        return run_extkit({"log", "-", "--mod", folder.path(), "--standalone"}, "*** Exception ***\n" + message + "\n")
            .out;
    };
    const std::string named = report("define spoke not found");
    CHECK(says(named, "The likely cause:"));
    CHECK(says(named, "b.def"));
    CHECK_FALSE(says(named, "a.def"));
    CHECK(says(report("define rim not found"), "The log names no file. Any of these"));
}

TEST_CASE("a hard crash lists the last warnings, and control characters are spelt out") {
    const test::Outcome outcome = run_extkit({"log", "-"},
                                             "[00:00:01] Can't find bone \x1b[2J\nProgram will be terminated.\n"
                                             "EXCEPTION_ACCESS_VIOLATION read at 0x00000008\n");
    CHECK(outcome.status == 1);
    CHECK(says(outcome.out, "The game crashed: EXCEPTION_ACCESS_VIOLATION read at 0x00000008"));
    CHECK(says(outcome.out, "suspects:\n    1x Can't find bone \\x1b[2J [unknown-bone]"));
}

TEST_CASE("a log reaches no file outside the layers") {
    const TempFolder folder({{"mod/resource/a.def", "{actor}"}, {"outside.def", "{secret"}});
    const GameLog log("*** Exception ***\nBlock terminator expected!\n> file \"../../outside.def\"\n> file \"" +
                          folder.path("outside.def") + "\"\n> file \"/resource/../../outside.def\"\n",
                      Workspace(folder.path("mod")));
    REQUIRE(log.frames().size() == 3);
    for (const LogFrame& frame : log.frames()) CHECK(frame.file.empty());
    CHECK(log.findings().empty());
}

TEST_CASE("log shows a cause that the mod's settings silence") {
    const TempFolder folder({{"resource/entity/a.def", "{actor (\"legs\")}"},
                             {"extkit.ext", "{Project {Standalone} {Rule \"unknown-macro\" off}}"}});
    const test::Outcome outcome = run_extkit({"log", "-", "--mod", folder.path()},
                                             "*** Exception ***\ndefine not found\n> file \"/entity/a.def\"\n");
    CHECK(says(folder.relative(outcome.out), "The likely cause:\nresource/entity/a.def:1:"));
}

TEST_CASE("the sample log leads to the sample's mistake") {
    const test::Outcome outcome =
        run_extkit({"log", "samples/game.log", "--mod", "samples/broken-mod", "--standalone"});
    CHECK(outcome.status == 1);
    CHECK(says(outcome.out, "2x /set/breed/marksman.set:7: No Stuff found"));
    CHECK(says(outcome.out, "The likely cause:\nsamples/broken-mod/resource/entity/sniper/sniper.def:9:"));
    CHECK(says(run_extkit({"log", "samples/game.log", "--format", "json"}).out, "\"dropped\": 1"));
    CHECK(run_extkit({"log", "samples"}).status == 2);
}

TEST_CASE("of a huge log, the end is read") {
    const TempFolder folder;
    folder.write("game.log", std::string(17U << 20U, 'x') + "\n*** Exception ***\nthe end\n");
    const test::Outcome outcome = run_extkit({"log", folder.path("game.log")});
    CHECK(says(outcome.out, "The game crashed: the end"));
    CHECK(says(outcome.err, "only its last 16 MiB"));
}

TEST_CASE("the log is found beside the game's profiles") {
    const TempFolder folder;
    folder.write("My Games/Gates of Hell/log/game.log", "started");
    steam::UserFolders user;
    user.documents = folder.path();
    CHECK(read_from_disk(steam::newest_log(std::nullopt, "", user), 100).bytes == "started");
    CHECK(steam::newest_log(Game::as2, "", user).empty());
}

TEST_CASE("explain takes a whole line with a name in the message") {
    CHECK(run_extkit({"explain", "define components_tank not found"}).out.starts_with("unknown-macro"));
    CHECK(run_extkit({"explain", "[00:00:16] Waypoint 12 not found (eMap.cpp, 3)\r"})
              .out.starts_with("unknown-waypoint"));
    CHECK(run_extkit({"explain", "the spoon was not found"}).status == 1);
}

TEST_CASE("a path on a drive names no file of the mod") {
    const GameLog log("Entity redefinition 'C:\\Users\\me\\b.def'\n", wagon_mod());
    CHECK(log.entries().empty());
}

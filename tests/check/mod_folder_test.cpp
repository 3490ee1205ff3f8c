#include <optional>
#include <string>
#include <string_view>

#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/temp_folder.hpp"
#include "support/zip.hpp"

using namespace extkit;
using test::brief;
using test::TempFolder;

namespace {

CheckResult check_on_disk(const TempFolder& folder, std::string_view name, const ReadOptions& options = {}) {
    return check(Workspace(folder.path(name), options), {folder.path(name)});
}

std::string folder_findings(const TempFolder& folder, std::string_view name, const ReadOptions& options = {}) {
    return brief(check_on_disk(folder, name, options).findings);
}

std::string with_description(std::string_view home, std::string_view description, std::optional<Game> game) {
    const TempFolder folder;
    folder.write(join_path(home, "mod.info"), description);
    folder.write(join_path(home, "resource/set/a.set"), "{a}");
    return folder_findings(folder, home, {.game = game});
}

constexpr std::string_view unclosed_entry = "msgctxt \"a\"\nmsgid \"A\nmsgstr \"\"\n";

}  // namespace

TEST_CASE("only a near miss of a key of mod.info is reported", "[folder]") {
    CHECK(with_description("m", R"({mod {nmae "A"}})", {}) == "unknown-key@1");
    CHECK(with_description("m", R"({mod {NAME "A"} {author "B"} {tags "c"}} {delete "resource/set/b/"})", {}).empty());
    CHECK(with_description("m", R"({mod {delete "set/b/"}})", {}) == "unknown-value@1");
}

TEST_CASE("a mod that the game skips is reported", "[folder]") {
    CHECK(with_description("m", "{mod}", Game::as2) == "unloadable-mod@0");
    CHECK(with_description("m", R"({mod {minGameVersion "3.250"}})", {}) == "unloadable-mod@0");
    CHECK(with_description("m", R"({mod {minGameVersion "3.250"} {maxGameVersion "3.265"}})", {}).empty());
    CHECK(with_description("m", "; to do", Game::goh) == "unloadable-mod@0");
    CHECK(with_description("m", "{mod", Game::goh) == "unclosed-block@1");
    CHECK(with_description("mods/my-mod", "{mod}", Game::goh) == "unloadable-mod@0");
    CHECK(with_description("work/my-mod", "{mod}", Game::goh).empty());
}

TEST_CASE("a missing mod.info is a warning only in a mods folder", "[folder]") {
    const TempFolder folder{
        {"game/resource/set/a.set", "{a}"}, {"mods/m/resource/set/b.set", "{b}"}, {"m/resource/set/b.set", "{b}"}};
    const ReadOptions over_game{.bases = {folder.path("game")}};
    const CheckResult installed = check_on_disk(folder, "mods/m");
    REQUIRE(brief(installed.findings) == "unloadable-mod@0");
    CHECK(installed.findings[0].severity == Severity::warning);
    const CheckResult working_copy = check_on_disk(folder, "m", over_game);
    REQUIRE(brief(working_copy.findings) == "unloadable-mod@0");
    CHECK(working_copy.findings[0].severity == Severity::note);
    CHECK(folder_findings(folder, "mods/m/resource/set", over_game).empty());
    CHECK(folder_findings(folder, "game").empty());
}

TEST_CASE("files that the game does not look for are reported", "[folder]") {
    CHECK(folder_findings({{"m/resource/resource/set/a.set", "{a}"}, {"m/resource/resource/set/b.set", "{b}"}}, "m") ==
          "misplaced-file@0");
    CHECK(folder_findings({{"m/resource/a.pak", test::zip({{"resource/set/a.set", "{a}"}})}}, "m") ==
          "misplaced-file@0");
    CHECK(folder_findings({{"m/resource/set/a.set", "{a}"}, {"m/localizations/default/a.pot", ""}}, "m") ==
          "misplaced-file@0");
    CHECK(folder_findings({{"m/resource/set/a.set.txt", "{a}"}}, "m") == "wrong-extension@0");
    CHECK(folder_findings({{"m/resource/set/a.set.txt", "{a}"},
                           {"m/resource/set/a.set", "{a}"},
                           {"m/resource/set/stuff/notes.v2.txt", "x"},
                           {"m/resource/set/readme.txt", "x"}},
                          "m")
              .empty());
}

TEST_CASE("a loose file is reported if its own archive hides it and differs", "[folder]") {
    const TempFolder folder{{"m/resource/set/a.set", "{new}"}, {"m/resource/set/b.set", "{same}"}};
    folder.write("m/resource/a.pak", test::zip({{"set/a.set", "{oldest}"}}));
    CHECK(folder_findings(folder, "m").empty());
    folder.write("m/resource/z.pak", test::zip({{"set/a.set", "{old}"}, {"set/b.set", "{same}"}}));
    const CheckResult result = check_on_disk(folder, "m");
    REQUIRE(brief(result.findings) == "hidden-file@0");
    CHECK(result.findings[0].location.file == folder.path("m/resource/set/a.set"));
}

TEST_CASE("the texts beside resource are checked, as a whole or in part", "[folder]") {
    const TempFolder goh{{"m/mod.info", "{mod}"}, {"m/localizations/de/interface/text/a.po", unclosed_entry}};
    for (const char* path : {"m", "m/localizations", "m/localizations/de", "m/localizations/de/interface/text/a.po"})
        CHECK(folder_findings(goh, path) == "malformed-catalogue@2");
    CHECK(folder_findings(goh, "m", {.game = Game::as2}).find("unread-part") != std::string::npos);

    const TempFolder as2{{"m/resource/set/a.set", "{a}"}, {"m/localization/a.lng", R"({tags {"a" "<A"}})"}};
    for (const char* path : {"m", "m/localization", "m/localization/a.lng"})
        CHECK(folder_findings(as2, path) == "unclosed-markup@1");
}

TEST_CASE("the texts of Gates of Hell may be packed", "[folder]") {
    const TempFolder folder{{"game/resource/set/a.set", "{a}"},
                            {"m/mod.info", "{mod}"},
                            {"m/localizations/default/interface/text/a.pot", ""}};
    folder.write("game/localizations/default.pak",
                 test::zip({{"default/interface/text/a.pot", "msgctxt \"a\"\nmsgid \"A\"\nmsgstr \"\"\n"}}));
    CHECK(folder_findings(folder, "m", {.bases = {folder.path("game")}}) == "lost-texts@1");
}

// What is kept of archives between runs never changes a result.

#include <string>
#include <utility>
#include <vector>

#include "extkit/check/check.hpp"
#include "extkit/report/check.hpp"
#include "files/cache_folder.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"
#include "support/zip.hpp"

using namespace extkit;

namespace {

/// A game whose unit `user` calls a macro of `hull.inc`, which the mod has renamed.
class CachedGame {
public:
    CachedGame() { pack(7); }

    void pack(int user, std::vector<test::Packed> entries = {}) const {
        entries.push_back({"properties/hull.inc", R"((define "hull" {mass 1}))"});
        for (int i = 0; i < 100; ++i) {
            entries.push_back({"entity/u" + std::to_string(i) + ".def",
                               i == user ? R"({actor (include "/properties/hull.inc") ("hull")})" : "{actor}"});
        }
        folder.write("game/resource/game.pak", test::zip(entries));
    }

    [[nodiscard]] std::string report(const std::string& cache, std::vector<std::string> flags = {}) const {
        const Workspace workspace(folder.path("mod"), {.bases = {folder.path("game")}, .flags = std::move(flags)});
        return to_json(
            check(workspace, {folder.path("mod")}, {.cache_folder = cache.empty() ? "" : folder.path(cache)}));
    }

    /// Those whose key has that word.
    [[nodiscard]] std::vector<std::string> entries(const std::string& kind = "links") const {
        std::string error;
        std::vector<std::string> names;
        for (const DiskEntry& entry : list_on_disk(folder.path("cache"), error)) {
            const std::string bytes = folder.read("cache/" + entry.name);
            if (bytes.find(" " + kind + " ") < bytes.find('\n')) names.push_back("cache/" + entry.name);
        }
        return names;
    }

    test::TempFolder folder{{"mod/resource/properties/hull.inc", R"((define "body" {mass 1}))"}};
};

bool mentions(const std::string& report, std::string_view text) {
    return report.find(text) != std::string::npos;
}

}  // namespace

TEST_CASE("a second run takes the includes of an archive from the cache") {
    const CachedGame game;
    const std::string plain = game.report("");
    REQUIRE(mentions(plain, "u7.def"));
    CHECK(game.entries().empty());
    CHECK(game.report("cache") == plain);
    REQUIRE(game.entries().size() == 1);
    const std::string entry = game.folder.read(game.entries().front());
    CHECK(game.report("cache") == plain);

    // An entry that says nothing includes the file shows that it is used.
    const std::string key = entry.substr(0, entry.rfind(' ', entry.find('\n')));
    const CacheFolder cache(game.folder.path("cache"));
    std::string links = cache.read(key);
    links.replace(links.find("i/properties/hull"), 3, "i/x");
    cache.write(key, links);
    CHECK_FALSE(mentions(game.report("cache"), "u7.def"));
}

TEST_CASE("a second run takes from the cache what is wrong with the game by itself") {
    const CachedGame game;
    game.pack(7, {{"entity/own.def", R"({actor (include "/properties/hull.inc") (include "extra.inc") ("gun")})"}});
    game.folder.write("game/resource/entity/extra.inc", "");
    const std::string plain = game.report("");
    REQUIRE_FALSE(mentions(plain, "own.def"));
    CHECK(game.report("cache") == plain);
    CHECK(game.report("cache") == plain);
    REQUIRE(game.entries("raised").size() == 1);

    // An entry that says nothing is wrong there shows that it is used.
    const std::string entry = game.folder.read(game.entries("raised").front());
    CacheFolder(game.folder.path("cache")).write(entry.substr(0, entry.rfind(' ', entry.find('\n'))), "=");
    REQUIRE(mentions(game.report("cache"), "own.def"));

    SECTION("unless a loose file of the game has changed") {
        game.folder.write("game/resource/entity/extra.inc", " ");
        CHECK(game.report("cache") == plain);
    }
    SECTION("unless a loose file has been added") {
        game.folder.write("game/resource/entity/more.inc", "");
        CHECK(game.report("cache") == plain);
    }
    SECTION("unless an archive has changed") {
        game.pack(8, {{"entity/own.def", R"({actor (include "/properties/hull.inc") (include "extra.inc") ("gun")})"}});
        CHECK(game.report("cache") == game.report(""));
    }
    SECTION("unless other flags are on") {
        CHECK(game.report("cache", {"mp"}) == plain);
    }
}

TEST_CASE("a cache that is stale, damaged or cannot be written changes nothing") {
    const CachedGame game;
    const std::string plain = game.report("cache");
    const std::string name = game.entries().at(0);
    const std::string entry = game.folder.read(name);

    SECTION("stale") {
        game.pack(8);
        CHECK(game.report("cache") == game.report(""));
        CHECK(mentions(game.report("cache"), "u8.def"));
    }
    SECTION("damaged") {
        std::string flipped = entry;
        flipped[flipped.find("i/properties/hull") + 2] = 'x';
        for (const std::string& bytes : {flipped, entry.substr(0, entry.size() / 2), std::string(), entry + "more"}) {
            game.folder.write(name, bytes);
            CHECK(game.report("cache") == plain);
            CHECK(game.folder.read(name) != bytes);
        }
    }
    SECTION("a file is in its way") {
        game.folder.write("taken", "mine");
        CHECK(game.report("taken") == plain);
        CHECK(game.folder.read("taken") == "mine");
    }
}

TEST_CASE("what only reading an entry shows is found with a cache too") {
    const CachedGame game;
    game.pack(7, {{.name = "entity/odd.def", .bytes = "{actor}", .claimed_checksum = 1},
                  {"entity/quiet.def",
                   "; extkit: ignore-file unknown-macro\n{actor (include \"/properties/hull.inc\") (\"hull\")}"}});
    const std::string plain = game.report("");
    CHECK(mentions(plain, "wrong-checksum"));
    CHECK_FALSE(mentions(plain, "quiet.def"));
    CHECK(game.report("cache") == plain);
    CHECK(game.report("cache") == plain);
}

TEST_CASE("a cache folder stays within its bound, and deletes only its own files") {
    const test::TempFolder folder({{"notes.txt", std::string(5000, 'n')}});
    const CacheFolder cache(folder.path(), 1000);
    for (const char* key : {"a", "b", "c", "d"}) cache.write(key, std::string(400, *key));
    cache.write("large", std::string(1000, 'x'));
    CHECK(cache.read("d") == std::string(400, 'd'));
    CHECK(cache.read("large").empty());
    CHECK((cache.read("a") + cache.read("b") + cache.read("c")).size() == 400);
    CHECK(folder.read("notes.txt").size() == 5000);
}

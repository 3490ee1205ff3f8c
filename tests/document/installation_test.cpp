// Which file wins among the parts of games and mods, and that nothing outside them is reached.

#include "extkit/check/check.hpp"
#include "extkit/report/document.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"
#include "support/zip.hpp"

using namespace extkit;
using test::TempFolder;
using test::zip;

namespace {

std::string winner(const Workspace& workspace, std::string_view path) {
    const std::string name = "res:/" + std::string(path);
    return workspace.contains(name) ? to_line(workspace.read(name).root()) : "(none)";
}

std::string rules_in(const std::vector<Finding>& findings) {
    std::string names;
    for (const Finding& finding : findings) names += (names.empty() ? "" : " ") + finding.rule;
    return names;
}

}  // namespace

TEST_CASE("resource.pak lies under the resource folder, and the patches over it") {
    const TempFolder game = {{"resource.pak", zip({{"a.ext", "pak"}, {"b.ext", "pak"}, {"c.ext", "pak"}})},
                             {"resource/B.ext", "loose"},
                             {"resource/c.ext", "loose"},
                             {"1.pat", zip({{"c.ext", "one"}, {"d.ext", "one"}})},
                             {"2.pat", zip({{"d.ext", "two"}})},
                             {"4.pat", zip({{"d.ext", "after_a_gap"}})}};
    const Workspace workspace(game.path());
    CHECK(winner(workspace, "a.ext") == "pak");
    CHECK(winner(workspace, "b.ext") == "loose");
    CHECK(winner(workspace, "c.ext") == "one");
    CHECK(winner(workspace, "d.ext") == "two");
    CHECK(workspace.findings().empty());
}

TEST_CASE("paks and loose folders are mounted in the order of their names") {
    const TempFolder mod = {{"resource/a.pak", zip({{"set/x.set", "a"}, {"set/y.set", "a"}, {"set/z.set", "a"}})},
                            {"resource/set/y.set", "loose"},
                            {"resource/set/z.set", "loose"},
                            {"resource/Z.pak", zip({{"set/z.set", "z"}, {"inner.pak", zip({{"i.ext", "i"}})}})},
                            {"resource/entity/e.pak", zip({{"e.def", "e"}})}};
    const Workspace workspace(mod.path());
    CHECK(winner(workspace, "set/x.set") == "a");
    CHECK(winner(workspace, "set/y.set") == "loose");
    CHECK(winner(workspace, "set/z.set") == "z");
    CHECK(winner(workspace, "entity/e.def") == "e");
    CHECK(winner(workspace, "i.ext") == "(none)");
}

TEST_CASE("a patch deletes and remaps what lies beneath it") {
    const std::string patch = R"({patch {delete "old"} {remap "new.ext" "kept.ext"} {remap "../out.ext" "kept.ext"}})";
    const TempFolder game = {{"resource/old/a.ext", "old"},
                             {"resource/kept.ext", "kept"},
                             {"1.pat", zip({{"1.patch", patch}, {"old/b.ext", "added"}})}};
    const Workspace workspace(game.path());
    CHECK(winner(workspace, "old/a.ext") == "(none)");
    CHECK(winner(workspace, "old/b.ext") == "added");
    CHECK(winner(workspace, "new.ext") == "kept");
    CHECK(winner(workspace, "../out.ext") == "(none)");
}

TEST_CASE("a mod's archive wins over the game's patch, and its mod.info deletes") {
    const TempFolder both = {{"game/resource/gone.ext", "game"},
                             {"game/1.pat", zip({{"a.ext", "patch"}})},
                             {"mod/mod.info", R"({mod {delete "resource/gone.ext"}})"},
                             {"mod/resource.pak", zip({{"resource/a.ext", "mod"}})}};
    const Workspace workspace(both.path("mod"), {.bases = {both.path("game")}});
    CHECK(winner(workspace, "a.ext") == "mod");
    CHECK(winner(workspace, "gone.ext") == "(none)");
}

TEST_CASE("a damaged archive is reported, and the rest is still checked") {
    const TempFolder mod = {{"resource/a.pak", "no zip"}, {"resource/b.pak", zip({{"set/b.set", "{open"}})}};
    CHECK(rules_in(check(Workspace(mod.path()), {mod.path()}).findings) == "damaged-archive unclosed-block");
}

TEST_CASE("an include cannot reach outside the layers") {
    const TempFolder top = {{"outside.inc", "{outside}"}, {"mod/beside.inc", "{outside}"}, {"mod/resource/a.inc", ""}};
    for (const std::string& path :
         {std::string("../../outside.inc"), std::string("/../beside.inc"), std::string(R"(..\\beside.inc)"),
          std::string("a.inc/../../beside.inc"), top.path("outside.inc"), "file:" + top.path("outside.inc")}) {
        CAPTURE(path);
        top.write("mod/resource/a.ext", "(include \"" + path + "\") {inside}");
        const Document document = read_file(top.path("mod/resource/a.ext"));
        CHECK(to_line(document.root()) == "{inside}");
        CHECK(document.findings().size() == 1);
    }
}

TEST_CASE("a file that vanishes is reported, and the rest is still checked") {
    const TempFolder mod = {{"resource/set/a.set", "{a}"}, {"resource/set/b.set", "{open"}};
    const Workspace workspace(mod.path());
    REQUIRE(workspace.files(mod.path()).size() == 2);
    std::filesystem::remove(to_path(mod.path("resource/set/a.set")));
    CHECK(rules_in(check(workspace, {mod.path()}).findings) == "unreadable-file unclosed-block");
}

TEST_CASE("a file or folder that cannot be read is reported, and the rest is still checked") {
    // Permissions do not stop an administrator, whom tests often run as.
    struct Guarded final : FileSystem {
        [[nodiscard]] Listing list(std::string_view folder) const override {
            if (!folder.empty()) return {.error = "permission denied"};
            return {.entries = {{"a.ext"}, {"b", true}, {"c.ext"}}};
        }
        [[nodiscard]] Contents read(std::string_view path, std::size_t /*limit*/) const override {
            return path == "a.ext" ? Contents{.error = "permission denied"} : Contents{.bytes = "{open"};
        }
    };
    const Workspace workspace({std::make_shared<Guarded>()});
    CHECK(rules_in(check(workspace, {"res:/"}).findings) == "unreadable-file unreadable-file unclosed-block");
}

#ifndef _WIN32

TEST_CASE("a link is followed only to a file of its own layer") {
    const TempFolder top = {{"outside/a.ext", "outside"}, {"mod/resource/own.ext", "own"}};
    const auto link = [&](const char* name, const std::string& target) {
        std::filesystem::create_symlink(target, top.path("mod/resource/") + name);
    };
    link("inner.ext", "own.ext");
    link("relative.ext", "../../outside/a.ext");
    link("absolute.ext", top.path("outside/a.ext"));
    link("chained.ext", "relative.ext");
    link("folder", "../../outside");
    link("loop", ".");
    link("ping.ext", "pong.ext");
    link("pong.ext", "ping.ext");

    const Workspace workspace(top.path("mod"));
    CHECK(winner(workspace, "inner.ext") == "own");
    CHECK(workspace.files("res:/").size() == 2);
    CHECK(workspace.read_text(R"((include "folder/a.ext") (include "relative.ext"))").root().items().empty());
    const std::vector<Finding> findings = workspace.findings();
    CHECK(findings.size() == 7);
    for (const Finding& finding : findings) CHECK(finding.rule == "refused-link");
}

TEST_CASE("the parts of a mod cannot be links out of it") {
    const TempFolder top = {{"outside/a.ext", "outside"}, {"x.zip", zip({{"a.ext", "outside"}})}, {"mod/mod.info", ""}};
    for (const char* name : {"mod/resource", "mod/localization"})
        std::filesystem::create_symlink("../outside", top.path(name));
    for (const char* name : {"mod/resource.pak", "mod/1.pat", "mod/localization.pak"})
        std::filesystem::create_symlink("../x.zip", top.path(name));
    const Workspace workspace(top.path("mod"));
    CHECK(workspace.files("res:/").empty());
    CHECK(workspace.files(top.path("mod")).size() <= 1);
    CHECK(rules_in(workspace.findings()) == "refused-link");
}

#endif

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

std::string patch(const std::string& lines, std::vector<test::Packed> files = {}) {
    files.push_back({"the.patch", "{Patch " + lines + "}"});
    return zip(files);
}

}  // namespace

TEST_CASE("resource.pak lies under the resource folder, and the patches over it") {
    const TempFolder game = {{"resource.pak", zip({{"a.ext", "pak"}, {"b.ext", "pak"}, {"c.ext", "pak"}})},
                             {"resource/B.ext", "loose"},
                             {"resource/c.ext", "loose"},
                             {"1.pat", patch("{id 1}", {{"c.ext", "one"}, {"d.ext", "one"}})},
                             {"2.pat", patch("{id 2}", {{"d.ext", "two"}})},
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

TEST_CASE("a patch mounts its files, and then deletes and moves") {
    const std::string lines =
        R"({id 1} {delete "old/"} {delete "kept"} {delete "own.ext"} {remap "from.ext" "set/to.ext"}
                                 {remap "added.ext" "moved.ext"} {remap "kept/a.ext" "../out.ext"})";
    const TempFolder game = {{"resource/old/a.ext", "old"},
                             {"resource/kept/a.ext", "kept"},
                             {"resource/from.ext", "from"},
                             {"resource/set/to.ext", "to"},
                             {"1.pat", patch(lines, {{"old/b.ext", "b"}, {"own.ext", "own"}, {"added.ext", "added"}})}};
    const Workspace workspace(game.path(), {.standalone = true});
    for (const char* gone : {"old/a.ext", "old/b.ext", "own.ext", "from.ext", "added.ext", "../out.ext"})
        CHECK(winner(workspace, gone) == "(none)");
    CHECK(winner(workspace, "kept/a.ext") == "kept");
    CHECK(winner(workspace, "set/to.ext") == "from");
    CHECK(winner(workspace, "moved.ext") == "added");
    CHECK(workspace.findings().empty());
}

TEST_CASE("a patch that would stop the game is an error") {
    const auto report = [](const std::string& archive, bool standalone = true) {
        const TempFolder mod = {{"resource/a.ext", ""}, {"1.pat", archive}};
        const std::vector<Finding> findings = Workspace(mod.path(), {.standalone = standalone}).findings();
        REQUIRE(findings.size() == 1);
        CHECK(findings[0].rule == (archive == "no zip" ? "damaged-archive" : "bad-patch"));
        return (has_errors(findings) ? "error: " : "") + findings[0].message;
    };
    CHECK(report(zip({{"a.ext", ""}})) == "error: `1.pat` holds no `.patch` file");
    CHECK(report(zip({{"1.patch", ""}})) == "error: it has no `{Patch ...}` block");
    CHECK(report(patch("{id 2}")) == "error: the `id` of `1.pat` must be 1");
    CHECK(report(patch(R"({id 1} {remap "b" "c"})")) == "error: there is no file `b` to remap");
    CHECK(report(patch(R"({id 1} {remap "b" "c"})"), false) == "`b` was not remapped: it may be in a layer beneath");
    CHECK(report("no zip").starts_with("error: the archive `1.pat` is damaged"));
}

TEST_CASE("Gates of Hell reads no resource.pak, however the game is known") {
    const TempFolder top = {{"mod/resource.pak", zip({{"a.ext", "pak"}})}, {"goh/resource/set/dynamic_campaign/a", ""}};
    const auto seen = [&](const ReadOptions& options) {
        const Workspace workspace(top.path("mod"), options);
        return winner(workspace, "a.ext") + rules_in(workspace.findings());
    };
    CHECK(seen({}) == "pak");
    CHECK(seen({.game = Game::goh}) == "(none)unread-part");
    CHECK(seen({.bases = {top.path("goh")}}) == "(none)unread-part");
    top.write("mod/mod.info", R"({mod {MinGameVersion "1.060"}})");
    CHECK(seen({}) == "(none)unread-part");
    CHECK(seen({.game = Game::as2}) == "pak");
}

TEST_CASE("a wrong checksum is a warning, and the entry is checked") {
    const TempFolder mod = {{"resource/a.pak", zip({{.name = "set/a.set", .bytes = "{open", .claimed_checksum = 7}})}};
    const std::string rules = rules_in(check(Workspace(mod.path()), {mod.path()}).findings);
    CHECK(rules == "wrong-checksum unclosed-block");
}

TEST_CASE("of two names that differ only in case, the one that was not checked is named") {
    const auto files = memory_files({{"set/A.set", "{open"}, {"set/a.set", "{a}"}, {"Set/b.set", "{b}"}});
    const CheckResult result = check(Workspace({files}), {"res:/"});
    REQUIRE(rules_in(result.findings) == "same-path same-path");
    CHECK(result.findings[0].message ==
          "the folders `Set` and `set` differ only in letter case, and were checked as one");
    CHECK(result.findings[1].message == "`A.set` and `a.set` differ only in letter case, so `A.set` was not checked");
    REQUIRE(result.skipped.size() == 1);
    CHECK(result.skipped[0].why == "the same mod has another file at the path of set/A.set");
}

TEST_CASE("files that a mod's own archive hides are named, and a base's repeats are not") {
    const std::string twice = zip({{"set/b.set", "{open"}, {"set/b.set", "{b}"}});
    const TempFolder top = {{"game/resource/a.pak", zip({{"set/c.set", ""}, {"set/C.set", ""}})},
                            {"mod/mod.info", "{mod}"},
                            {"mod/resource/set/b.set", "{open"},
                            {"mod/resource/z.pak", twice}};
    const CheckResult result = check(Workspace(top.path("mod"), {.bases = {top.path("game")}}), {top.path("mod")});
    REQUIRE(rules_in(result.findings) == "hidden-file same-path");
    CHECK(result.findings[1].message == "the archive holds `b.set` more than once, and only the last was checked");
    CHECK(top.relative(result.skipped.at(0).why).ends_with("mod/resource/set/b.set and mod/resource/z.pak/set/b.set"));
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

#ifdef __linux__

TEST_CASE("a second resource folder is named") {
    const TempFolder mod = {{"Resource/set/a.set", "{open"}, {"resource/set/b.set", "{b}"}};
    const CheckResult result = check(Workspace(mod.path()), {mod.path()});
    CHECK(result.findings.at(0).message.ends_with("so `Resource` was not checked"));
}

#endif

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

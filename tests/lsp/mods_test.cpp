#include <filesystem>

#include "base/uri.hpp"
#include "lsp/editor.hpp"
#include "support/catch.hpp"
#include "support/zip.hpp"

namespace extkit::test {
namespace {

using lsp::Json;
using lsp::Object;

constexpr const char* caller = "mod/resource/set/a.set";
constexpr const char* calling_text = R"((include "/lib.inc") ("m"))";
constexpr const char* game_pak = "game/resource/logic.pak";
constexpr std::string_view over_game = R"({"bases": ["../game"]})";
constexpr std::string_view wants_status = R"({"experimental": {"extkitStatus": true}})";

Json document_at(const std::string& uri, const std::string& text) {
    return Object{{"textDocument", Object{{"uri", uri}, {"text", text}}}};
}

}  // namespace

TEST_CASE("every finding of the mods in a folder is shown before a file is opened, with progress") {
    const TempFolder folder({{caller, "{a"}, {"more/other/resource/set/b.set", "\n{b"}, {"loose.set", "{c"}});
    Editor editor(folder, "{}", R"({"window": {"workDoneProgress": true}})");
    CHECK(editor.findings(caller) == Lines{"unclosed-block 0:0"});
    CHECK(editor.findings("more/other/resource/set/b.set") == Lines{"unclosed-block 1:0"});
    CHECK(editor.findings("loose.set").empty());
    Lines steps;
    for (const auto& [method, params] : editor.received) {
        if (method == "$/progress") steps.push_back(params["value"]["kind"].text() + params["value"]["title"].text());
    }
    CHECK(steps == Lines{"beginChecking mod", "report", "end", "beginChecking other", "report", "end"});
}

TEST_CASE("in a game's folder, the mods are checked and not the game") {
    const TempFolder folder({{"resource/set/a.set", "{a"}, {"mods/m/resource/set/b.set", "{b"}});
    Editor editor(folder);
    CHECK(editor.findings("resource/set/a.set").empty());
    CHECK(editor.findings("mods/m/resource/set/b.set") == Lines{"unclosed-block 0:0"});
}

TEST_CASE("the findings of closed files stay during an edit, and follow a save") {
    const std::string curves = "mod/resource/set/ballistics.set";
    const std::string gun = "mod/resource/set/stuff/gun";
    const TempFolder folder(
        {{caller, "{a"}, {curves, R"({curves {curve "near"}})"}, {gun, R"({item {parameters {curve "near"}}})"}});
    Editor editor(folder, R"({"standalone": true})");
    const Lines before = editor.findings(gun);
    editor.open(curves);
    editor.type(curves, R"({curves {curve "far"}})");
    CHECK(editor.findings(caller) == Lines{"unclosed-block 0:0"});
    editor.save();
    CHECK(editor.findings(gun).size() == before.size() + 1);
    editor.open(caller);
    editor.type(caller, "\n{a");
    CHECK(editor.findings(caller) == Lines{"unclosed-block 1:0"});
    editor.close(caller);
    CHECK(editor.findings(caller) == Lines{"unclosed-block 0:0"});
    std::filesystem::remove(to_path(folder.path(caller)));
    editor.report_on_disk(caller, 3);
    CHECK(editor.findings(caller).empty());
}

TEST_CASE("a file's findings move to the editor's own spelling of its URI") {
    const TempFolder folder({{caller, "{a"}});
    Editor editor(folder);
    const std::string spelt = editor.uri("mod/resource/set") + "/%61.set";
    editor.notify("textDocument/didOpen", document_at(spelt, "{a"));
    CHECK(editor.findings(caller).empty());
    CHECK(each(editor.last("textDocument/publishDiagnostics")["diagnostics"], "code") == Lines{"unclosed-block"});
    CHECK(editor.last("textDocument/publishDiagnostics")["uri"].text() == spelt);
}

TEST_CASE("each folder has its own settings, and may name itself in them") {
    const TempFolder folder({{caller, calling_text},
                             {"two/resource/set/a.set", calling_text},
                             {"three/resource/set/a.set", calling_text},
                             {"game/resource/lib.inc", R"((define "m"))"},
                             {"two/base/resource/lib.inc", ""}});
    const std::string settings = R"({"bases": ["${workspaceFolder:mod}/../game"], "folders": [{"uri": ")" +
                                 uri_of_path(folder.path("two")) +
                                 R"(", "settings": {"bases": ["${workspaceFolder}/base"]}}, {"uri": ")" +
                                 uri_of_path(folder.path("three")) + R"(", "settings": {"bases": ["../two/base"]}}]})";
    Editor editor(folder, settings, "{}", {"mod", "two", "three"});
    CHECK(editor.findings(caller).empty());
    CHECK(editor.findings("two/resource/set/a.set") == Lines{"unknown-macro 0:22"});
    CHECK(editor.findings("three/resource/set/a.set") == Lines{"unknown-macro 0:22"});
    CHECK(editor.warnings.empty());
}

TEST_CASE("a base outside the open folders is watched") {
    const TempFolder folder({{caller, calling_text}, {"game/resource/lib.inc", ""}});
    Editor editor(
        folder, over_game,
        R"({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true, "relativePatternSupport": true}}})",
        {"mod"});
    const Json watchers =
        editor.last("client/registerCapability")["registrations"].items().at(0)["registerOptions"]["watchers"];
    CHECK(watchers.items().at(0)["globPattern"]["baseUri"].text() == editor.uri("game"));
    CHECK(editor.findings(caller) == Lines{"unknown-macro 0:22"});
    folder.write("game/resource/lib.inc", R"((define "m"))");
    editor.report_on_disk("game/resource/lib.inc", 2);
    CHECK(editor.findings(caller).empty());
}

TEST_CASE("an archive that is replaced is read anew, even if nobody says so") {
    const TempFolder folder({{caller, "{a}"}, {game_pak, zip({{"lib.inc", ""}})}});
    Editor editor(folder, over_game, "{}", {"mod"});
    folder.write(game_pak, zip({{"other.inc", "{b}"}, {"lib.inc", R"((define "m"))"}}));
    editor.type(caller, calling_text);
    CHECK(editor.findings(caller).empty());
    CHECK(editor.warnings.empty());
}

TEST_CASE("an archive's entry has a URI that names the archive and outlives the server") {
    const TempFolder folder({{caller, calling_text}, {game_pak, zip({{"lib.inc", "; \xE6\xF3\xEA\n(define \"m\")"}})}});
    const std::string_view abilities = R"({"workspace": {"textDocumentContent": {}}})";
    std::string uri;
    {
        Editor first(folder, over_game, abilities, {"mod"});
        first.type(caller, R"((include "/lib.inc") ("|m"))");
        uri = first.ask("definition").items().at(0)["uri"].text();
    }
    CHECK(uri.starts_with("extkit-archive:"));
    CHECK(uri.find("/game/resource/logic.pak/lib.inc?") != std::string::npos);
    Editor editor(folder, over_game, abilities, {"mod"});
    const auto text_at = [&](const std::string& at) {
        return editor.request("workspace/textDocumentContent", Object{{"uri", at}});
    };
    CHECK(text_at(uri)["text"].text() == "; жук\n(define \"m\")");
    CHECK(!text_at("extkit-archive:" + editor.uri(caller).substr(5) + uri.substr(uri.find('?')))["error"].is_null());
}

TEST_CASE("editing the copy of an archive's entry hides no error") {
    const TempFolder folder({{caller, calling_text}, {game_pak, zip({{"lib.inc", ""}})}});
    Editor editor(folder, over_game, "{}", {"mod"});
    editor.type(caller, R"((include "/l|ib.inc") ("m"))");
    const std::string copy = editor.ask("definition").items().at(0)["uri"].text();
    CHECK(copy.ends_with("-logic.pak/lib.inc"));
    editor.notify("textDocument/didOpen", document_at(copy, R"((define "m"))"));
    editor.type(caller, std::string(calling_text) + " ");
    CHECK(editor.findings(caller) == Lines{"unknown-macro 0:22"});
}

TEST_CASE("advice names the setting, and a wrong base is said to be wrong") {
    const TempFolder folder({{caller, calling_text}, {"pictures/a.png", ""}});
    Editor plain(folder);
    CHECK(each(plain.diagnostics[plain.uri(caller)], "message").at(0).ends_with("with the setting `extkit.bases`"));
    const Editor wrong(folder, R"({"bases": ["pictures"]})");
    CHECK(wrong.warnings == Lines{"extkit: in the setting `extkit.bases`, `pictures` is not a game, a mod or an "
                                  "archive; name the folder that holds `resource/`"});
}

TEST_CASE("choosing the game writes extkit.ext, and the status follows") {
    const TempFolder folder({{caller, calling_text}, {"game/resource/lib.inc", R"((define "m"))"}, {"else/a", ""}});
    const bool has_project = GENERATE(false, true);
    if (has_project) folder.write("mod/extkit.ext", "; \xE6\xF3\xEA\r\n{Project {Version 1}}\r\n");
    Editor editor(folder, "{}", wants_status, {"mod"});
    const auto status = [&] { return editor.last("extkit/status")["mods"].items().at(0); };
    const auto choose = [&](const char* name) {
        const Object params = {{"uri", editor.uri("mod")}, {"game", editor.uri(name)}};
        return folder.relative(editor.request("extkit/setGame", params)["error"]["message"].text());
    };
    CHECK(status()["needsGame"].is_true());
    CHECK(choose("else").starts_with("`else` is not a game"));
    CHECK(choose("mod").starts_with("that is the mod itself"));
    CHECK(choose("game").empty());
    CHECK(folder.relative(folder.read("mod/extkit.ext"))
              .ends_with(has_project ? "; \xE6\xF3\xEA\r\n{Project {Version 1}\r\n\t{Base \"game\"}\r\n}\r\n"
                                     : "\t{Base \"game\"}\n}\n"));
    CHECK(!status()["needsGame"].is_true());
    CHECK(status()["bases"].items().at(0).text() == folder.path("game"));
    CHECK(editor.findings(caller).empty());
    CHECK(choose("game").find("already") != std::string::npos);
}

TEST_CASE("a game in Steam is offered, and is written as `auto`") {
    const std::string library = "steam/steamapps/common/Men of War Assault Squad 2/";
    const TempFolder folder(
        {{library + "mods/m/resource/set/a.set", calling_text}, {library + "resource/lib.inc", R"((define "m"))"}});
    Editor editor(folder, "{}", wants_status, {library + "mods/m"});
    const Json uri = editor.uri(library + "mods/m");
    REQUIRE(each(editor.request("extkit/games", Object{{"uri", uri}}), "id").at(0) == "as2");
    CHECK(editor.request("extkit/setGame", Object{{"uri", uri}, {"game", "as2"}}).is_null());
    CHECK(folder.read(library + "mods/m/extkit.ext").ends_with("\t{Game as2}\n\t{Base auto}\n}\n"));
    CHECK(editor.findings(library + "mods/m/resource/set/a.set").empty());
}

}  // namespace extkit::test

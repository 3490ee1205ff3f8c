#include <filesystem>

#include "extkit/check/baseline.hpp"
#include "lsp/editor.hpp"
#include "support/catch.hpp"

namespace extkit::test {
namespace {

using lsp::Json;
using lsp::Object;

constexpr const char* root = "mod/resource/set/a.set";
constexpr const char* part = "mod/resource/set/b.inc";
constexpr std::string_view standalone = R"({"standalone": true})";

}  // namespace

TEST_CASE("findings follow the unsaved text, and go when the file is closed") {
    const TempFolder folder;
    folder.write(root, "{a 1}");
    Editor editor(folder, standalone);
    editor.open(root);
    CHECK(to_string(editor.diagnostics.at(editor.uri(root))) == "[]");
    editor.type(root, "{a \"🐞\" (\"m\")}");
    CHECK(editor.findings(root) == Lines{"unknown-macro 0:9"});
    editor.close(root);
    CHECK(editor.findings(root).empty());
}

TEST_CASE("a fragment is checked through an includer that is not open") {
    // The second is no game tree, but lies in the folder that is open in the editor.
    const std::string place = GENERATE("mod/resource/set/", "loose/");
    const TempFolder folder(
        {{place + "a.set", R"((define "m" {x}) (include "sub/b.inc"))"}, {place + "sub/b.inc", ""}});
    Editor editor(folder, standalone);
    editor.type(place + "sub/b.inc", R"(("m") ("other"))");
    CHECK(editor.findings(place + "sub/b.inc") == Lines{"unknown-macro 0:7"});
    const Json related = editor.diagnostics[editor.uri(place + "sub/b.inc")].items().at(0)["relatedInformation"];
    CHECK(each(related, "message") == Lines{"in `sub/b.inc`, included here"});
}

TEST_CASE("editing a fragment refreshes its includers") {
    const TempFolder folder({{root, R"((include "b.inc") ("m"))"}, {part, R"((define "m" {x}))"}});
    Editor editor(folder, standalone);
    if (GENERATE(false, true)) editor.open(root);
    editor.open(part);
    editor.type(part, "");
    CHECK(editor.findings(root) == Lines{"unknown-macro 0:19"});
    editor.close(part);
    CHECK(editor.findings(root).empty());
}

TEST_CASE("files that change, come and go on disk are noticed") {
    const TempFolder folder;
    folder.write(root, R"((include "b.inc") ("m"))");
    Editor editor(folder, standalone);
    editor.open(root);
    CHECK(editor.findings(root) == Lines{"missing-include 0:9"});
    folder.write(part, "");
    editor.report_on_disk(part, 1);
    CHECK(editor.findings(root) == Lines{"unknown-macro 0:19"});
    folder.write(part, R"((define "m"))");
    editor.report_on_disk(part, 2);
    CHECK(editor.findings(root).empty());
    std::filesystem::remove(to_path(folder.path(part)));
    editor.report_on_disk(part, 3);
    CHECK(editor.findings(root) == Lines{"missing-include 0:9"});
}

TEST_CASE("a new file is known to its includers once it is saved, without a watcher") {
    const TempFolder folder;
    folder.write(root, R"((include "b.inc"))");
    Editor editor(folder, standalone);
    editor.open(root);
    editor.type(part, "{b}");
    folder.write(part, "{b}");
    editor.notify("textDocument/didSave", Object{{"textDocument", Object{{"uri", editor.uri(part)}}}});
    CHECK(editor.findings(root).empty());
}

TEST_CASE("bases and levels come from extkit.ext, and the editor's settings win") {
    const TempFolder folder({{"mod/extkit.ext", R"({Project {Base "../game"} {Rule "unknown-macro" note}})"},
                             {"game/resource/set/b.inc", ""},
                             {"other/resource/set/c.inc", ""},
                             {root, R"(("m") (include "b.inc"))"}});
    Editor editor(folder);
    editor.open(root);
    CHECK(editor.findings(root) == Lines{"unknown-macro 0:1"});
    CHECK(editor.diagnostics[editor.uri(root)].items().at(0)["severity"].count() == 3);
    const auto settings =
        lsp::parse_json(R"({"settings": {"extkit": {"bases": ["other"], "rules": {"unknown-macro": "off"}}}})");
    editor.notify("workspace/didChangeConfiguration", settings.value());
    CHECK(editor.findings(root) == Lines{"missing-include 0:15"});
}

TEST_CASE("bad settings are reported, each once") {
    const TempFolder folder({{"mod/extkit.ext", "{Project {Game chess}}"}, {root, ""}});
    Editor editor(folder, R"({"bases": ["gone"], "flags": "mp", "rules": {"nothing": "off"}})");
    editor.open(root);
    editor.type(root, "{a}");
    CHECK(editor.warnings == Lines{"extkit: the setting `extkit.flags` must be a list of texts",
                                   "extkit: the setting `extkit.rules` names `nothing`, which is no rule",
                                   "extkit: the base `gone` does not exist"});
    CHECK(editor.findings("mod/extkit.ext") == Lines{"bad-settings 0:15"});
}

TEST_CASE("what the baseline lists stays hidden") {
    const TempFolder folder(
        {{"mod/extkit.ext", R"({Project {Standalone} {Baseline "old.json"}})"}, {root, "(\"m\")\n"}});
    folder.write("mod/old.json", to_baseline(check(Workspace(folder.path(root)), {folder.path(root)})));
    Editor editor(folder);
    editor.type(root, "(\"new\")\n(\"m\")\n");
    CHECK(editor.findings(root) == Lines{"unknown-macro 0:1"});
}

TEST_CASE("a mistake that the mod causes in a base is shown at the mod's own line") {
    const TempFolder folder(
        {{"game/resource/set/b.inc", R"((define "outer" ("inner")))"}, {root, "(include \"b.inc\")\n(\"outer\")"}});
    Editor editor(folder, R"({"bases": ["game"]})");
    editor.open(root);
    CHECK(editor.findings(root) == Lines{"unknown-macro 1:1"});
}

TEST_CASE("a buffer is checked as the bytes that saving would write") {
    const TempFolder folder({{root, "; \xE6\xF3\xEA\n"}, {part, "\xEF\xBB\xBF"}});
    Editor editor(folder, standalone);
    editor.type(root, "{a \"жук\" (\"m\")}");
    folder.write(root, "{a \"\xE6\xF3\xEA\" (\"m\")}");
    const CheckResult saved = check(Workspace(folder.path(root), {.standalone = true}), {folder.path(root)});
    Lines expected;
    for (const Finding& finding : saved.findings)
        expected.push_back(finding.rule + " 0:" + std::to_string(finding.location.column - 1));
    CHECK(editor.findings(root) == expected);
    CHECK(expected.back() == "unknown-macro 0:10");
    editor.type(part, "{a");
    CHECK(editor.findings(part) == Lines{"unclosed-block 0:0"});
}

TEST_CASE("a shader's include is left alone") {
    const TempFolder folder({{root, ""}, {"mod/resource/shader/light.inc", "#define A 1"}});
    Editor editor(folder);
    editor.open("mod/resource/shader/light.inc");
    CHECK(editor.findings("mod/resource/shader/light.inc").empty());
}

TEST_CASE("a text that has no file is checked too") {
    const TempFolder folder;
    Editor editor(folder);
    editor.notify("textDocument/didOpen", Object{{"textDocument", Object{{"uri", "untitled:New-1"}, {"text", "{a"}}}});
    CHECK(each(editor.diagnostics["untitled:New-1"], "code") == Lines{"unclosed-block"});
}

TEST_CASE("a quick fix corrects the text, and a warning can be ignored") {
    const TempFolder folder;
    folder.write(root, "");
    Editor editor(folder, standalone);
    const Object line = {{"line", 1}};
    const Object range = {{"range", Object{{"start", line}, {"end", line}}}};
    const auto choose_last = [&] {
        return editor.edited(editor.ask("codeAction", range).items().back()["edit"]["changes"][editor.uri(root)]);
    };
    editor.type(root, "(define \"tank\")\r\n{a \"🐞\" (\"Tank\")}");
    CHECK(choose_last() == "(define \"tank\")\r\n{a \"🐞\" (\"tank\")}");
    editor.type(root, "{a\r\n\t{b})\r\n}");
    const auto count_of = [&](const char* kind) {
        const Object only = {range.front(), {"context", Object{{"only", lsp::Array(1, kind)}}}};
        return editor.ask("codeAction", only).items().size();
    };
    CHECK(count_of("quickfix") > 0);
    CHECK(count_of("source.organizeImports") == 0);
    const std::string ignoring = choose_last();
    CHECK(ignoring == "{a\r\n\t; extkit: ignore stray-parenthesis\r\n\t{b})\r\n}");
    editor.type(root, ignoring);
    CHECK(editor.findings(root).empty());
}

}  // namespace extkit::test

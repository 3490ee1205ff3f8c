#include "base/encoding.hpp"
#include "lsp/editor.hpp"
#include "support/catch.hpp"

namespace extkit::test {
namespace {

using lsp::Object;

constexpr const char* russian_file = "resource/set/a.set";

std::string in_1251(std::string_view text) {
    return to_windows1251(text).value();
}

}  // namespace

TEST_CASE("the server says what encoding a file has on disk") {
    const TempFolder folder(
        {{"a", "{a}"}, {"b", "; жук"}, {"c", "\xEF\xBB\xBF{a}"}, {"d", in_1251("; Ні, жук")}, {"e", "\xFF\xFE{"}});
    Editor editor(folder);
    Lines answers;
    for (const char* name : {"a", "b", "c", "d", "e", "none"})
        answers.push_back(editor.request("extkit/encoding", Object{{"uri", editor.uri(name)}}).text());
    CHECK(answers == Lines{"ascii", "utf8", "utf8bom", "windows1251", "", ""});
}

TEST_CASE("a file that the editor has misread is an error until it is reopened") {
    const std::string meant = "{a}\r\n; «жук»\r\n";
    const auto [saved, misread] = GENERATE_COPY(table<std::string, std::string>({
        {in_1251(meant), "{a}\r\n; \uFFFD\uFFFD\uFFFD\uFFFD\uFFFD\r\n"},
        {in_1251(meant), "{a}\r\n; «æóê»\r\n"},
        {in_1251(meant), "{a}\r\n; ╚ФСЙ╩\r\n"},
        {meant, "{a}\r\n; В«Р¶СѓРєВ»\r\n"},
    }));
    const TempFolder folder({{russian_file, saved}});
    Editor editor(folder);
    editor.type(russian_file, misread);
    CHECK(editor.findings(russian_file) == Lines{"wrong-encoding 1:2"});
    CHECK(editor.diagnostics[editor.uri(russian_file)].items().at(0)["severity"].count() == 1);
    editor.type(russian_file, misread + "; новое\r\n  {b}");
    CHECK(editor.findings(russian_file) == Lines{"wrong-encoding 1:2"});
    CHECK(editor.ask("formatting").is_null());
    editor.type(russian_file, meant);
    CHECK(editor.findings(russian_file).empty());
    editor.type(russian_file, "; совсем другое");
    CHECK(editor.findings(russian_file).empty());
}

TEST_CASE("a character that Windows-1251 lacks is an error before it is saved") {
    const TempFolder folder({{russian_file, in_1251("; жук")}});
    Editor editor(folder);
    editor.type(russian_file, "; жук\n; и 甲虫");
    CHECK(editor.findings(russian_file) == Lines{"wrong-encoding 1:4"});
    editor.save();
    CHECK(editor.findings(russian_file).empty());
}

TEST_CASE("a UTF-16 file has its finding, open or not") {
    const TempFolder folder({{russian_file, std::string_view("\xFF\xFE{\0a\0}\0", 8)}});
    Editor editor(folder);
    CHECK(editor.findings(russian_file) == Lines{"wrong-encoding 0:0"});
    editor.type(russian_file, "{a}");
    CHECK(editor.findings(russian_file) == Lines{"wrong-encoding 0:0"});
    editor.save();
    CHECK(editor.findings(russian_file).empty());
}

TEST_CASE("formatting keeps letters of Windows-1251 that alone would pass for UTF-8") {
    const std::string text = "; жук\n{a\n{b} ; Ні\n}\n";
    const TempFolder folder({{russian_file, in_1251(text)}});
    Editor editor(folder);
    editor.type(russian_file, text);
    CHECK(editor.edited(editor.ask("formatting")) == "; жук\n{a\n\t{b} ; Ні\n}\n");
}

}  // namespace extkit::test

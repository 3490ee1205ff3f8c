#include <random>

#include "base/text.hpp"
#include "lsp/editor.hpp"
#include "lsp/ranges.hpp"
#include "support/catch.hpp"

namespace extkit::test {

using lsp::Json;
using lsp::Object;

TEST_CASE("messages are cut out of a stream however it arrives") {
    const std::string stream = "noise\r\n\r\ncontent-length:2\r\nContent-Type: x\r\n\r\nab" + lsp::framed("") +
                               "Content-Length: 99999999999999999999\r\n\r\n{lost}" + lsp::framed("жук");
    for (const std::size_t step : {std::size_t{1}, std::size_t{7}, stream.size()}) {
        lsp::FrameReader reader;
        Lines bodies;
        for (std::size_t at = 0; at < stream.size(); at += step) {
            reader.feed(stream.substr(at, step));
            while (const auto body = reader.next()) bodies.push_back(*body);
        }
        CHECK(bodies == Lines{"ab", "", "жук"});
    }
}

TEST_CASE("JSON with half a surrogate pair is still read, and endless nesting is not") {
    const std::string halves = R"("\ud83d\udc1e \ud83d \\ud83d \udc1e")";
    CHECK(lsp::parse_json(halves).value().text() == "🐞 \uFFFD \\ud83d \uFFFD");
    CHECK(!lsp::parse_json(std::string(100'000, '[') + std::string(100'000, ']')));
    const std::string all_kinds = R"({"a": [1, 2.5, true, null, "\n"]})";
    CHECK(to_string(lsp::parse_json(all_kinds).value()) == all_kinds);
}

TEST_CASE("positions count UTF-16 units, and every kind of line end") {
    const auto at = [](int line, int character) {
        return lsp::read_position(Object{{"line", line}, {"character", character}}).value();
    };
    const ide::Positions positions("\xEF\xBB\xBFж🐞x\r\na\rb\n");
    CHECK((positions.position(9) == at(0, 3)));
    CHECK((positions.position(14) == at(2, 0)));
    CHECK(positions.offset(at(0, 3)) == 9);
    CHECK(positions.offset(at(0, 2)) == 5);
    CHECK(positions.offset(at(0, 99)) == 10);
    CHECK(positions.offset(at(99, 0)) == 16);
    CHECK(positions.offset(at(-1, -1)) == 3);
    CHECK((ide::Positions("\xE6\xF3\xEA x").position(4) == at(0, 4)));
}

TEST_CASE("a bad message gets the protocol's error, and the server goes on") {
    const TempFolder folder;
    Editor editor(folder);
    const auto error = [&](std::string_view body) {
        return editor.send(lsp::framed(body)).at(0)["error"]["code"].number();
    };
    CHECK(error("{") == -32700);
    CHECK(error("[]") == -32600);
    CHECK(error(R"({"id": 1, "method": "nothing"})") == -32601);
    CHECK(error(R"({"id": 1, "method": "textDocument/hover", "params": 7})") == -32602);
    CHECK(error(R"({"id": 1, "method": "initialize"})") == -32600);
    CHECK(editor.send(lsp::framed(R"({"method": "textDocument/didChange", "params": []})")).empty());
    CHECK(editor.send(lsp::framed(R"({"id": "watch", "result": null})")).empty());
    editor.type("a.set", "{a");
    CHECK(editor.findings("a.set") == Lines{"unclosed-block 0:0"});
    CHECK(editor.request("shutdown", {}).is_null());
    CHECK(editor.ask("hover")["error"]["code"].number() == -32600);
}

TEST_CASE("edits that arrive together are checked once") {
    const TempFolder folder;
    Editor editor(folder);
    editor.type("a.set", "");
    std::string burst;
    for (int version = 1; version <= 3; ++version) {
        const Object change = {{"text", std::string(version, '{')}};
        const Object params = {{"textDocument", Object{{"uri", editor.uri("a.set")}, {"version", version}}},
                               {"contentChanges", lsp::Array(1, change)}};
        burst += lsp::framed(to_string(Json(Object{{"method", "textDocument/didChange"}, {"params", params}})));
    }
    const std::vector<Json> replies = editor.send(burst);
    REQUIRE(replies.size() == 1);
    CHECK(replies[0]["params"]["version"].count() == 3);
}

TEST_CASE("every request is answered at any place of a half-typed file") {
    const std::vector<std::string_view> pieces =
        split(R"~({,},(,),","m",(define ,(include ,(mod ,not ,"b.inc",%x, ,;,x(1),args ,{Run{Walk 1 ,2 ,(* ,{##,<,ж,)~"
              R"~(("m",{Machine "a",{State "s",{To ,{Chassis "foot",(define "m" {a %x}),)~"
              "\n",
              ",");
    const TempFolder folder;
    folder.write("b.inc", "{b %x}");
    Editor editor(folder);
    std::mt19937 chance(9);
    for (int round = 0; round < 300; ++round) {
        std::string text;
        const std::size_t length = chance() % 12 + 1;
        const std::size_t cursor = chance() % length;
        for (std::size_t i = 0; i < length; ++i) {
            std::string piece(pieces[chance() % pieces.size()]);
            if (i == cursor) piece.insert(piece == "ж" ? 0 : chance() % (piece.size() + 1), "|");
            text += piece;
        }
        editor.type("a.set", text);
        for (const char* method :
             {"definition", "references", "hover", "completion", "inlayHint", "codeAction", "formatting",
              "documentSymbol", "foldingRange", "prepareRename", "rename", "extkit/expand"}) {
            INFO(method << " in " << text);
            // A rename may be refused.
            const double code = editor.ask(method, {{"newName", "z"}})["error"]["code"].number();
            REQUIRE((code == 0 || code == -32803));
        }
    }
    CHECK(editor.warnings.empty());
}

}  // namespace extkit::test

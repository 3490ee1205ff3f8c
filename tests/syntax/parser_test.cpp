#include <array>
#include <random>

#include <tao/pegtl/contrib/analyze.hpp>

#include "base/encoding.hpp"
#include "extkit/document/workspace.hpp"
#include "extkit/report/document.hpp"
#include "extkit/report/findings.hpp"
#include "grammar/file.hpp"
#include "support/catch.hpp"
#include "syntax/syntax_tree.hpp"

using namespace extkit;

namespace {

/// Each token as a letter for its kind and its spelling.
std::string tokens_of(std::string_view text) {
    constexpr std::string_view letters = "wirs{}()Uaof!";
    const SyntaxTree tree = parse(text);
    std::string result;
    for (const Token& token : tree.tokens) {
        const char letter = letters[static_cast<std::size_t>(token.kind)];
        if (!result.empty()) result += ' ';
        if (std::string_view("{}()").find(letter) == std::string_view::npos) result += std::string{letter, ':'};
        result += tree.spelling(token);
    }
    return result;
}

std::string random_text(std::mt19937& random) {
    static constexpr std::array pieces = {"{",        "}",         "(",
                                          ")",        "<",         ">",
                                          "\"",       "\"m\"",     "(define \"m\" ",
                                          "(\"m\" ",  "(include ", "(mod not \"x\" ",
                                          "(+ ",      "x(",        "args ",
                                          "%x",       "%0",        " ",
                                          "\n",       "\r",        "\t",
                                          ";",        "1",         "0.5",
                                          "-",        "/",         "*",
                                          "e",        "a",         "\\",
                                          "{##",      ",",         "\xE0",
                                          "\xD0\xA1", "<<<<<<< ",  "=======",
                                          ">>>>>>> "};
    std::string text;
    for (auto count = random() % 40; count > 0; --count)
        text += random() % 20 == 0 ? std::string(1, static_cast<char>(random())) : pieces[random() % pieces.size()];
    return text;
}

}  // namespace

TEST_CASE("the file grammar cannot loop without progress") {
    CHECK(tao::pegtl::analyze<grammar::file::text>(1) == 0);
}

TEST_CASE("a number stops at the first byte that does not fit") {
    CHECK(tokens_of("12 -3 +04 6. 2.5e-3 7E2 0x1F") == "i:12 i:-3 i:+04 r:6. r:2.5e-3 r:7E2 i:0x1F");
    CHECK(tokens_of("45mm 0e5 0.0e5 -0x1 1e") == "i:45 w:mm i:0 w:e5 r:0.0e5 i:-0 w:x1 i:1 w:e");
}

TEST_CASE("words, strings and tags") {
    CHECK(tokens_of("a_1%b=kv-1\"x;\\\"}\"y") == "w:a_1 w:%b w:kv i:-1 s:\"x;\\\"}\" w:y");
    CHECK(tokens_of("{##off 1}{#+ a}") == "{##off i:1 } {#+ w:a }");
    CHECK(tokens_of("m\xE0ss") == "f:m\xE0ss");
    CHECK(decode_string(R"("a\"b\tc\\n\q")") == "a\"b\tc\n\\q");
}

TEST_CASE("the value of a named argument is raw, but only in a call or an include") {
    CHECK(tokens_of("(\"m\" a(x:1 \") args b)") == "( s:\"m\" a:a(x:1 \") w:args w:b )");
    CHECK(tokens_of("(Include \"f\" k())") == "( w:Include s:\"f\" a:k() )");
    CHECK(tokens_of("k(+ 1)") == "w:k ( o:+ i:1 )");
}

TEST_CASE("the first opener decides between braces and angle brackets") {
    CHECK(tokens_of("; {\n<a { >") == "< w:a !:{ >");
    CHECK(tokens_of("{a < }") == "{ w:a !:< }");
    CHECK(parse("<a <b <c <d <e <f <g>>>>>>> x").flaws.empty());
}

TEST_CASE("any bytes print back unchanged, and brackets pair up both ways") {
    std::mt19937 random(7);
    for (int round = 0; round < 3000; ++round) {
        const std::string text = random_text(random);
        const SyntaxTree tree = parse(text);
        std::string printed;
        bool is_consistent = true;
        for (std::size_t index = 0; index <= tree.tokens.size(); ++index) {
            printed += tree.gap_before(index);
            is_consistent = is_consistent && parse(tree.gap_before(index)).tokens.empty();
            if (index == tree.tokens.size()) break;
            const Token& token = tree.tokens[index];
            printed += tree.spelling(token);
            const bool paired = token.kind == Token::Kind::open_list ||
                                (token.kind == Token::Kind::open_block && token.partner != Token::none);
            is_consistent = is_consistent && (!paired || tree.tokens.at(token.partner).partner == index);
        }
        INFO(text);
        REQUIRE(printed == text);
        REQUIRE(is_consistent);
    }
}

TEST_CASE("any bytes give a document and findings that print as UTF-8") {
    std::mt19937 random(11);
    for (int round = 0; round < 2000; ++round) {
        const std::string text = random_text(random);
        const Document document = read_text(text);
        std::string printed = to_text(document.root());
        for (const Finding& finding : document.findings()) printed += to_text(finding);
        INFO(text);
        REQUIRE(is_utf8(printed));
        // What was read without a finding reads the same again.
        if (document.findings().empty() && text.find('\\') == std::string::npos &&
            text.find("(+") == std::string::npos) {
            REQUIRE(to_line(read_text(to_text(document.root())).root()) == to_line(document.root()));
        }
    }
}

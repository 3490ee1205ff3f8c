#include "extkit/document/format.hpp"

#include <array>
#include <random>

#include "extkit/document/compare.hpp"
#include "extkit/document/workspace.hpp"
#include "support/catch.hpp"
#include "syntax/syntax_tree.hpp"

using namespace extkit;

namespace {

/// Also checks that a second run changes nothing.
std::string formatted(const std::string& text, BracketStyle brackets = BracketStyle::keep) {
    const Formatted once = format_text(text, "a.ext", {brackets});
    INFO(text);
    REQUIRE(once.ok());
    REQUIRE(format_text(once.bytes, "a.ext", {brackets}).bytes == once.bytes);
    return once.bytes;
}

std::string refusal(const std::string& text) {
    const Formatted result = format_text(text);
    CHECK_FALSE(result.ok());
    CHECK(result.bytes == text);
    return result.findings.empty() ? "" : result.findings.front().rule;
}

std::vector<std::string> comments_of(std::string_view text) {
    const SyntaxTree tree = parse(text);
    std::vector<std::string> comments;
    for (std::size_t i = 0; i <= tree.tokens.size(); ++i) {
        for (const std::string_view comment : comments_in(tree.gap_before(i))) comments.emplace_back(comment);
    }
    return comments;
}

std::string random_blocks(std::mt19937& chance) {
    static constexpr std::array gaps = {" ",    " ",  " ",       "\t",       "  ",       "\n",
                                        "\r\n", "\r", "\n\n \n", " ; c }\n", "\n;\tx\n", "="};
    static constexpr std::array atoms = {"a",
                                         "else",
                                         "1",
                                         "-2.5",
                                         "\"s ;\"",
                                         "(+ 1  2)",
                                         "(\"m\" x( 1  2 ))",
                                         "%y",
                                         "\"a very long string that soon makes a line too wide to be kept\""};
    std::string text = "(define \"m\" {k %x})";
    std::string closers;
    for (int i = 0; i < 60; ++i) {
        const auto pick = chance() % 10;
        text += chance() % 3 == 0 ? gaps.at(chance() % gaps.size()) : " ";
        if (pick < 3) {
            const bool is_mod = closers.find(')') == std::string::npos && chance() % 8 == 0;
            text += is_mod ? "(mod not \"x\"" : chance() % 10 == 0 ? "{## k" : "{k";
            closers += is_mod ? ')' : '}';
        } else if (pick < 6 && !closers.empty()) {
            text += closers.back();
            closers.pop_back();
        } else {
            text += atoms.at(chance() % atoms.size());
        }
    }
    return text.append(closers.rbegin(), closers.rend());
}

}  // namespace

TEST_CASE("formatting indents blocks and lines up tables") {
    CHECK(formatted(
              "\n{Chassis   \"foot\" {Run\n  { Walk 5.25 1.8 400 } ; slow\n; why\n{Normal 12 6 400};usual\n\n\n}}") ==
          "{Chassis \"foot\"\n"
          "\t{Run\n"
          "\t\t{Walk   5.25 1.8 400} ; slow\n"
          "\t\t; why\n"
          "\t\t{Normal 12   6   400} ;usual\n"
          "\t}\n"
          "}\n");
}

TEST_CASE("only rows that are alike, or that the author padded, are a table") {
    CHECK(formatted("{skin \"a\"}\n{portrait \"b\"}\n") == "{skin \"a\"}\n{portrait \"b\"}\n");
    CHECK(formatted("{max\t1}\n{current 2}\n") == "{max     1}\n{current 2}\n");
    CHECK(formatted("{m\n1 0\n-0.5 1\n}") == "{m\n\t1    0\n\t-0.5 1\n}\n");
    CHECK(formatted("{a \"шаг\" 1}\n{a \"b\" 2}") == "{a \"шаг\" 1}\n{a \"b\"   2}\n");
}

TEST_CASE("a table that lines up already stays under its heading") {
    const std::string table = ";       S    A\n{Walk   5    2}\n{Fast   12   7}\n";
    CHECK(formatted(table) == table);
}

TEST_CASE("formatting keeps short blocks and script layout") {
    CHECK(formatted("{simulation{able 1}{state 0}}") == "{simulation {able 1} {state 0}}\n");
    CHECK(formatted("{\"speed\" 0.9\n}") == "{\"speed\" 0.9}\n");
    CHECK(formatted("{if wet\n{a}\nelse\n{b}\n}") == "{if wet\n\t{a}\nelse\n\t{b}\n}\n");
    CHECK(formatted("{a\n;\t{b 1}\n}") == "{a\n;\t{b 1}\n}\n");
    CHECK(formatted("").empty());
}

TEST_CASE("a minified line is unfolded") {
    const std::string row = "{row \"" + std::string(50, 'x') + "\"}";
    CHECK(formatted("{a{b" + row + row + "}{c 1}}") == "{a\n\t{b\n\t\t" + row + "\n\t\t" + row + "\n\t}\n\t{c 1}\n}\n");
}

TEST_CASE("formatting keeps what macros paste") {
    CHECK(formatted("( \"m\"  a(  x   {y} )  args (+  1 2) )") == "(\"m\" a(  x   {y} ) args (+  1 2))\n");
    CHECK(formatted("(define \"m\" {a  %x%y 1%z -%w})") == "(define \"m\" {a %x%y 1%z -%w})\n");
    CHECK(formatted("(define \"m\"\n%off {a {b}\n}\n)") == "(define \"m\"\n\t%off {a {b}\n\t}\n)\n");
    CHECK(formatted("(define \"open\" {a )\n(define \"shut\" } )") == "(define \"open\" {a)\n(define \"shut\" })\n");
    CHECK(formatted("{##  seat 1}\n{w=3}\n====\n") == "{## seat 1}\n{w=3}\n====\n");
}

TEST_CASE("formatting keeps the encoding and line ends") {
    CHECK(formatted("\xEF\xBB\xBF{a {b\r\n1}}") == "\xEF\xBB\xBF{a\r\n\t{b\r\n\t\t1\r\n\t}\r\n}\r\n");
    CHECK(formatted("{a  1} ; \xF8\xE0\xE3 \r{b}\r\n{c}\n") == "{a 1} ; \xF8\xE0\xE3 \r{b}\r\n{c}\n");
}

TEST_CASE("formatting does not turn a text with NULs in a comment into one that looks binary") {
    const std::string nuls(5, '\0');
    for (const std::string& text : {"; padded" + nuls, "{a" + std::string(2000, ' ') + "1} ;" + nuls + "x\n"}) {
        const Formatted result = format_text(text);
        CHECK_FALSE(result.ok());
        CHECK(result.bytes == text);
    }
}

TEST_CASE("brackets are converted outside strings and comments") {
    const std::string braces = "{a \"{<\" {## b}} ; {}\n(define \"m\" {c})\n";
    const std::string angles = "<a \"{<\" <## b>> ; {}\n(define \"m\" <c>)\n";
    CHECK(formatted(braces, BracketStyle::angle) == angles);
    CHECK(formatted(angles, BracketStyle::brace) == braces);
    CHECK(formatted(angles) == angles);
}

TEST_CASE("brackets are converted in arguments, unless that changes a string") {
    const std::string braces = "{a (define \"m\" {x %a}) (\"m\" a({y \"{\"}))}\n";
    const std::string angles = "<a (define \"m\" <x %a>) (\"m\" a(<y \"{\">))>\n";
    CHECK(formatted(braces, BracketStyle::angle) == angles);
    CHECK(formatted(angles, BracketStyle::brace) == braces);
    CHECK_FALSE(format_text(R"((define "m" <x "%a">) ("m" a(<b>)))", "a.ext", {BracketStyle::brace}).ok());
}

TEST_CASE("a surplus closer is formatted only if it is the last") {
    CHECK_FALSE(refusal("{actor\n\t{mass 1}}\n\t{props \"a\"}\n}").empty());
    CHECK_FALSE(refusal("{actor\n\tmass 1}\n\t{props \"a\"}\n}").empty());
    CHECK_FALSE(refusal("actor {mass 1}\n\t}").empty());
    CHECK(formatted("{actor\n\t{mass  1}\n}\n}") == "{actor\n\t{mass 1}\n}\n}\n");
}

TEST_CASE("a text with a syntax error is refused") {
    CHECK(refusal("{a\n\t{b 1\n}") == "unclosed-block");
    CHECK(refusal("{a}}\n{b}") == "surplus-brace");
    CHECK(refusal("{a  1,5}") == "decimal-comma");
    CHECK(refusal("{a  \"b}") == "unclosed-string");
    CHECK(refusal(std::string("\xFF\xFE{\0a\0", 6)) == "wrong-encoding");
    CHECK_FALSE(refusal(std::string(5000, '{') + std::string(5000, '}')).empty());
    CHECK(formatted("{a  1})\n}") == "{a 1} )\n}\n");
}

TEST_CASE("formatting any text is stable and keeps its meaning and comments") {
    std::mt19937 chance(4);
    for (int round = 0; round < 300; ++round) {
        const std::string text = random_blocks(chance);
        const std::string result = formatted(text, round % 2 == 0 ? BracketStyle::keep : BracketStyle::angle);
        const Document before = read_text(text);
        const Document after = read_text(result);
        INFO(text);
        REQUIRE(compare(before.root(), after.root()).empty());
        REQUIRE(comments_of(text) == comments_of(result));
    }
}

TEST_CASE("a file whose first bracket is a closer keeps its braces") {
    const std::string text = GENERATE("(define \"end\" }})\n", "(define \"next\" } {b)\n");
    const Formatted formatted = format_text(text, "a.inc", {BracketStyle::angle});
    CHECK_FALSE(formatted.ok());
    CHECK(formatted.bytes == text);
    CHECK(format_text(text, "a.inc", {BracketStyle::brace}).ok());
}

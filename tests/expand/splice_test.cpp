// Splicing the tokens of a macro's body gives what parsing the pasted text gives.

#include "expand/splice.hpp"

#include <array>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "support/catch.hpp"

using namespace extkit;

namespace {

std::string described(const SyntaxTree& syntax) {
    std::string text = std::to_string(syntax.flaws.size()) + " flaws";
    for (const Token& token : syntax.tokens) {
        text += "\n" + std::to_string(token.offset) + " " + std::string(syntax.spelling(token)) + " kind " +
                std::to_string(static_cast<int>(token.kind)) + " partner " + std::to_string(token.partner);
    }
    return text;
}

/// Whether the body could be spliced. If so, it must have given the tokens of its pasted text.
bool splices(const std::string& body, std::string_view a, std::string_view b = "") {
    const std::string file = "{first} (define \"m\"" + body + ")";
    const SyntaxTree syntax = parse(file);
    constexpr std::uint32_t define = 3;
    if (syntax.tokens[define].kind != Token::Kind::open_list) return false;
    const std::uint32_t last = syntax.tokens[define].partner;
    const std::uint32_t start = syntax.tokens[define + 2].end();
    const std::string_view text = std::string_view(file).substr(start, syntax.tokens[last].offset - start);

    const std::array<Argument, 2> arguments = {{{"a", a}, {"b", b}}};
    std::vector<Match> matches;
    find_matches(text, Placeholders().in(text).offsets, arguments, matches);
    std::string pasted(text);
    for (auto match = matches.rbegin(); match != matches.rend(); ++match)
        pasted.replace(match->offset, 2, match->argument->value);

    SyntaxTree spliced;
    if (!Splicer().splice(spliced, pasted, Brackets::braces, {syntax, define + 3, last, text}, matches)) return false;
    INFO(text << "\nbecomes\n" << pasted);
    REQUIRE(described(spliced) == described(parse(pasted, Brackets::braces)));
    return true;
}

}  // namespace

TEST_CASE("the usual arguments are spliced in") {
    CHECK(splices(R"( {mass %a} {name "x_%b"} ; %a)"
                  "\n",
                  "7.5", "gun"));
    CHECK(splices(" {place wheel%a_%b -%a}", "1", "left"));
    CHECK(splices(R"( {xform %a} {tags %b} ("inner" x(%a)) ("other" args %a) (* 2 %a))", "1 2 3", ""));
}

TEST_CASE("an argument that changes how the text around it is read is not spliced in") {
    CHECK_FALSE(splices(" {mass %a} {speed 1}", "7 ; heavy"));
    CHECK_FALSE(splices(" {mass %a}", "1} {speed 2"));
    CHECK_FALSE(splices(R"( {name "%a"})", R"(x" "y)"));
    CHECK_FALSE(splices(R"( (%a "x" b(1)))", "include"));
    CHECK_FALSE(splices(R"( ("inner" %a y(2)))", ""));
    CHECK_FALSE(splices(" {#%a x}", "#"));
}

TEST_CASE("whatever is spliced has the tokens that parsing gives") {
    constexpr std::array parts = {" ",         " ",      " ",     " ",    "\n",    "%a",      "%a",     "%b",
                                  "%c",        "%",      "{",     "}",    "{##",   "word",    "1",      "0",
                                  "2.",        "-",      "e",     "x",    "\"s\"", "\"%a_\"", "; %b\n", "\"\\%b\"",
                                  "(+ 1 ",     "(\"m\"", ")",     "args", "y(1)",  "y(%a)",   "y((%b)", "(",
                                  "(include ", "(mod ",  "%a(2)", "=",    "(%b ",  ",",       "\xE0"};
    constexpr std::array values = {
        "",   "",  "1",   "7.5", "name", "a b", "-",       "-2",     "0x",  "e5", "\"q\"", "\"",           ";",
        "\n", "{", "{x}", "(",   "#",    "%z",  "include", "define", "a.b", "\\", " ",     "\xEF\xBB\xBF", "\xE0"};
    std::mt19937 chance(1);
    std::size_t spliced = 0;
    for (int round = 0; round < 20'000; ++round) {
        std::string body;
        for (auto count = 1 + chance() % 9; count > 0; --count) body += parts[chance() % parts.size()];
        const char* a = values[chance() % values.size()];
        if (splices(body, a, values[chance() % values.size()])) ++spliced;
    }
    CHECK(spliced > 3'000);
}

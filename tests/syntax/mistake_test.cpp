#include "syntax/mistake.hpp"

#include <random>

#include "diagnostics/apply_edits.hpp"
#include "extkit/report/findings.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"

using namespace extkit;
using test::brief;

namespace {

std::string repaired(const std::string& text) {
    const Document document = read_text(text);
    if (document.findings().empty()) return "no finding";
    const Fix fix = document.findings().front().fix.value_or(Fix());
    return apply_edits(text, fix.edits).value_or("bad edits");
}

/// Nested blocks, indented as people do.
void write_block(std::string& text, std::mt19937& random, std::size_t depth) {
    const std::string indent(depth, '\t');
    if (depth > 0 && (depth > 3 || random() % 2 == 0)) {
        text += indent + "{leaf " + std::to_string(random() % 100) + "}\n";
        return;
    }
    text += indent + "{group\n";
    for (auto count = 1 + random() % 4; count > 0; --count) write_block(text, random, depth + 1);
    text += indent + "}\n";
}

}  // namespace

TEST_CASE("what people type gives one finding, with its cause and its repair") {
    struct Case {
        const char* text;
        const char* rule;
        const char* repair;
    };
    for (const auto& [text, rule, repair] : {
             Case{"{a 5,25 1}", "decimal-comma", "{a 5.25 1}"},
             Case{"{a -.5}", "malformed-number", "{a -0.5}"},
             Case{"{a “two words”}", "wrong-quotes", "{a \"two words\"}"},
             Case{"{a 'x'}", "wrong-quotes", "{a \"x\"}"},
             Case{"{a 1} // don't {b}\n", "foreign-comment", "{a 1} ; don't {b}\n"},
             Case{"# note, please\n{a}", "foreign-comment", "; note, please\n{a}"},
             Case{"-------\n{a}", "foreign-comment", ";-------\n{a}"},
             Case{"{Сhassis 1}", "lookalike-character", "{Chassis 1}"},
             Case{"{a −5}", "lookalike-character", "{a -5}"},
             Case{"{a 1｝", "lookalike-character", "{a 1}"},
             Case{"{m\xE0ss 1}", "non-ascii-word", "{mass 1}"},
             Case{"{a\u00A01}", "invisible-character", "{a 1}"},
             Case{"{a}\n\uFEFF{b}", "invisible-character", "{a}\n{b}"},
             Case{"{a left-door}", "unquoted-name", "{a \"left-door\"}"},
             Case{"{a hull.mdl}", "unquoted-name", "{a \"hull.mdl\"}"},
             Case{"{a 1})", "stray-parenthesis", "{a 1}"},
             Case{"(define \"m\" %x){a (\"m\" x (1))}", "malformed-arguments", "(define \"m\" %x){a (\"m\" x(1))}"},
             Case{"(define \"Hull\")(\"hull\")", "unknown-macro", "(define \"Hull\")(\"Hull\")"},
             Case{"(define \"hull\")(hull)", "unknown-directive", "(define \"hull\")(\"hull\")"},
         }) {
        INFO(text);
        const std::string found = brief(read_text(text).findings());
        CHECK(found.substr(0, found.size() - 2) == rule);
        CHECK(repaired(text) == repair);
    }
}

TEST_CASE("a mistake that swallows a bracket is not also reported as an imbalance") {
    CHECK(brief(read_text("{a\n\t{b \"x {c \"y\"}}\n}").findings()) == "unclosed-string@2");
    CHECK(brief(read_text("{a 1 // one}\n{b}").findings()) == "foreign-comment@1");
    CHECK(brief(read_text("/* a {\nb, c */\n{d}").findings()) == "foreign-comment@1");
    CHECK(brief(read_text("<<<<<<< ours\n{a 1\n=======\n{a 2\n>>>>>>> theirs\n}").findings()) == "merge-conflict@1");
}

TEST_CASE("reading goes on after each mistake") {
    CHECK(brief(read_text("{a\n\t{b 1,5}\n\t{c\n\t\t{d .5}\n\t{e [1]}\n}").findings()) ==
          "decimal-comma@2 malformed-number@4 invalid-character@5 unclosed-block@3");
}

TEST_CASE("a lost parenthesis is reported at its own list") {
    CHECK(brief(read_text("(define \"a\"\n\t{x}\n(define \"b\" {y})\n(\"a\")(\"b\")").findings()) ==
          "unclosed-parenthesis@1");
    CHECK(brief(read_text("(define \"m\")\n(define \"n\"\n\t(\"m\" k(1)\n\t{x}\n)\n(\"n\")").findings()) ==
          "unclosed-parenthesis@3");
    CHECK(brief(read_text("{a\n\t{b (* 2 3}\n\t{c}\n}").findings()) == "unclosed-parenthesis@2");
}

TEST_CASE("any one lost closer is put back where it was") {
    std::mt19937 random(3);
    for (int round = 0; round < 300; ++round) {
        std::string text;
        write_block(text, random, 0);
        const std::size_t at = text.find('}', random() % (text.size() - 1));
        const std::size_t line = text.rfind('\n', at);
        const bool alone = text.find_first_not_of('\t', line + 1) == at;
        const std::string damaged =
            alone ? std::string(text).erase(line, at + 1 - line) : std::string(text).erase(at, 1);
        REQUIRE(repaired(damaged) == text);
    }
}

TEST_CASE("a surplus closer is found by the indentation") {
    CHECK(repaired("{a\n\t{b}\n\t\t{c}\n\t}\n}\n{d}") == "{a\n\t{b\n\t\t{c}\n\t}\n}\n{d}");
    CHECK(repaired("{a\n\tmass 70}\n\t{b}\n}\n{d}") == "{a\n\t{mass 70}\n\t{b}\n}\n{d}");
    CHECK(read_text("{a}\n}").ok());
    CHECK_FALSE(read_text("{a}\n}\n{b}").ok());
}

TEST_CASE("a lost closer in a macro is reported once, in its body") {
    const Document document = read_text("(define \"m\"\n\t{a %x\n\t{b}\n)\n{top (\"m\" x(1)) (\"m\" x(2))}\n{next}");
    CHECK(brief(document.findings()) == "unclosed-block@2");
    CHECK(document.root()["next"]);
}

TEST_CASE("a finding shows its line, its chain and its help") {
    const Document document = read_text("(define \"row\" {Walk %s})\n\t(\"row\" s(5,25))");
    CHECK(to_text(document.findings().at(0)) ==
          "<text>:2:11: error: `5,25` has a decimal comma [decimal-comma]\n"
          "    2 |     (\"row\" s(5,25))\n"
          "      |              ^~~~\n"
          "  <text>:1:21: note: the argument is used here, in `row`\n"
          "    1 | (define \"row\" {Walk %s})\n"
          "      |                     ^\n"
          "  help: write `5.25`, or a space if these are two values\n");
}

TEST_CASE("lines end in any way, and columns count code points in any encoding") {
    const auto place = [](const std::string& text) {
        const Location at = read_text(text).findings().at(0).location;
        return std::to_string(at.line) + ":" + std::to_string(at.column);
    };
    CHECK(place("{a}\r\n{b}\r{c}\n{d @}") == "4:4");
    CHECK(place("\uFEFF{\"шаг\" @}") == "1:8");
    CHECK(place("; \xD6\xD0\n{\"\xF8\xE0\xE3\" @}") == "2:8");
    std::string long_line = "{\"";
    for (int i = 0; i < 3000; ++i) long_line += "я";
    CHECK(place(long_line + "\" @}") == "1:3005");
    CHECK(read_text(std::string("\xFF\xFE{\0}\0", 6)).findings().at(0).message ==
          "the file is saved as UTF-16, which the game cannot read");
}

TEST_CASE("a repair is safe only if nothing else can have been meant") {
    const auto is_safe = [](const std::string& text) {
        return read_text(text).findings().at(0).fix.value_or(Fix()).safe;
    };
    CHECK(is_safe("{Walk 5,25 2 400}"));
    CHECK(is_safe("{k 0,5}"));
    CHECK(is_safe("//\t{Chassis\n//\t}"));
    CHECK_FALSE(is_safe("{size 6,2}"));
    CHECK_FALSE(is_safe("{k 1,000 2}"));
    CHECK_FALSE(is_safe("{k ''x''}"));
    CHECK_FALSE(is_safe("#include \"a.inc\""));
}

TEST_CASE("a doubled `)` is deleted only if no `(` can have been lost") {
    const auto is_deleted = [](const std::string& text) {
        const Document document = read_text("(define \"m\"\n)\n" + text);
        return std::ranges::any_of(document.findings(), [](const Finding& finding) {
            return finding.rule == "stray-parenthesis" && finding.fix && finding.fix->safe;
        });
    };
    CHECK(is_deleted(R"({a ("m" k(1)))})"));
    CHECK(is_deleted(R"({"a" ("m"))})"));
    for (const char* text : {R"({"a" "m" k(v))})", R"({a "m" k(1) j(2))})", R"({a ("m" k(1) j2))})", "{a (* 2 + 1 2))}",
                             "{a * 2 (+ 1 2))}", R"(define "n" {a} ("m")))", R"(mod "mp" ("m")))",
                             R"({a "m" args ("m"))})", R"((define "n" ("m")) ("m")))"}) {
        CAPTURE(text);
        CHECK_FALSE(is_deleted(text));
    }
}

TEST_CASE("a closer that is lost within one line is put back") {
    CHECK(repaired("{a\n\t{Run {Slow 1} {Fast 2}\n\t{b}\n}") == "{a\n\t{Run {Slow 1} {Fast 2}}\n\t{b}\n}");
    CHECK(repaired("{a\n\t{Run {Slow 1 {Fast 2}}\n\t{b}\n}") == "{a\n\t{Run {Slow 1} {Fast 2}}\n\t{b}\n}");
    CHECK(repaired("{a \"x\" {b \"y\"} {c 4\n\t{d}\n}") == "{a \"x\" {b \"y\"} {c 4}\n\t{d}\n}");
}

TEST_CASE("a bracket of the wrong kind, or a lost opener, is one finding") {
    CHECK(brief(read_text("{a\n\t{mass 70)\n}").findings()) == "unclosed-block@2");
    CHECK(repaired("{a\n\t(mass 70}\n}") == "{a\n\t{mass 70}\n}");
    CHECK(read_text("{a\n\t(mass 70}\n}").findings().size() == 1);
    CHECK(repaired("actor\n\t{a 1}\n\t{b 2}\n}") == "{actor\n\t{a 1}\n\t{b 2}\n}");
    CHECK(brief(read_text("{a\n\t{b 1}\n\t;{c\n\t\t{d}\n\t}\n}").findings()) == "surplus-brace@3");
    CHECK(repaired("(define \"m\")(\"m\" a(1)) b(2))") == "(define \"m\")(\"m\" a(1) b(2))");
}

TEST_CASE("reading moves on from every mistake") {
    constexpr std::string_view signs = "/*-a1 (\"";
    for (std::size_t number = 0; number < 4096; ++number) {
        std::string text = "/*";
        for (std::size_t rest = number; rest > 0; rest /= signs.size()) text += signs[rest % signs.size()];
        const SyntaxTree tree = parse(text);
        for (std::uint32_t index = 0; index < tree.tokens.size(); ++index) {
            const Token::Kind kind = tree.tokens[index].kind;
            const bool is_mistake = kind == Token::Kind::operator_sign || kind == Token::Kind::invalid;
            if (is_mistake && diagnose(tree, index).resume <= index) FAIL(text);
        }
    }
    CHECK(brief(read_text("{a /*b*/* 1}").findings()) == "foreign-comment@1");
}

TEST_CASE("a sign that the game refuses is an error, even in a word that would be only a warning") {
    CHECK(read_text("{name x\xFF}").ok());
    const Document document = read_text("{name x\xFF/b}");
    CHECK_FALSE(document.ok());
    CHECK(document.findings().size() == 1);
}

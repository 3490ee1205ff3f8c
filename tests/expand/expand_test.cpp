#include "extkit/report/document.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"

using namespace extkit;
using test::brief;
using test::layered;

namespace {

/// The expansion, or the findings if there are any.
std::string shown(const Document& document) {
    return document.findings().empty() ? to_line(document.root()) : brief(document.findings());
}

std::string expanded(const std::string& text) {
    return shown(read_text(text));
}

std::string expanded_root(const test::Files& files, const std::string& root = "root.def") {
    return shown(layered({files}).read("res:/" + root));
}

}  // namespace

TEST_CASE("macros are looked up when they are called") {
    CHECK(expanded(R"((define "v" 1)(define "w" {k ("v")}) ("w") {x (Define "v" 2)} ("w"))") == "{k 1} {x} {k 2}");
    CHECK(expanded(R"((define "make" (define "%n" {%n})) ("make" n(tank)) ("tank"))") == "{tank}");
    CHECK(expanded(R"((define "idle" ("absent")) {k})") == "{k}");
    CHECK(expanded("(\"late\")\n(\"late\")\n(define \"late\")") == "unknown-macro@1");
}

TEST_CASE("arguments are pasted as text, longest name first") {
    CHECK(expanded(R"((define "m" {%a %ab "x%a_y" %none}) ("m" a(1) ab({q "r"})))") == R"({1 {q "r"} "x1_y" %none})");
    CHECK(expanded(R"((define "m" {k %n}) ("m" n(1) n(2)))") == "{k 2}");
    CHECK(expanded(R"((define "m" {k %c%i}) ("m" c1(one) c2(two) i(2)))") == "{k two}");
    CHECK(expanded(R"((define "m" {k %z}) ("m" z(%a) a(7)))") == "{k 7}");
    CHECK(expanded(R"((define "m" {%1 "n%0" %2}) ("m" args 07 "s" (+ 1 2)))") == R"({"s" "n07" 3.0})");
    CHECK(expanded(R"((define "m" {k (%0 8 %1)}) ("m" args / 2))") == "{k 4.0}");
}

TEST_CASE("the body of a define must be made of valid tokens, raw values too") {
    CHECK(expanded(R"((define "m" ("n" k(a:1))))") == "invalid-character@1");
    CHECK(expanded(R"((define "m" ("n" k("a:1" 0.5))) {ok})") == "{ok}");
}

TEST_CASE("arithmetic folds from the left and gives a float") {
    CHECK(expanded("{k (- 10 1 2) (/ 2 3) (* (+ 1 1) 0x10) (- 4)}") == "{k 7.0 0.666667 32.0 4.0}");
    CHECK(read_text("{k (* 0.1 1)}").root()["k"].value(0).number() == 0.1);
    CHECK(expanded("{k (/ 3 0)}") == "division-by-zero@1");
    CHECK(expanded("{k (+ 1 two \"3\")}") == "bad-operand@1");
    CHECK(expanded("{## k - 1} {l}") == "{## k - 1} {l}");
}

TEST_CASE("mod lists follow the flags") {
    const std::string text = R"((define "v" 0) (mod "mp" (define "v" 1)) {k ("v") (mod not "mp" solo)})";
    CHECK(expanded(text) == "{k 0 solo}");
    CHECK(shown(layered({}, {.flags = {"mp"}}).read_text(text)) == "{k 1}");
    CHECK(expanded(R"((mod not "a" (mod "b" {k})))") == "nested-mod@1");
}

TEST_CASE("includes start at their own folder, in any letter case and with either slash") {
    CHECK(expanded_root({{"root.def", R"({e (include "Sub\A.inc" n(2))})"},
                         {"sub/a.inc", R"({a %n} (include "b.inc") (include "../B.INC") (include "/sub/b.inc"))"},
                         {"SUB/b.inc", "{inner %n}"},
                         {"b.inc", "<outer>"}}) == "{e {a 2} {inner %n} {outer} {inner %n}}");
    CHECK(expanded_root({{"root.def", R"((include "open.inc") {k}})"}, {"open.inc", "{outer"}}) == "{outer {k}}");
    CHECK(expanded_root({{"root.def", "(include \"gone.inc\")\n(\"from there\")"}}) == "missing-include@1");
    CHECK(expanded_root({{"root.def", "(include \"a.inc\")"}, {"a.inc", "\n(include \"root.def\")"}}) ==
          "endless-recursion@1");
}

TEST_CASE("a higher layer wins the whole file") {
    const Workspace workspace =
        layered({{{"a.def", "(include \"b.inc\")"}, {"b.inc", "{base}"}}, {{"B.inc", "{mod}"}}});
    CHECK(shown(workspace.read("res:/a.def")) == "{mod}");
    CHECK(workspace.files("res:/") == std::vector<std::string>{"res:/a.def", "res:/b.inc"});
}

TEST_CASE("an item gets the presets of its own folder after its head") {
    const test::Files files = {{"set/stuff/gun/.presets", R"((define "far" {range 9}) {shared})"},
                               {"set/stuff/gun/cannon", R"({from "x" ("far")})"},
                               {"set/stuff/gun/old/musket", R"({from "x" ("far")})"}};
    CHECK(expanded_root(files, "set/stuff/gun/cannon") == R"({from "x" {shared} {range 9}})");
    CHECK(expanded_root(files, "set/stuff/gun/old/musket") == "unknown-macro@1");
}

TEST_CASE("with neither a base nor standalone, what is missing is a warning") {
    const Document document = Workspace("").read_text("(include \"/properties/human.ext\")");
    CHECK(document.ok());
    CHECK(document.findings().at(0).help.find("--base") != std::string::npos);
}

TEST_CASE("a value points at the argument that it came from, through any number of calls") {
    const Document document = read_text("(define \"in\" {k %v 0})\n(define \"out\" (\"in\" v(%w)))\n(\"out\" w(42))");
    CHECK(document.root()["k"].value(0).location().line == 3);
    CHECK(document.root()["k"].value(0).location().column == 10);
    CHECK(document.root()["k"].value(1).location().line == 1);
    CHECK(document.root()["k"].value(1).trace().size() == 2);
}

TEST_CASE("lookups chain over what is absent, and skip disabled blocks") {
    const Document document = read_text(R"({Run {Walk 1} {WALK 2 "s"} {## Walk 3}} {extender "a" {x}} {extender "b"})");
    CHECK(document.root()["run"]["walk"].value(0).integer() == 2);
    CHECK(document.root()["run"]["walk"].value(1).text() == "s");
    CHECK(document.root()["run"].items().size() == 4);
    CHECK(document.root().find("extender", "A")["x"]);
    CHECK_FALSE(document.root()["fly"]["walk"].value(0).number());
}

TEST_CASE("each limit is an option, and its error names it") {
    const auto error_with = [](Limits limits, const std::string& text) {
        return layered({}, {.limits = limits}).read_text(text).findings().at(0).message;
    };
    const std::string chain = R"((define "a" {k 1234567890})(define "b" ("a")("a"))(define "c" ("b")("b"))("c"))";
    CHECK(error_with({.nesting = 2}, "{{{}}}").ends_with("limit of 2 (nesting)"));
    CHECK(error_with({.nesting = 2}, "(+ (+ (+ 1)))").ends_with("limit of 2 (nesting)"));
    CHECK(error_with({.depth = 2}, chain).ends_with("limit of 2 (depth)"));
    CHECK(error_with({.calls = 5}, chain).ends_with("limit of 5 macro calls and includes (calls)"));
    CHECK(error_with({.expanded_bytes = 50}, chain).ends_with("(expanded_bytes)"));
    CHECK(error_with({.file_bytes = 10}, chain).ends_with("(file_bytes)"));
}

TEST_CASE("a block whose lost opener is put back prints as if it had been written") {
    const Document document = read_text("{unit\n\t\"\xF8\xE0\xE3\" 1}\n\t{mass 2}\n}\n{other}\n");
    CHECK_FALSE(document.ok());
    CHECK(to_line(document.root()) == "{unit {\"шаг\" 1} {mass 2}} {other}");
}

TEST_CASE("help that quotes a word in Windows-1251 is UTF-8") {
    for (const char* text :
         {"(define \"m\" {a (+ %\xF6 1)}) (define \"n\" (%\xF6)) (\"n\")", "(define \"\xF6\") (\xF6)"}) {
        const Document document = read_text(text);
        REQUIRE_FALSE(document.ok());
        CHECK(document.findings().back().help.find("ц") != std::string::npos);
    }
}

TEST_CASE("a block after args is one value") {
    const std::string define = "(define \"m\" {on %0 %1})\n";
    CHECK(expanded(define + R"(("m" args {a {b (+ 1 2)}} 7))") == "{on {a {b 3.0}} 7}");
    CHECK(expanded(define + "(\"m\" args\n\t{a 1} ; why\n\t{b 2}\n)") == "{on {a 1} {b 2}}");
    CHECK(expanded(define + R"((define "n" ("m" args %0 {b})) ("n" args {a}))") == "{on {a} {b}}");
    CHECK(expanded_root({{"root.def", R"((include "a.inc" args {a 1}))"}, {"a.inc", "{k %0}"}}) == "{k {a 1}}");

    CHECK(expanded(define + "(\"m\" args {a} {b})\n{k (\"m\" args 1 2}") == "unclosed-parenthesis@3");
    CHECK(expanded(define + "(\"m\" args 1 2\n{a}\n{b})") == "unclosed-parenthesis@2");
    CHECK(expanded(define + "(define \"n\"\n\t(\"m\" args 1 2 {a}\n)") == "unclosed-parenthesis@3");
}

TEST_CASE("a parenthesis too many among arguments is one finding, at that parenthesis") {
    const std::string define = "(define \"m\" {k %a})\n";
    for (const std::string row : {R"(("m" a(1)) b(rifle:2) c() d("x") e(3)))", R"(("m" a(1)) b("x")))"}) {
        for (const std::string& text :
             {row, "{row " + row + " {cost 1}}", "(mod \"mp\" " + row + " {x})", "(mod not \"mp\" " + row + " {x})"}) {
            INFO(text);
            const Document document = read_text(define + text);
            REQUIRE(brief(document.findings()) == "malformed-arguments@2");
            CHECK(document.findings()[0].location.column == text.find("))") + 2);
        }
    }
    CHECK(expanded(define + R"((define "n" ("m" a(1)) b(%0) c(3)) {x}) ("n" args 2))") == "malformed-arguments@2");
    CHECK(expanded(define + R"({row ("m" a(1)) b(x:2) c(3)})") == "malformed-arguments@2");
    CHECK(expanded(define + R"({row ("m" a(1) two) b(x:2) c(3))})") == "malformed-arguments@2");
    CHECK(expanded(define + R"({row "m" a(1) b(x:2) c(3))})") == "unknown-directive@2");

    CHECK(expanded(R"((define "v" 1) (define "n" ("v") x("v")) {k ("n")})") == "{k 1 x 1}");
    CHECK(expanded(R"((define "idle" ("v") x(1)) {k})") == "{k}");
}

#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/findings.hpp"

using namespace extkit;

namespace {

std::vector<Finding> findings_in_set(const std::string& text) {
    return test::check_top({{{"set/a.set", text}}}).findings;
}

std::string rules_in_set(const std::string& text) {
    return test::brief(findings_in_set(text));
}

}  // namespace

TEST_CASE("an argument that is passed twice is reported if a value is lost") {
    const std::string define = "(define \"m\" {k %a})\n";
    CHECK(rules_in_set(define + R"(("m" a(1) b(0) a(2)))") == "repeated-argument@2");
    CHECK(rules_in_set(define + R"(("m" a(1) a(1)) ("m" a() a(2)) ("m" a(1)) ("m" a(2)))").empty());
}

TEST_CASE("an argument beyond the series that a macro uses is reported") {
    const std::string define = "(define \"m\" {k \"%c1 %c2 %c4\"})\n";
    const auto findings = findings_in_set(define + R"(("m" c1(a) c2(b) c4(c) c5(medic)))");
    REQUIRE(test::brief(findings) == "dropped-argument@2");
    CHECK(findings.front().message == "`m` has no place for `c5`, so `medic` is lost");
    CHECK(rules_in_set(define + R"(("m" c1(a) c2(b) c3(x) c4(c) c5() c6(0) d9(y) other(z)))").empty());
    CHECK(rules_in_set(define + R"((define "all" ("m" c1(a) c2(b) c4(c) c5(%v))) ("all" v(d)))").empty());
}

TEST_CASE("a short numbered argument eats a longer one even in a string") {
    const std::string define = "(define \"m\" {k \"x/%c1 x/%c10 %c1_tail\"})\n";
    CHECK(rules_in_set(define + R"(("m" c1(cook)))") == "eaten-placeholder@2");
    CHECK(rules_in_set(define + R"(("m" c1(cook) c10(guard)))").empty());
}

TEST_CASE("an argument that has lost its last letter is reported, and a suffix is not") {
    CHECK(rules_in_set(R"((define "m" {k "%wheel"}) ("m" whee(front)))") == "eaten-placeholder@1");
    CHECK(rules_in_set(R"((define "m" {k "%wheell" "%wheelr"}) ("m" wheel(front)))").empty());
    CHECK(rules_in_set(R"((define "m" {k "%hull" "%hullx"}) ("m" hull(jeep)))").empty());
}

TEST_CASE("a string that is an unfilled placeholder is a warning only if the call passes nothing") {
    const std::string define = "(define \"m\" {k \"%door\"} {tags \"all %extra\"} {##off \"%unread\"})\n";
    const auto forgotten = findings_in_set(define + R"(("m"))");
    REQUIRE(test::brief(forgotten) == "placeholder-in-string@2");
    CHECK(forgotten.front().severity == Severity::warning);

    const auto optional = findings_in_set(define + "(\"m\" seat(1))\n(\"m\" seat(2))");
    REQUIRE(test::brief(optional) == "placeholder-in-string@2");
    CHECK(optional.front().severity == Severity::note);

    CHECK(rules_in_set(define + R"(("m" dor(left)))") == "unfilled-placeholder@2");
    CHECK(rules_in_set(define + R"(("m" door(left)) {format "%s"})").empty());
}

TEST_CASE("a fault that only the combined bases have is reported to the mod above them") {
    const test::Files first = {{"set/all.set", R"((include "lib.inc") (include "shim.inc") (include "use.inc"))"},
                               {"set/lib.inc", R"((define "horn" {a}))"},
                               {"set/shim.inc", ""},
                               {"set/use.inc", "{truck (\"horn\")}\n{cart (\"never_defined\")}"}};
    const test::Files second = {{"set/lib.inc", R"((define "bell" {b}))"}};
    const auto clash = test::check_top({first, second, {{"set/shim.inc", "; nothing yet"}}}).findings;
    REQUIRE(test::brief(clash) == "unknown-macro@1");
    CHECK(clash.front().message == "the macro `horn` is not defined; this comes from combining the bases");
    CHECK(clash.front().severity == Severity::warning);
    CHECK(test::check_top({first, second, {{"set/shim.inc", R"((define "horn" ("bell")))"}}}).findings.empty());
}

TEST_CASE("one macro that a base changes is one finding, however many calls beneath it break") {
    const test::Files game = {{"set/lib.inc", R"((define "gun" {range 1}))"},
                              {"set/shim.inc", ""},
                              {"set/a.set", R"((include "lib.inc") (include "shim.inc") {a ("gun")} {b ("gun")})"}};
    const test::Files parent = {{"set/lib.inc", R"((define "gun" {range (* 2 %far)}))"}};
    CHECK(test::brief(test::check_top({game, parent, {{"set/shim.inc", ";"}}}).findings) == "unfilled-placeholder@1");
}

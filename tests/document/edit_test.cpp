#include "extkit/document/edit.hpp"

#include <cmath>
#include <random>
#include <set>

#include "support/catch.hpp"
#include "support/temp_folder.hpp"
#include "support/zip.hpp"

using namespace extkit;

namespace {

EditPlan plan(std::string text, std::string_view query, const ValueEdit& edit) {
    const Workspace workspace({memory_files({{"a.def", std::move(text)}, {"legs.inc", "{Run {Walk %s 2 400}}"}})});
    return plan_edit(workspace, "res:/a.def", Query(query), edit);
}

std::string edited(const std::string& text, std::string_view query, const ValueEdit& edit) {
    const EditPlan result = plan(text, query, edit);
    INFO((result.findings.empty() ? "" : result.findings.front().message));
    REQUIRE(result.ok());
    return result.files.empty() ? text : result.files.front().after;
}

std::string refusal(std::string text, std::string_view query, const ValueEdit& edit) {
    const EditPlan result = plan(std::move(text), query, edit);
    REQUIRE_FALSE(result.ok());
    CHECK(result.files.empty());
    CHECK(result.values.empty());
    return result.findings.back().message;
}

}  // namespace

TEST_CASE("setting values changes no other byte") {
    CHECK(edited("; \xF8\r\n{Run {Walk\t5.25  1.80 400 } ; x\r\n}", "run/walk", {.values = {"6", "1.8", "400"}}) ==
          "; \xF8\r\n{Run {Walk\t6  1.80 400 } ; x\r\n}");
    CHECK(edited("{a 1 2}", "a", {.values = {"-3"}, .column = "2"}) == "{a 1 -3}");
    CHECK(edited("{a 5.0}", "a", {.values = {"5"}}) == "{a 5}");
    CHECK(edited("{a (+ 1 2) x}", "a", {.values = {"4"}, .column = "1"}) == "{a 4 x}");
    CHECK(plan("{a 1 \"b\"}", "a", {.values = {"1", "b"}}).files.empty());
}

TEST_CASE("a new value is kept apart from what touched the old one") {
    for (const bool shared : {false, true}) {
        CHECK(edited("{mass-1}", "mass", {.values = {"5"}, .shared = shared}) == "{mass 5}");
        CHECK(edited("{mass-1}", "mass", {.values = {"-2"}, .shared = shared}) == "{mass-2}");
        CHECK(edited("{a (+ 1 2)3}", "a", {.values = {"4"}, .column = "1", .shared = shared}) == "{a 4 3}");
    }
}

TEST_CASE("a broken token keeps a file from being edited, even one that an includer might complete") {
    const Workspace workspace({memory_files({{"a.inc", "{a 1} {model %name.mdl}"}})});
    const EditPlan result = plan_edit(workspace, "res:/a.inc", Query("a"), {.values = {"2"}});
    REQUIRE_FALSE(result.ok());
    CHECK(result.findings.front().location.column == 14);
}

TEST_CASE("the number of values may change, except in a known row") {
    CHECK(edited("{props \"a\" {b}}", "props", {.values = {"x", "y", "z"}}) == "{props \"x\" \"y\" \"z\" {b}}");
    CHECK(edited("{flag}", "flag", {.values = {"1"}}) == "{flag 1}");
    CHECK(edited("{a 1 2 ; two\n\t3}", "a", {.values = {"1"}}) == "{a 1 ; two\n\t}");
    CHECK(refusal("{Run {Walk 5 2 400}}", "run/walk", {.values = {"6"}}) ==
          "`run/walk` takes 3 values, not 1; --column changes just one");
}

TEST_CASE("new text stays one value, in the file's encoding") {
    CHECK(edited("{a b}", "a", {.values = {"x\"} {y"}}) == "{a \"x\\\"} {y\"}");
    CHECK(edited("{a \"b\"}", "a", {.values = {"7"}}) == "{a \"7\"}");
    CHECK(edited("{a \"\xE0\"}", "a", {.values = {"шаг"}}) == "{a \"\xF8\xE0\xE3\"}");
    CHECK(refusal("{a \"\xE0\"}", "a", {.values = {"步"}}) ==
          "value 1 of `a` cannot hold `\"步\"`, since its file is in Windows-1251");
    CHECK(refusal("{a 1}", "a", {.values = {"1,5"}}) == "`1,5` is not a number as the game writes them, such as `0.5`");
}

TEST_CASE("the column `speed` is found in gait and strafe rows, and playback keeps in step") {
    const std::string text = R"({Chassis {Run {Walk 8 2 200}} {Strafe {Left 4 0 0 10.5 1.2 "u" "l"}} {Injured 0.75}})";
    CHECK(edited(text, "**", {.column = "Speed", .times = 0.9}) ==
          R"({Chassis {Run {Walk 7.2 2 200}} {Strafe {Left 4 0 0 9.45 1.08 "u" "l"}} {Injured 0.75}})");
    CHECK(edited(text, "**/left", {.values = {"21"}, .column = "speed"}) ==
          R"({Chassis {Run {Walk 8 2 200}} {Strafe {Left 4 0 0 21 2.4 "u" "l"}} {Injured 0.75}})");
    CHECK(refusal(text, "chassis", {.column = "speed", .times = 2}) ==
          "the query finds 1 block, but no number in a column `speed`");
    CHECK(refusal(text, "**", {.column = "sped", .times = 2}) == "there is no column `sped`; did you mean `speed`?");
}

TEST_CASE("scaling keeps signs and formulas, and respects whole numbers") {
    CHECK(edited("{a +10} {a (+ 1 2)} {a x}", "a", {.column = "1", .times = 1.1}) ==
          "{a +11} {a (* (+ 1 2) 1.1)} {a x}");
    CHECK(edited("{a 15}", "a", {.column = "1", .times = 0.9, .decimals = 0}) == "{a 14}");
    CHECK(plan("{a 15}", "a", {.column = "1", .times = 0.9}).findings.at(0).rule == "new-fraction");
    CHECK(refusal("{a 15}", "a", {.column = "1", .times = 1e300}) == "the result is too large for the game");
}

TEST_CASE("an argument is changed at its call, unless it has other uses") {
    CHECK(edited("(include \"legs.inc\" s(5))", "run/walk", {.column = "speed", .times = 2}) ==
          "(include \"legs.inc\" s(10))");
    const std::string macro = "(define \"m\" {a %0} {b (* %0 2)} {c \"x%1\"})";
    CHECK(refusal(macro + "(\"m\" args 1 y)", "a", {.values = {"2"}}) ==
          "value 1 of `a` is an argument, and the edit would change other values too");
    CHECK(refusal(macro + "(\"m\" args 1 y)", "c", {.values = {"z"}}) ==
          "value 1 of `c` is pasted together by a macro, so no one place holds it");
    CHECK(refusal("(define \"m\" {a \"b\" %x})(\"m\" x(\"c\"))", "a", {.values = {"b", "d)"}}) ==
          "the new text would not read back as written here");
}

TEST_CASE("a value in a macro or an include is changed only on request") {
    const std::string text = "(define \"m\" {a 1}) (\"m\") (\"m\") {a 2}";
    CHECK(refusal(text, "a", {.column = "1", .times = 3}) == "value 1 of `a#1` is written in the macro `m`");
    CHECK(edited(text, "a", {.column = "1", .times = 3, .shared = true}) ==
          "(define \"m\" {a 3}) (\"m\") (\"m\") {a 6}");

    const std::string unit = "(include \"legs.inc\" s(5))";
    CHECK(refusal(unit, "run/walk", {.values = {"9"}, .column = "turn"}) ==
          "value 3 of `run/walk` is written in the included file `legs.inc`");
    CHECK(edited(unit, "run/walk", {.values = {"9"}, .column = "turn", .shared = true}) == "{Run {Walk %s 2 9}}");
}

TEST_CASE("a file with a syntax error is not edited") {
    CHECK(refusal("{a 1", "a", {.values = {"2"}}) == "`{a` is never closed");
}

TEST_CASE("a number does not take the place of a name and its count") {
    const std::string text = R"({item "ammo mgun" 2350})";
    CHECK(refusal(text, "item", {.values = {"3000"}}) ==
          "`item` has 2 values, and a number would replace a name; --column 2 changes just one");
    CHECK(edited(text, "item", {.values = {"3000"}, .column = "2"}) == R"({item "ammo mgun" 3000})");
    CHECK(edited(text, "item", {.values = {"knife"}}) == R"({item "knife"})");
}

TEST_CASE("the refusal of a shared value names the file's own override") {
    const std::string macro = R"((define "m" {MaxSpeed 30}))";
    const auto help = [](const std::string& text) {
        return plan(text, "**/maxspeed", {.values = {"50"}}).findings.at(0).help;
    };
    CHECK(help(macro + R"(("m") {MaxSpeed 40})").ends_with("ask for `maxspeed#2`"));
    CHECK(help(macro + R"({MaxSpeed 40} ("m"))").ends_with("for everything that uses it"));
}

TEST_CASE("a copy that an archive of the mod hides gets a warning") {
    const auto [archive, hidden] =
        GENERATE(table<std::string, bool>({{"properties.pak", true}, {"gamelogic.pak", false}}));
    const test::TempFolder folder = {{"mod/mod.info", "{mod}"}};
    folder.write("mod/resource/" + archive, test::zip({{"properties/a.ext", "{mass 1}"}}));
    const std::string mod = folder.path("mod");
    const EditPlan copy =
        plan_edit(Workspace(mod), "res:/properties/a.ext", Query("mass"), {.values = {"2"}, .into = mod});
    CHECK((copy.findings.empty() ? "" : copy.findings.front().rule) == (hidden ? "hidden-copy" : ""));
    REQUIRE_FALSE(write_change(copy.files.at(0)).has_value());
    const Document read = Workspace(mod).read("res:/properties/a.ext");
    CHECK(read.root()["mass"].value(0).text() == (hidden ? "1" : "2"));
}

TEST_CASE("a value that is computed from another match is scaled once") {
    const std::string macro = R"((define "d" {t {near %e} {far (* %e 0.5)}}))";
    for (const bool shared : {false, true}) {
        const ValueEdit twice = {.column = "1", .times = 2, .shared = shared};
        CHECK(edited(macro + R"(("d" e(100)))", "t/*", twice) == macro + R"(("d" e(200)))");
        const EditPlan result = plan(macro + R"(("d" e(100)))", "t/*", twice);
        REQUIRE(result.effects.size() == 1);
        CHECK(result.effects[0].value.path == "t/far");
        CHECK(result.effects[0].value.after == "100");
    }
    const std::string sums = R"((define "e" (+ 1 2)) {a ("e")} {a (* ("e") 0.5)})";
    CHECK(edited(sums, "a", {.column = "1", .times = 2, .shared = true}) ==
          R"((define "e" (* (+ 1 2) 2)) {a ("e")} {a (* ("e") 0.5)})");
}

TEST_CASE("an edit is refused if a match would not be as asked") {
    CHECK(refusal(R"((define "d" {a %e} {a (+ %e 10)}) ("d" e(100)))", "a",
                  {.column = "1", .times = 2, .shared = true}) ==
          "value 1 of `a#2` would become `210` and not `220`, since it depends on another value that changes");
    CHECK(refusal(R"((define "d" {a %e} {a (* %e 0.5)}) ("d" e(100)))", "a", {.values = {"50.0"}, .shared = true}) ==
          "value 1 of `a#2` would become `25` and not `50`, since it depends on another value that changes");
}

TEST_CASE("a use of an argument under a flag is a use") {
    const std::string text = R"((define "m" {speed %v} (mod "mp" {cost %v})) ("m" v(10)))";
    const EditPlan refused = plan(text, "speed", {.values = {"99"}});
    REQUIRE_FALSE(refused.ok());
    CHECK(refused.findings[0].notes.at(0).message == "such as one of this block, with the flag `mp`");

    const EditPlan shared = plan(text, "speed", {.values = {"99"}, .shared = true});
    REQUIRE(shared.effects.size() == 1);
    CHECK(shared.effects[0].value.path == "cost");
    CHECK(shared.effects[0].flags == std::vector<std::string>{"mp"});

    CHECK(plan(R"((mod "mp" {speed 1}) {speed 2})", "speed", {.values = {"3"}}).effects.empty());
    CHECK_FALSE(
        plan(
            R"((define "n") (mod "a" (define "n" {cost %0})) (define "m" {speed %v} (mod "b" ("n" args %v))) ("m" v(1)))",
            "speed", {.values = {"3"}})
            .ok());
}

TEST_CASE("a shared edit lists each row and key that it changes, in other files too") {
    const EditPlan rows = plan(R"((define "m" {a 1}) ("m") ("m") ("m"))", "a#2", {.values = {"5"}, .shared = true});
    REQUIRE(rows.effects.size() == 2);
    CHECK(rows.effects[1].value.path == "a#3");
    CHECK(plan(R"((define "m" {a 1}) ("m") ("m"))", "a", {.values = {"5"}, .shared = true}).values.size() == 2);
    CHECK(plan(R"((define "m" {a %0} {%0 1}) ("m" args x))", "a", {.values = {"y"}, .shared = true})
              .effects.at(0)
              .value.name == "key");

    const Workspace workspace({memory_files({{"a.def", R"((include "m.inc") ("m" v(1)))"},
                                             {"b.def", R"((include "m.inc") ("m" v(5)))"},
                                             {"m.inc", R"((define "m" {a (* %v 2)}))"}})});
    const EditPlan others = plan_edit(workspace, "res:/a.def", Query("a"), {.column = "1", .times = 3, .shared = true});
    REQUIRE(others.effects.size() == 1);
    CHECK(others.effects[0].root.ends_with("b.def"));
    CHECK(others.effects[0].value.after == "30");
}

TEST_CASE("whatever the macros, a scaled file is as asked and lists every other change, or is refused") {
    std::mt19937 chance(12);
    const auto pick = [&chance](const std::vector<std::string>& from) { return from[chance() % from.size()]; };
    const auto numbers = [](const std::string& text, const std::vector<std::string>& flags) {
        const Document document = Workspace({memory_files({})}, {.flags = flags}).read_text(text);
        std::vector<std::pair<std::string, double>> found;
        for (const QueryMatch& match : Query("*").find(document.root()))
            found.emplace_back(match.path, match.block.value(0).number().value_or(0));
        return found;
    };
    int made = 0;
    for (int round = 0; round < 150; ++round) {
        std::string text = "(define \"m\" {a %x}";
        for (int row = 0; row < 3; ++row) {
            const std::string block = "{" + pick({"a", "b"}) + ' ';
            const std::string value = pick({"%x", "%y", "7", "(* %x 0.5)", "(* %y 3)", "(+ %x 1)", "(* %x %y)"});
            text += chance() % 4 == 0 ? "(mod \"mp\" {c " + value + "})" : block + value + '}';
        }
        text += ") (\"m\" x(" + pick({"4", "33.25"}) + ") y(10))";
        text += pick({"", " (\"m\" x(6) y(20))"});
        const std::string query = pick({"a", "a#1", "a|b"});
        const EditPlan result = plan(text, query, {.column = "1", .times = 1.5, .shared = chance() % 3 != 0});
        if (!result.ok()) continue;
        ++made;
        CAPTURE(text, query, result.files.at(0).after);
        std::set<std::string> asked;
        const Document document = read_text(text);
        for (const QueryMatch& match : Query(query).find(document.root())) asked.insert(match.path);
        std::set<std::string> listed;
        for (const ChangedValue& value : result.values) listed.insert(value.path);
        for (const EditEffect& effect : result.effects) listed.insert(effect.value.path);
        const auto before = numbers(text, {"mp"});
        const auto after = numbers(result.files.at(0).after, {"mp"});
        for (std::size_t i = 0; i < before.size(); ++i) {
            const auto& [path, number] = before[i];
            if (asked.contains(path)) REQUIRE(std::abs(after.at(i).second - number * 1.5) < 1e-3);
            REQUIRE(listed.contains(path) == (after.at(i).second != number));
        }
    }
    CHECK(made > 50);
}

TEST_CASE("each problem with an edit is reported under its own rule") {
    const auto rules_of = [](const EditPlan& result) {
        std::set<std::string> rules;
        for (const Finding& finding : result.findings) rules.insert(finding.rule);
        return rules;
    };
    using Rules = std::set<std::string>;
    const ValueEdit two = {.values = {"2"}};
    CHECK(rules_of(plan("{a 1}", "a", two)).empty());
    CHECK(rules_of(plan("{a 1}", "b", two)) == Rules{"no-match"});
    CHECK(rules_of(plan("{a 1}", "a", {.values = {"2}"}})) == Rules{"bad-edit"});
    CHECK(rules_of(plan(R"((define "m" {a 1}) {x ("m")} {y ("m")})", "x/a", two)) == Rules{"shared-value"});

    const test::TempFolder folder = {
        {"game/resource/set/a.set", "{a 1}"}, {"mod/resource/set/b.set", ""}, {"loose/c.inc", "{a 1}"}};
    const Workspace mod(folder.path("mod"), {.bases = {folder.path("game")}});
    CHECK(rules_of(plan_edit(mod, "res:/set/a.set", Query("a"), two)) == Rules{"inherited-file"});
    const Workspace loose(folder.path("loose"));
    CHECK(rules_of(plan_edit(loose, folder.path("loose/c.inc"), Query("a"), {.values = {"2"}, .shared = true})) ==
          Rules{"unverified-edit"});
}

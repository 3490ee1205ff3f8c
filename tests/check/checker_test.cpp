#include "check/driver/checker.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include <fmt/format.h>

#include "base/glob.hpp"
#include "extkit/report/check.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"

using namespace extkit;
using test::brief;
using test::check_top;
using test::Files;

namespace {

std::string found(const std::vector<Files>& layers, const CheckOptions& options = {}) {
    return brief(check_top(layers, options).findings);
}

const std::string includer = "{actor (include \"/properties/t.inc\")}";

}  // namespace

TEST_CASE("a fragment is checked through its includers, and its mistake is reported once") {
    const CheckResult result = check_top({{{"properties/t.inc", "(\"given\")\n(\"absent\")"},
                                           {"entity/a.def", "(define \"given\")" + includer},
                                           {"entity/b.def", "(define \"given\")" + includer}}});
    CHECK(brief(result.findings) == "unknown-macro@2");
    CHECK(result.findings.at(0).roots == 2);
    CHECK(result.files == 3);
}

TEST_CASE("a fragment that nothing includes may lack macros and arguments") {
    CHECK(found({{{"properties/t.inc", "(\"given\") {mass (* 2 %kg)} (include \"%side.inc\") (%0)"}}}).empty());
    CHECK(found({{{"properties/t.inc", "{mass 7,5}"}}}) == "decimal-comma@1");
}

TEST_CASE("a fragment whose includer never runs gets no finding for that includer's arguments") {
    Files files{{"set/a.set", R"((define "idle" (include "b.inc" p(1) size(2) width(3))) {a})"},
                {"set/b.inc", R"((define "turret" {value %p (* 2 %width) %s %size}) {x ("turret" s(a) widht(2))}
                                 (include "c.inc" q(%p)))"},
                {"set/c.inc", R"((define "turrets" {value %q}) {y ("turret" s(1)) ("turrets")})"}};
    CHECK(found({files}).empty());
    files["set/c.inc"] += "\n{mass 7,5}";
    CHECK(found({files}) == "decimal-comma@2");
    CHECK(found({{{"set/b.inc", R"((define "m" {value %p}) {x ("m")})"}}}) == "unfilled-placeholder@1");
}

TEST_CASE("the arguments after a surplus parenthesis are not checked as tokens") {
    CHECK(found({{{"set/a.set", R"((define "m") ("m" side(a)) period(2022s) crew(b:1)))"}}}) ==
          "malformed-arguments@1");
}

TEST_CASE("what a limit keeps from being checked is named") {
    const auto skipped = [](const std::string& text, std::string_view words) {
        const std::vector<Skipped> all = check_top({{{"set/a.set", text}}}).skipped;
        return std::ranges::any_of(all, [&](const Skipped& each) { return each.check.ends_with(words); });
    };
    std::string flags;
    for (int i = 0; i < 32; ++i) flags += "(mod \"f" + std::to_string(i) + "\" {a})";
    CHECK_FALSE(skipped(flags, "`f31`"));
    CHECK(skipped(flags + R"((mod "y" {a}) (mod "z" {a}))", "the flags `y`, `z`"));

    const auto stack_of = [](int depth) {
        std::string text = "{Machine m";
        for (int i = 0; i < depth; ++i)
            text += " {State s" + std::to_string(i) + " {On go {Push s" + std::to_string(i + 1) + "}}}";
        return text + " {State s" + std::to_string(depth) + " {On back {Pop}}}}";
    };
    CHECK_FALSE(skipped(stack_of(10), "covered targets in `set/a.set`"));
    CHECK(skipped(stack_of(20), "covered targets in `set/a.set`"));

    std::string placeholders;
    for (int i = 0; i < 1000; ++i) placeholders += "{a %b}\n";
    CHECK_FALSE(skipped(placeholders, "placeholders in `set/a.set`"));
    CHECK(skipped(placeholders + "{a %b}", "placeholders in `set/a.set`"));
}

TEST_CASE("a file that only a pasted path reaches is no root") {
    CHECK(found({{{"set/a.set", "(define \"m\")(define \"use\" (include \"%f.set\"))(\"use\" f(b))"},
                  {"set/b.set", "(\"m\")"}}})
              .empty());
}

TEST_CASE("a base file is reported only where the mod is the cause") {
    const Files base = {{"properties/t.inc", "(define \"seat\")"},
                        {"entity/a.def", "{actor (include \"/properties/t.inc\")\n(\"seat\") {mass 1})}"}};
    CHECK(found({base, {{"properties/t.inc", "(define \"seat\" {mass 2})"}}}).empty());
    const CheckResult result = check_top({base, {{"properties/t.inc", ""}}});
    REQUIRE(brief(result.findings) == "unknown-macro@2");
    CHECK(result.findings[0].notes.at(0).message == "this file replaces the one that defines it");
}

TEST_CASE("a macro that the mod has changed is one mistake, however many calls beneath it break") {
    const Files base = {{"set/t.inc", "(define \"m\" {k %a})"},
                        {"set/list.set", "(include \"t.inc\")\n(\"m\" a(1))\n(\"m\" a(2))"}};
    CHECK(found({base, {{"set/t.inc", "(define \"m\" {k (* 2 %b)})"}}}) == "unfilled-placeholder@2");
}

TEST_CASE("a root is read once more for each flag that it tests") {
    const CheckResult result =
        check_top({{{"entity/a.def", "{actor\n(mod \"mp\" {mas 1})\n(mod not \"coop\" {msas 1})}"}}});
    REQUIRE(brief(result.findings) == "unknown-key@2 unknown-key@3");
    CHECK(result.findings[0].message.ends_with("when `mp` is on"));
    CHECK_FALSE(result.findings[1].message.ends_with("is on"));
}

TEST_CASE("ignore comments cover a line, a block or a file") {
    const auto in = [](const std::string& text) { return found({{{"entity/a.def", text}}}); };
    CHECK(in("{actor\n{mas 1} ; extkit: ignore unknown-key\n{mas 2}}") == "unknown-key@3");
    CHECK(in("{actor\n; extkit: ignore unknown-key -- new in the beta\n{volume \"v\"\n{foo}\n}\n{mas 2}}") ==
          "unknown-key@6");
    CHECK(in("{actor\n{mas 1}\n{mas 2}}\n; extkit: ignore-file unknown-key").empty());
    CHECK(in("{actor} ; extkit: ignore unknwon-key") == "unused-ignore@1");
}

TEST_CASE("levels and excludes") {
    const Files mod = {{"entity/a.def", "{actor {mas 1}}"}, {"entity/Backup/b.def", "{"}};
    CHECK(found({mod}, {.excludes = {"backup"}, .levels = {{"unknown-key", std::nullopt}}}).empty());
    CHECK(has_errors(check_top({mod}, {.excludes = {"b.*"}, .levels = {{"unknown-key", Severity::error}}}).findings));
    CHECK(matches_glob("resource\\entity\\**\\*_old.def", "entity/x/y/t_old.def"));
    CHECK(matches_glob("/entity/**/t.def", "entity/t.def"));
    CHECK_FALSE(matches_glob("entity/*.def", "entity/x/t.def"));
    CHECK_FALSE(matches_glob("/x", "entity/x/t.def"));
    CHECK_FALSE(matches_glob("back", "entity/backup/t.def"));
}

TEST_CASE("the result is the same on any number of threads", "[parallel]") {
    Files mod = {{"properties/t.inc", "{mas 1} (\"gone\")"}, {"set/stuff/gun", "{weapon}"}};
    for (int i = 0; i < 120; ++i) {
        mod["entity/e" + std::to_string(i) + "/u.def"] = includer;
        mod["set/breed/b" + std::to_string(i) + ".set"] = "{breed {inventory {item \"gnu\"}}}";
    }
    const auto report = [&](unsigned threads) {
        return to_json(check(test::layered({mod}), {"res:/"}, {.threads = threads}));
    };
    const std::string alone = report(1);
    CHECK(alone.find("\"roots\": 120") != std::string::npos);
    CHECK(report(4) == alone);
}

TEST_CASE("after an edit only what it affects is read again") {
    Workspace workspace =
        test::layered({{{"properties/t.inc", "{mass 1}"}, {"entity/a.def", includer}, {"entity/b.def", "{actor}"}}});
    std::atomic<int> roots_read = 0;
    Checker checker(workspace, {"res:/"}, {.rules = {[&](Reader&) { ++roots_read; }}});
    CHECK(checker.run().findings.empty());

    roots_read = 0;
    workspace.set_text("res:/properties/t.inc", "{mas 1}");
    checker.invalidate("res:/properties/t.inc");
    CHECK(brief(checker.run().findings) == "unknown-key@1");
    CHECK(roots_read == 1);

    workspace.reload("res:/properties/t.inc");
    checker.invalidate("res:/properties/t.inc");
    CHECK(checker.run().findings.empty());
}

TEST_CASE("macro hygiene reports nothing for intended uses") {
    const auto in = [](const std::string& text) { return found({{{"set/a.set", text}}}); };
    CHECK(in(R"((define "m" {k "%n_end" %s_tank}) ("m" n(1) s(ger)))").empty());
    CHECK(in(R"((define "m" 1) {k ("m")} (define "m" 2) (mod "mp" (define "m" 3)))").empty());
    CHECK(in(R"((define "m" 1) (define "m" 1) {cost 5 % MP} {##k t-34})").empty());
}

TEST_CASE("the summary puts what may crash the game first, warnings too") {
    const std::string text = summary(check_top({{{"entity/a.def", "{actor {mas 1})}"}}}));
    CHECK(text.starts_with("Likely to crash the game"));
    CHECK(text.find("unknown-key") < text.find("stray-parenthesis"));
    CHECK(text.ends_with("Checked 1 file: 0 errors, 2 warnings, 0 notes; 1 likely to crash the game.\n"));
}

TEST_CASE("the cause is named, and follow-on errors are suppressed") {
    const auto in = [](const std::string& text) { return found({{{"entity/a.def", text}}}); };
    CHECK(in("{actor\n{include \"t.ext\"}\n(\"hull\")}") == "malformed-directive@2");
    CHECK(in("{actor\n#include \"t.ext\"\n(\"hull\")}") == "malformed-directive@2");
    CHECK(in("{actor\n{mass 70kg}}") == "split-name@2");
    CHECK(in("{actor (define \"m\" {props \"%turret\" %t})\n(\"m\" turet(a) t(6))}") == "unfilled-placeholder@2");
    CHECK(in("{actor (define \"m\" {mass %a})\n(\"m\" a(1 2))}") == "value-count@2");
    CHECK(check_top({{{"entity/a.def", "{actor {extender \"inventоry\"}}"}}}).findings.at(0).help ==
          "`о` is a Cyrillic letter; did you mean `inventory`?");
}

TEST_CASE("a closer that ends an entity early is likely to crash the game, and a last one is not") {
    const auto effect = [](const std::string& text) {
        return check_top({{{"entity/a.def", text}}}).findings.at(0).effect;
    };
    CHECK(effect("{actor\n\t{mass 1}}\n\t{props \"a\"}\n}") == Effect::fatal);
    CHECK(effect("{actor\n\t{mass 1}\n}\n}") == Effect::silent);
}

TEST_CASE("where not all names are known, only a clear typo is a finding") {
    CHECK(found({{{"set/breed/a.set", "{breed {skn \"x\"}\n{scars 2} {icons} {skin2}}"}}}) == "unknown-key@1");
    CHECK(found({{{"a.ext", "{Machnie \"m\"}"}}}) == "unknown-key@1");
    CHECK(found({{{"a.ext", "(define \"seated\") (\"seatd\")\n(\"other\")"}}}) == "unknown-macro@1");
}

TEST_CASE("what follows from a bracket in an argument is not reported, in the macros that pass it on either") {
    CHECK(found({{{"entity/a.def",
                   R"x({actor (define "inner" {props "%t"} {mass %n}) (define "m" ("inner" t(%t more) n(%n)))
                                        ("m" t(flesh n(3) other(1)) {mas 1}})x"}}}) ==
          "bracket-in-argument@2 unknown-key@2");
}

TEST_CASE("a rule that is off does not run, and its ignore comments are not called unused") {
    const Files mod = {{"set/stuff/a.pattern", "{item {entity \"x\"}} ; extkit: ignore unknown-entity"}};
    CHECK(check_top({mod}).skipped.size() == 1);
    const CheckResult result = check_top({mod}, {.levels = {{"unknown-entity", std::nullopt}}});
    CHECK(result.findings.empty());
    CHECK(result.skipped.empty());
}

TEST_CASE("a suggestion is searched for once, and roots share the diagnostics of a shared file") {
    const auto file = std::make_shared<const SourceFile>("t.inc", "{mas 1}");
    int searches = 0;
    Diagnostic raised(*find_rule("unknown-key"), {file, 0, 4}, Message("unknown key `{}`", "mas"));
    raised.suggestion = {"mas", [&](Finding&, const FileRange&) { ++searches; }};
    raised.trace = std::make_shared<const TraceStep>(TraceStep{TraceStep::Kind::include, "t.inc", {file, 0, 1}});

    DiagnosticPool pool;
    const std::array occurrences = {pool.share(raised, 0), pool.share(raised, 0)};
    CHECK(occurrences[0].diagnostic == occurrences[1].diagnostic);
    const CheckOptions options;
    FindingMerger merger(options);
    for (const Occurrence& each : occurrences) merger.add(each, {});
    CHECK(merger.finish().at(0).roots == 2);
    CHECK(searches == 1);
}

TEST_CASE("a macro bomb is refused by name before its nodes take more memory than the limit") {
    std::string bomb = "(define \"m0\" {a 1}{a 1}{a 1}{a 1})";
    for (int level = 0; level < 30; ++level)
        bomb += fmt::format(R"((define "m{0}" ("m{1}")("m{1}")))", level + 1, level);
    constexpr std::size_t limit = 1U << 20U;
    const Document document =
        Workspace("", {.standalone = true, .limits = {.expanded_bytes = limit}}).read_text(bomb + "(\"m30\")");
    CHECK(document.findings().at(0).message.ends_with("(expanded_bytes)"));
    CHECK_FALSE(document.node(limit / 16));
}

TEST_CASE("a changed macro reaches each unit beneath that calls it, wherever and however often") {
    const std::string include = R"((include "/properties/hull.inc"))";
    const CheckResult result = test::check_top({{{"properties/hull.inc", R"((define "hull" {mass 1}))"},
                                                 {"entity/a.def", "{actor " + include + R"(("hull") ("hull")})"},
                                                 {"entity/b.def", "; a comment\n{actor " + include + R"(("hull")})"},
                                                 {"entity/c.def", "{actor " + include + R"(("hull")})"}},
                                                {{"properties/hull.inc", R"((define "hull" {mass %kg}))"}}});
    REQUIRE(result.findings.size() == 1);
    CHECK(result.findings.front().roots == 3);
}

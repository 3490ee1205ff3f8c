// A script that is read again without its unchanged sections gives what reading all of it gives.

#include <algorithm>
#include <array>
#include <random>
#include <set>
#include <string>

#include "check/driver/checker.hpp"
#include "check/driver/root_check.hpp"
#include "check/rules/scripts/scripts.hpp"
#include "extkit/report/check.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"

using namespace extkit;

namespace {

const std::string scripts_folder = "set/interaction_entity/";
const std::string script_path = scripts_folder + "entity.set";

std::string in_workspace(const std::string& script_file) {
    return "res:/" + scripts_folder + script_file;
}

/// Writes the files of a script, each of which can be written anew without the others.
class SectionedScript {
public:
    static constexpr std::array names = {"entity.set", "defines.inc", "hub.inc", "a.inc", "b.inc", "handlers.inc"};

    explicit SectionedScript(unsigned seed) : chance_(seed) {}

    test::Files files() {
        test::Files all = {{scripts_folder + "action.inc", R"({call "%x"})"}};
        for (const std::string name : names) all[scripts_folder + name] = text_of(name);
        return all;
    }

    std::string any_name() { return pick(names); }

    std::string text_of(const std::string& name) {
        std::string text(chance_() % 3, '\n');
        if (name == "entity.set")
            return text + R"((include "defines.inc") {entities )" + pick(includes) + classes() + pick(includes) + "}";
        if (name == "hub.inc") return text + R"((include "a.inc") )" + pick(redefines) + R"((include "b.inc"))";
        if (name == "handlers.inc") return text + handlers();
        if (name != "defines.inc") return text + classes();
        text += R"((define "leaf" {call "%x"}) (define "branch" ("leaf" x(%x)) ("twig")))";
        return text + R"((define "twig" {set "hot" 1}) (define "next" } {on "next"))" +
               R"((define "handler" {on "%x" ("branch" x(%x)))" + actions() + "})" + R"((define "class" {"%c")" +
               handlers() + "})";
    }

private:
    std::string classes() {
        std::string text;
        for (int i = 0; i < 3; ++i) {
            text += chance_() % 4 == 0 ? R"(("class" c(tank) x(boom)))"
                                       : "{" + std::string(pick(keys)) + "\n" + handlers() +
                                             (chance_() % 2 == 0 ? R"((include "handlers.inc"))" : "") + "}\n";
        }
        return text;
    }

    std::string handlers() {
        std::string text;
        for (int i = 0; i < 3; ++i) {
            text += chance_() % 3 == 0 ? pick(whole_handlers) : "{on " + std::string(pick(events)) + actions() + "}";
            text += '\n';
        }
        return text;
    }

    std::string actions() {
        std::string text;
        for (int i = 0; i < 2; ++i) text += std::string("\n") + (chance_() % 12 > 0 ? pick(usual) : pick(upsetting));
        return text;
    }

    const char* pick(const auto& choices) { return choices[chance_() % choices.size()]; }

    static constexpr std::array includes = {R"((include "hub.inc"))", R"((include "hub.inc"))", R"((include "a.inc"))",
                                            R"((include "b.inc" x(boom)))", R"((mod "mp" (include "a.inc")))"};
    static constexpr std::array redefines = {"", R"((define "twig" {set "cold" 1}))", R"((define "leaf" {delet}))"};
    static constexpr std::array keys = {R"("tank")", R"("car")", R"("boat")", R"((mod "mp" "jeep") "van")"};
    static constexpr std::array events = {"spawn", R"("boom")", R"("bang" overload)", R"("")"};
    static constexpr std::array whole_handlers = {R"(("handler" x(boom)))",
                                                  R"(("handler" x(bang)))",
                                                  R"((mod "mp" ("handler" x(late))))",
                                                  R"((mod "mp" {on "a" overload) (mod not "mp" {on "a") ("twig")})",
                                                  R"((mod not "mp" {on "alone" ("twig")}))",
                                                  R"({## on "off" ("twig")})"};
    static constexpr std::array usual = {R"({call "boom"})",      R"({call "bom"})",
                                         R"(("branch" x(bang)))", R"(("branch" x(late)))",
                                         R"(("twig"))",           R"({if "cold" {delay (* 2 3) ("leaf" x(Next))}})"};
    static constexpr std::array upsetting = {R"((define "twig" {set "warm" 1}))",
                                             R"((mod "mp" {set "cold" 1}))",
                                             R"((include "action.inc" x(boom)))",
                                             R"((include "absent.inc"))",
                                             R"(("absent"))",
                                             R"(("leaf" xx(1)))",
                                             R"(("leaf" x(f(1))))",
                                             R"(("next"))",
                                             R"({delay %y})",
                                             R"({call "%z"})",
                                             "{novel_action}",
                                             "{log}",
                                             ")",
                                             "{"};

    std::mt19937 chance_;
};

/// A caller's rule sees a plain expansion.
const CheckOptions without_sections{.rules = {[](Reader&) {}}, .threads = 1};

const RootSymbols& script_in(NameIndex& index) {
    return *index.roots_of("entity script").at(0);
}

std::string described_symbols(const RootSymbols& root) {
    const auto at = [](const FileRange& place) { return " " + place.name() + ":" + std::to_string(place.offset); };
    std::string text;
    for (const Symbol& symbol : root.all()) {
        text += symbol.kind().name + " " + std::string(root.name(symbol)) + " " + std::string(root.key(symbol));
        for (const std::uint32_t number : {symbol.parent, symbol.rounds, symbol.length})
            text += " " + std::to_string(number);
        text += at(root.place(symbol)) + (symbol.is_exact ? " exact" : "");
        for (const TraceStep* step = symbol.trace.get(); step != nullptr; step = step->outer.get())
            text += " < " + step->name + at(step->place);
        text += '\n';
    }
    return text;
}

/// Reads the script of a workspace, with the help of an earlier reading.
struct ScriptReading {
    ScriptReading(const Workspace& workspace, const CheckOptions& options, const ScriptReading* earlier = nullptr)
        : run(workspace, options),
          outcome(check_root(run, *run.layers().find_file(script_path), nullptr, {},
                             earlier != nullptr ? earlier->outcome.get() : nullptr)) {}

    [[nodiscard]] std::size_t left_out() const {
        const auto is_left_out = [](const Section& section) { return section.earlier.has_value(); };
        return outcome->sections ? std::ranges::count_if(outcome->sections->all, is_left_out) : 0;
    }

    [[nodiscard]] std::string description() const {
        std::string text = described_symbols(outcome->symbols);
        for (const Occurrence& each : outcome->occurrences) {
            text += std::string(each.diagnostic->rule) + " " + each.place().name() + ":" +
                    std::to_string(each.place().offset) + " " + std::string(outcome->flag_of(each)) + "\n";
        }
        return text;
    }

    CheckRun run;
    std::shared_ptr<const RootOutcome> outcome;
};

const CheckOptions with_sections{.threads = 1};

}  // namespace

TEST_CASE("after any edit, a script without its unchanged sections has the symbols and mistakes of the whole") {
    std::size_t left_out = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        SectionedScript script(seed);
        test::Files files = script.files();
        const std::array<Limits, 4> limits = {{{}, {}, {.calls = 60 + seed * 2}, {.depth = 4 + seed / 4 % 3}}};
        Workspace workspace = test::layered({files}, {.limits = limits[seed % limits.size()]});
        auto earlier = std::make_unique<ScriptReading>(workspace, with_sections);
        for (int step = 0; step < 8; ++step) {
            const std::string name = script.any_name();
            workspace.set_text(in_workspace(name), script.text_of(name));
            INFO("seed " << seed << ", step " << step);
            earlier = std::make_unique<ScriptReading>(workspace, with_sections, earlier.get());
            REQUIRE(earlier->description() == ScriptReading(workspace, without_sections).description());
            left_out += earlier->left_out();
        }
    }
    CHECK(left_out > 1000);
}

TEST_CASE("a checker that leaves out sections reports what a plain one does") {
    for (unsigned seed = 100; seed < 130; ++seed) {
        SectionedScript script(seed);
        test::Files game = script.files();
        test::Files mod = {{scripts_folder + "a.inc", script.text_of("a.inc")},
                           {scripts_folder + "entity.set", script.text_of("entity.set")}};
        Workspace workspace = test::layered({game, mod});
        Checker checker(workspace, {"res:/"}, with_sections);
        for (int step = 0; step < 4; ++step) {
            INFO("seed " << seed << ", step " << step);
            REQUIRE(to_json(checker.run()) == to_json(check(test::layered({game, mod}), {"res:/"}, without_sections)));
            const std::string name = step % 2 == 0 ? "a.inc" : "entity.set";
            workspace.set_text(in_workspace(name), mod[scripts_folder + name] = script.text_of(name));
            checker.invalidate(in_workspace(name));
        }
    }
}

TEST_CASE("only the sections that a change reaches are read again") {
    const test::Files files = {
        {script_path, R"({entities (include "defines.inc") (include "tank.inc") (include "car.inc")})"},
        {scripts_folder + "defines.inc", R"((define "inner" {delete}))"},
        {scripts_folder + "tank.inc", R"((define "outer" ("inner")) {"tank" {on spawn ("outer")} {on "a" ("outer")}})"},
        {scripts_folder + "car.inc", R"({"car" {on spawn {call "a"}}})"}};
    const auto [name, expected] = GENERATE(
        table<std::string, std::size_t>({{"entity.set", 3}, {"car.inc", 2}, {"tank.inc", 1}, {"defines.inc", 1}}));
    Workspace workspace = test::layered({files});
    const ScriptReading first(workspace, with_sections);
    workspace.set_text(in_workspace(name), " " + files.at(scripts_folder + name));
    INFO(name);
    CHECK(first.left_out() == 0);
    CHECK(ScriptReading(workspace, with_sections, &first).left_out() == expected);
}

TEST_CASE("a checker takes sections from before an edit, and for the layers beneath from the mod") {
    std::string calls;
    for (int i = 0; i < 11'000; ++i) calls += R"({call "a"})";
    const test::Files game = {{script_path, R"({entities (include "tank.inc") (include "car.inc")})"},
                              {scripts_folder + "tank.inc", R"({"tank" {on "a")" + calls + R"(} {on "b" {log}}})"},
                              {scripts_folder + "car.inc", ""}};
    const std::string edited = in_workspace("car.inc");
    Workspace workspace = test::layered({game, {{scripts_folder + "car.inc", R"({"car"})"}}});
    Checker checker(workspace, {edited}, with_sections);
    // A symbol that was not read again has the very same trace.
    const auto trace_in = [](NameIndex& index) { return script_in(index).all()[100].trace; };
    CHECK(checker.run().findings.empty());
    const Trace first = trace_in(checker.names());
    REQUIRE(first != nullptr);
    workspace.set_text(edited, R"({"van"})");
    checker.invalidate(edited);
    CHECK(checker.run().findings.empty());
    CHECK(trace_in(checker.names()) == first);
    CHECK(trace_in(checker.names_beneath()) == first);
}

TEST_CASE("an action that only the game's use of it excuses is judged again for the game alone") {
    const std::string tank = R"({"tank" {on spawn {novel_action}}})";
    const test::Files game = {{script_path, R"({entities (include "tank.inc")})"}, {scripts_folder + "tank.inc", tank}};
    const Workspace both = test::layered({game, {{"set/other.set", ""}}});
    const ScriptReading with_mod(both, with_sections);
    const ScriptReading alone(detail::Access::workspace(with_mod.run.store().lowest(1)), with_sections, &with_mod);
    CHECK(with_mod.outcome->occurrences.empty());
    CHECK(alone.outcome->occurrences.size() == 1);
}

TEST_CASE("the built-in schema of scripts has no rule that sections would mislead") {
    const Game game = GENERATE(Game::as2, Game::goh);
    const Shape* file = Schema::of(game)->file_kind("entity script")->shape;
    const Shape* classes = file->find("entities");
    for (const Shape* around : {classes, classes->any_key}) {
        CHECK(around->checks.empty());
        CHECK(around->required.empty());
        CHECK(around->variants == nullptr);
    }
    CHECK(file->keys->all().size() == 1);

    const auto reads_only_its_block = [](std::string_view rule) {
        return rule == "text key" || std::ranges::count(script_topic().block_rules, rule, &BlockRule::name) == 1;
    };
    std::set<const Shape*> seen = {nullptr};
    for (std::vector waiting = {classes}; !waiting.empty();) {
        const Shape* shape = waiting.back();
        waiting.pop_back();
        if (!seen.insert(shape).second) continue;
        INFO(shape->name);
        for (const BlockCheck& check : shape->checks) CHECK(reads_only_its_block(check.name));
        for (const Binding* binding : shape->bindings) CHECK(binding->within != Binding::Within::parent);
        waiting.insert(waiting.end(), {shape->any_key, shape->quoted, shape->variants});
        if (shape->keys) waiting.insert(waiting.end(), shape->keys->all().begin(), shape->keys->all().end());
    }
}

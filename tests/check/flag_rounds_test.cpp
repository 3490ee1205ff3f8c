// Reading only what a flag changes gives what reading the whole root again gives.

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <vector>

#include "expand/expansion.hpp"
#include "extkit/check/check.hpp"
#include "extkit/report/check.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/nodes.hpp"
#include "workspace/store.hpp"

using namespace extkit;

namespace {

/// Writes scripts and entities in which mod lists stand anywhere, and hold anything.
class FlaggedText {
public:
    explicit FlaggedText(unsigned seed) : chance_(seed) {}

    std::string blocks(const std::vector<std::string>& openers, std::size_t length) {
        std::string text;
        std::string closers;
        for (std::size_t i = 0; i < length; ++i) {
            const auto roll = chance_() % 100;
            const std::size_t depth = static_cast<std::size_t>(std::ranges::count(closers, '}'));
            if (roll < 22 && depth < openers.size()) {
                text += openers[depth];
                closers += '}';
            } else if (roll < 36 && closers.find(')') == std::string::npos) {
                text += pick(lists);
                closers += ')';
            } else if (roll < 56 && !closers.empty()) {
                text += closers.back();
                closers.pop_back();
            } else {
                text += roll < 98 ? pick(usual) : pick(upsetting);
            }
            text += '\n';
        }
        return text.append(closers.rbegin(), closers.rend());
    }

private:
    const char* pick(const auto& choices) { return choices[chance_() % choices.size()]; }

    static constexpr std::array lists = {R"((mod "mp")", R"((mod not "mp")", R"((mod "coop")", R"((mod not "hard")"};
    static constexpr std::array usual = {R"({call "boom"})",
                                         R"({call "bom"})",
                                         R"({set "hot" 1})",
                                         R"({on "boom" {set "cold" 1}})",
                                         R"({mass 7})",
                                         R"({mas (* 2 3)})",
                                         R"({props "tank"})",
                                         R"(("do" what("boom")))",
                                         R"(("do"))",
                                         R"((include "part.inc"))",
                                         R"((define "own" {call "a"}) ("own"))",
                                         R"({call "%left"})",
                                         "actor",
                                         R"("word")",
                                         R"({## {mas 1}})",
                                         R"({on spawn {delet}})",
                                         R"({if "cold" {delete} else {call "late"}})"};
    static constexpr std::array upsetting = {R"((define "do" {call "other"}))",
                                             R"(("absent"))",
                                             R"(("own"))",
                                             R"((define "absent" {delete}))",
                                             R"((include "absent.inc"))",
                                             R"(("flagged" x(late)))",
                                             "{",
                                             "}",
                                             "} {",
                                             "(+ 1",
                                             "{mass 7,5}",
                                             R"(("do" wht(1)))"};

    std::mt19937 chance_;
};

test::Files flagged_mod(unsigned seed) {
    FlaggedText text(seed);
    const std::string macros = R"((define "do" {call %what}) (define "flagged" (mod "mp" {on "%x"})))";
    const std::string part = R"({call "part"})";
    return {
        {"set/interaction_entity/entity.set",
         macros + "{entities\n" + text.blocks({R"({"tank")", R"({on "boom")", R"({if "hot")", "{delay 1"}, 40) + "}"},
        {"set/interaction_entity/part.inc", part},
        {"entity/a/part.inc", "{mass 2}"},
        {"entity/a/a.def", macros + "{game_entity\n" + text.blocks({R"({Chassis "foot")", "{Run"}, 16) + "}"}};
}

std::string nodes_of(const Document& document) {
    return test::described_nodes(document) + (detail::Access::tree(document).incomplete ? "incomplete" : "");
}

/// Whether the flag `mp` can be switched on without reading the text again.
bool switches(const std::string& text) {
    const Workspace workspace = test::layered({{{"a.set", text}}});
    const detail::Store& store = detail::Access::store(workspace);
    const File& file = *store.find("res:/a.set");
    const Root root{.file = &file, .parsed = store.open(file).parsed, .keeps_mod_lists = true};
    return Expansion(store, root).switch_on("mp").has_value();
}

}  // namespace

TEST_CASE("switching a flag on gives the nodes of a full reading") {
    std::size_t switched = 0;
    std::size_t refused = 0;
    for (unsigned seed = 0; seed < 300; ++seed) {
        const test::Files files = flagged_mod(seed);
        const Workspace workspace = test::layered({files});
        const detail::Store& store = detail::Access::store(workspace);
        const File& file = *store.find("res:/set/interaction_entity/entity.set");
        Root root{.file = &file, .parsed = store.open(file).parsed, .repairs_all_braces = true};
        Root first = root;
        first.keeps_mod_lists = true;
        first.copies_repeated_calls = true;
        first.folds_blocks_from = seed % 3 * 4;
        Expansion expansion(store, first);
        for (const std::string flag : {"mp", "coop", "hard"}) {
            root.flags = std::span(&flag, 1);
            if (!expansion.switch_on(flag)) {
                ++refused;
                continue;
            }
            ++switched;
            INFO(flag << " in " << files.at(file.path));
            REQUIRE(nodes_of(expansion.document()) == nodes_of(expand_unworded(store, root)));
        }
    }
    CHECK(switched > 500);
    CHECK(refused > 20);
}

TEST_CASE("a flag may define macros of its own, unless other text calls them") {
    CHECK(switches(R"((mod "mp" (define "m" {a}) ("m")) {b} (mod "mp" (define "m" {c}) ("m")))"));
    CHECK(switches(R"((mod "mp" (define "m" {a})) (define "m" {b}) ("m"))"));
    CHECK_FALSE(switches(R"((mod "mp" (define "m" {a})) ("m"))"));
    CHECK_FALSE(switches(R"((include "absent.inc") (mod "mp" (define "m" {a})) ("m"))"));
    CHECK_FALSE(switches(R"((define "m" {a}) (mod "mp" (define "m" {b})) ("m"))"));
    CHECK_FALSE(switches(R"((mod "mp" (define "m" {a})) (define "m" {b}) (mod "mp" (define "m" {c})) ("m"))"));
}

TEST_CASE("a check by differences equals one that reads each round in full") {
    // A caller's rule may keep its document, so with one each round is read in full.
    const CheckOptions in_full{.rules = {[](Reader&) {}}, .threads = 1};
    std::size_t under_flags = 0;
    for (unsigned seed = 1000; seed < 1200; ++seed) {
        const test::Files files = flagged_mod(seed);
        INFO(files.at("set/interaction_entity/entity.set") << "\n" << files.at("entity/a/a.def"));
        const std::string expected = to_json(test::check_top({files}, in_full));
        REQUIRE(to_json(test::check_top({files}, {.threads = 1})) == expected);
        if (expected.find("` is on") != std::string::npos) ++under_flags;
    }
    CHECK(under_flags > 100);
}

TEST_CASE("rules that go by the order of blocks see it under a flag too") {
    std::string filler;
    for (int i = 0; i < 20; ++i) filler += "{tag \"t" + std::to_string(i) + "\"}";
    const std::string states = R"({FSM "animal" {Start "idle"} {State "idle" {tag "up"}})"
                               R"({State "duck" {fromTagged "up"} {to "idle"} )" +
                               filler + R"(} (mod "mp" {State "walk" {from "idle"} {to "idle"} {tag "up"}})})";
    const std::string chassis =
        R"({Chassis "wheel" {Locomotion {MaxSpeed 40} {StartTime 3} {BrakeTime 1} {TurnRadius 7} {TurnTime 5})"
        R"({TurnStart 1} {Gears 0.2 0.4 0.6 0.8 1.0} {Redline 0.9} {MaxSpeedAtMaxTurn 10}}})"
        R"({Chassis "wheel" {Speed {Slow 5} {Normal 20} {Fast 30}}} (mod "mp" {Mass 2000}))";
    const test::Files files = {{"entity/cat.def", "{actor " + states + "}"},
                               {"entity/car.def", "{game_entity " + chassis + "}"},
                               {"properties/cat.ext", "actor " + states},
                               {"properties/car.ext", "game_entity " + chassis}};
    const CheckResult result = test::check_top({files}, {.threads = 1});
    CHECK(to_json(result) == to_json(test::check_top({files}, {.rules = {[](Reader&) {}}, .threads = 1})));
    CHECK(std::ranges::count(result.findings, "late-tag", &Finding::rule) == 2);
    CHECK(std::ranges::count(result.findings, "discarded-speeds", &Finding::rule) == 0);
}

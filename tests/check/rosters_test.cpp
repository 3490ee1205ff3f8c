#include <algorithm>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/findings.hpp"

using namespace extkit;
using test::brief;
using test::Files;

namespace {

const std::string common_roster = "set/multiplayer/units/common.set";
const std::string duel_mode = "set/multiplayer/games/duel.set";
const std::string red_tree = "set/dynamic_campaign/unit_research_red.set";

std::string mode_with_preset(const std::string& preset) {
    return "{game {presets {\"all\" " + preset + "}}}";
}

Files roster_game() {
    return {
        {"entity/jeep/jeep.def", "{actor}"},
        {"set/breed/mp/scout.set", "{breed}"},
        {"set/breed/mp/medic.set", "{breed}"},
        {"set/multiplayer/armies/blue.set", "{army {id 1}}"},
        {"set/multiplayer/armies/red.set", "{army {id 2}}"},
        {"set/multiplayer/games/siege.set", mode_with_preset(R"({common {budgets {vehicle {buttons "cars men"}}}})")},
        {common_roster, R"({units {"mp/scout" {breed}} {"mp/medic" {breed}} {"jeep" {cost 5}}})"},
        {"set/dynamic_campaign/values.set", R"({GameModes "siege"})"},
    };
}

CheckResult check_roster_mod(const Files& mod, Game game = Game::goh, const Files& more_of_game = {}) {
    Files base = roster_game();
    base.insert(more_of_game.begin(), more_of_game.end());
    ReadOptions options;
    options.game = game;
    const std::vector<std::string> paths = {"res:/"};
    return check(test::layered({base, mod}, options), paths);
}

std::vector<Finding> in_cards(const std::string& cards) {
    return check_roster_mod({{common_roster, "{units {\"mp/scout\" {breed} {cost 10}}\n" + cards + "}"}}).findings;
}

std::string in_player_rules(const std::string& rules) {
    return brief(check_roster_mod({{duel_mode, mode_with_preset("{common " + rules + "}")}}).findings);
}

std::string in_research(const std::string& tree) {
    return brief(check_roster_mod({{red_tree, tree}}).findings);
}

}  // namespace

TEST_CASE("a card's keys are reported only for a typo or the wrong letter case", "[rosters]") {
    CHECK(in_cards(R"({"jeep" {cost 5} {studio_note 1} {level 1} {charge {delay 1} {interval 2}}})").empty());
    CHECK(brief(in_cards(R"({"jeep" {Cost 5}})")) == "unknown-key@2");
    const auto findings = in_cards(R"({"jeep" {cots 5}})");
    REQUIRE(brief(findings) == "unknown-key@2");
    CHECK(findings[0].effect == Effect::silent);
}

TEST_CASE("the keys of Assault Squad 2 cards are reported in Gates of Hell only", "[rosters]") {
    const Files mod = {{common_roster, "{units {\"jeep\" {fore 1}\n{charge 60}}}"}};
    CHECK(brief(check_roster_mod(mod, Game::goh).findings) == "unread-key@1 stray-value@2");
    CHECK(check_roster_mod(mod, Game::as2).findings.empty());
}

TEST_CASE("an unknown vehicle is fatal only with a crew", "[rosters]") {
    const auto findings = in_cards("{\"a\" {content \"tank ( mp/scout:2 )\"}}\n{\"b\" {content \"crate:2\"}}");
    REQUIRE(brief(findings) == "unknown-entity@2 unknown-entity@3");
    CHECK(findings[0].effect == Effect::fatal);
    CHECK(findings[1].effect == Effect::logged);
}

TEST_CASE("a card that can be bought and has no content stands for its own name", "[rosters]") {
    const std::string offer = R"( {tags "red"} {button "cars"})";
    CHECK(in_cards("{\"jeep(red)\"" + offer + "}").empty());
    CHECK(brief(in_cards("{\"buggy\"" + offer + "}")) == "unknown-entity@2");
    CHECK(in_cards(R"({"buggy" {score 3}})").empty());
    CHECK(brief(in_cards("{\"buggy\" {contnet \"jeep\"}" + offer + "}")) == "unknown-key@2");
    CHECK(check_roster_mod({{common_roster, "{units {\"buggy\"" + offer + "} (include \"more.set\")}"},
                            {"set/multiplayer/units/more.set", R"({"buggy" {content "jeep"}})"}})
              .findings.empty());
}

TEST_CASE("each member of a squad needs a price in the same roster", "[rosters]") {
    const auto findings = in_cards("{\"a\" {content \"mp/medic:1\"}}\n{\"b\" {content \"mp/medic:2\"} {cost 9}}");
    REQUIRE(brief(findings) == "unpriced-breed@2 unpriced-breed@3");
    CHECK(findings[0].severity == Severity::warning);
    CHECK(findings[1].severity == Severity::note);
    CHECK(in_cards(R"({"a" {content "mp/scout:1 mp/medic:0"}})").empty());
    CHECK(brief(in_cards(R"({"a" {content "mp/ghost:1"}})")) == "unknown-breed@2");
}

TEST_CASE("an applied roster adds to the mode's own in one game, and replaces it in the other", "[rosters]") {
    const Files mod = {
        {duel_mode, mode_with_preset(R"({apply "light"})")},
        {"set/multiplayer/units/light.set", R"({units {"mp/scout" {breed}} {"aid" {content "mp/medic:1"}}})"}};
    CHECK(check_roster_mod(mod, Game::as2).findings.empty());
    CHECK(brief(check_roster_mod(mod, Game::goh).findings) == "unpriced-breed@1");
    CHECK(brief(check_roster_mod({{duel_mode, mode_with_preset(R"({apply "heavy"})")}}).findings) == "unknown-name@1");
}

TEST_CASE("a roster that cannot be read in full is not judged as a whole, and the report says so", "[rosters]") {
    const CheckResult result = check_roster_mod(
        {{common_roster, R"({units {"mp/scout" {breed}} (include "lost.set") {"aid" {content "mp/medic:1"}}})"}});
    CHECK(brief(result.findings) == "missing-include@1");
    CHECK(std::ranges::count(result.skipped, "prices, buttons and armies of cards", &Skipped::check) == 1);
}

TEST_CASE("a roster is loaded for its mode, for a mode of its class, or not at all", "[rosters]") {
    const std::string tank = R"x({units {"a" {content "tank ( mp/scout:1 )"}}})x";
    CHECK(brief(check_roster_mod({{"set/multiplayer/units/siege.set", tank}}).findings) == "unknown-entity@1");
    CHECK(brief(check_roster_mod({{duel_mode, "{game {class brawl}}"}, {"set/multiplayer/units/brawl.set", tank}})
                    .findings) == "unknown-entity@1");

    const auto spare = check_roster_mod({{"set/multiplayer/units/spare.set", tank}}).findings;
    REQUIRE(brief(spare) == "unloaded-file@1 unknown-entity@1");
    CHECK(spare[1].effect == Effect::silent);

    const Files stock = {{"set/multiplayer/units/spare.set", "{units}"}};
    CHECK(check_roster_mod(stock, Game::goh, stock).findings.empty());
}

TEST_CASE("a roster of the game that a mod breaks is no crash once no mode loads it", "[rosters]") {
    const std::string macros = "set/multiplayer/units/macros.set";
    const Files game = {{duel_mode, mode_with_preset(R"({apply "early"})")},
                        {"set/multiplayer/units/early.set", R"({units (include "macros.set") ("old")})"},
                        {macros, R"((define "old" {"jeep"}))"}};
    Files mod = {{macros, "; rewritten"}};
    CHECK(has_errors(check_roster_mod(mod, Game::goh, game).findings));
    mod[duel_mode] = "{game}";
    CHECK_FALSE(has_errors(check_roster_mod(mod, Game::goh, game).findings));
}

TEST_CASE("two cards of one name are reported only within one file", "[rosters]") {
    CHECK(brief(in_cards("{\"jeep\" {cost 1}}\n{\"Jeep\" {cost 2}}")) == "duplicate-card@3");
    const std::string squad = "(define \"s\" {\"%name(%side)\" {cost 1}})\n(\"s\" name(a) side(red))\n";
    CHECK(brief(in_cards(squad + "(\"s\" name(a) side(red))")) == "duplicate-card@4");
    CHECK(in_cards(squad + "(\"s\" name(a) side(blue))").empty());
    CHECK(in_cards(R"((mod "a" {"jeep" {cost 1}}) (mod "b" {"jeep" {cost 2}}))").empty());
    CHECK(check_roster_mod({{common_roster, R"({units {"jeep" {cost 1}} (include "more.set")})"},
                            {"set/multiplayer/units/more.set", R"({"jeep" {cost 2}})"}})
              .findings.empty());
}

TEST_CASE("a card on offer needs an army and a button of some budget", "[rosters]") {
    CHECK(in_cards(R"({"jeep" {tags "all"} {tags "blue"} {button "cars"}})").empty());
    CHECK(brief(in_cards(R"({"jeep" {tags "blue"} {button "boats"}})")) == "unknown-button@2");
    const auto findings = in_cards(R"({"jeep" {tags "all bleu"} {button "cars"}})");
    REQUIRE(brief(findings) == "card-without-army@2");
    CHECK(findings[0].help == "did you mean `blue` for `bleu`?");
}

TEST_CASE("a doctrine's name that starts with a digit is reported once, wherever it is written", "[rosters]") {
    const std::string macro = "(define \"d\" {doctrine %d})\n";
    CHECK(brief(in_cards(macro + "{\"jeep\" (\"d\" d(1960s))}")) == "split-name@3");
    CHECK(brief(in_cards("{\"jeep\" {doctrine 1960s}}")) == "split-name@2");
    CHECK(in_cards(macro + "{\"jeep\" (\"d\" d(era1960))}").empty());
}

TEST_CASE("army ids are unique unless hidden, and have a limit in Gates of Hell", "[rosters]") {
    const auto with_id = [](const std::string& id, Game game) {
        const std::string army = "{army {id " + id + "}}";
        return brief(check_roster_mod({{"set/multiplayer/armies/green.set", army}}, game,
                                      {{"set/multiplayer/armies/grey.set", "{army {id -1}}"}})
                         .findings);
    };
    CHECK(with_id("2", Game::as2) == "duplicate-army-id@1");
    CHECK(with_id("-1", Game::as2).empty());
    CHECK(with_id("100", Game::as2).empty());
    CHECK(with_id("99", Game::goh).empty());
    CHECK(with_id("100", Game::goh) == "army-id-too-high@1");
}

TEST_CASE("the strings of a preset have the form that the game reads", "[rosters]") {
    CHECK(in_player_rules(R"({unitLimits ";a=1;b=2"} {unitset {value "all^a|b"}})").empty());
    CHECK(in_player_rules(R"({unitLimits "a=1,b=2"})") == "malformed-preset@1");
    CHECK(in_player_rules(R"({unitset {value "^a"}})") == "malformed-preset@1");
    CHECK(in_player_rules("{budgets {hero}}") == "missing-key@1");

    const auto paying_back = [](const std::string& cp, const std::string& restore) {
        return in_player_rules("{budgets {vehicle {resource {payback {cp \"" + cp + "\"}\n{restore \"" + restore +
                               "\"}}}}}");
    };
    CHECK(paying_back("0\t\t50 \t90\t", "1\t0.5\t0").empty());
    CHECK(paying_back("0 50\t90", "1\t0.5\t0") == "malformed-preset@1");
    CHECK(paying_back("0\t50\t90", "1\t0.5") == "malformed-preset@2");
}

TEST_CASE("the nodes of a research tree connect, once each and without cycles", "[rosters]") {
    CHECK(in_research("{IconGap 3} {tech \"a\" requires \"\" costs 1 position 0 0}\n"
                      "{\"jeep\" requires \"a b\" costs 1 position 0 1} {Positions {\"b\" 1 1}}")
              .empty());
    CHECK(in_research(R"({"jeep" requires "radio" costs 1})") == "unknown-research@1");
    CHECK(in_research(R"({"tank" requires "" costs 1})") == "unknown-research@1");
    CHECK(in_research("{tech \"a\"}\n{tech \"a\"}") == "duplicate-name@2");
    CHECK(in_research(R"({tech "a" requires "a"})") == "research-cycle@1");
    CHECK(in_research("{tech \"a\" requires \"b\"}\n{tech \"b\" requires \"c\"}\n{tech \"c\" requires \"a\"}") ==
          "research-cycle@3");
    CHECK(in_research(R"({tech "a" requires "b c"} {tech "b" requires "c"} {tech "c"})").empty());
    CHECK(in_research("{tech \"a\" position 1 2} {tech \"b\"}\n{Positions {\"b\" 1.0 2}}") == "research-overlap@2");
}

TEST_CASE("research is judged against the conquest's own roster and the armies", "[rosters]") {
    CHECK(brief(check_roster_mod({{red_tree, R"({"jeep" costs 1})"}, {"set/multiplayer/units/siege.set", "{units}"}})
                    .findings) == "unknown-research@1");
    CHECK(brief(check_roster_mod({{"set/dynamic_campaign/unit_research_green.set", R"({"tank" costs 1})"}}).findings) ==
          "unknown-army@1");
}

TEST_CASE("conquest settings are checked at any depth", "[rosters]") {
    const auto findings = check_roster_mod({{"set/dynamic_campaign/resources_low.set",
                                             "{Low {Vehicles {BrokenComponent {body 4}}}\n"
                                             "{MP {MapRewards {factory 1} {Harbour 2}}}\n"
                                             "{AvailableMatchups \"red blue\" \"red green\"}}"}})
                              .findings;
    REQUIRE(brief(findings) == "missing-key@1 unknown-key@2 unknown-army@3");
    CHECK(findings[0].effect == Effect::fatal);
    CHECK(findings[1].effect == Effect::fatal);
}

TEST_CASE("pictures are sought only where the game has such pictures", "[rosters]") {
    const std::string icons = "interface/scene/unit_icon/";
    const Files mod = {{common_roster, "{units {\"jeep(red)\" {tags \"red\"}\n{button \"cars\"}}}"}};
    const auto with = [&](const Files& pictures) { return brief(check_roster_mod(mod, Game::as2, pictures).findings); };
    CHECK(with({}).empty());
    CHECK(with({{icons + "jeep_00.tga", ""}}) == "missing-picture@1 missing-picture@2");
    CHECK(with({{icons + "jeep(red)_00.tga", ""}, {icons + "cars(red)_00.dds", ""}}).empty());
    CHECK(with({{icons + "jeep(red).ebm", ""}, {icons + "cars.tga", ""}}).empty());

    const auto flying = [](const std::string& flag) {
        return brief(check_roster_mod({{"set/multiplayer/armies/red.set", "{army {icon \"" + flag + "\"}}"}}, Game::as2,
                                      {{"interface/pages/multi/flag_red.tga", ""}})
                         .findings);
    };
    CHECK(flying("/interface/pages/multi/flag_red").empty());
    CHECK(flying("/interface/pages/multi/flag_rde") == "missing-picture@1");
}

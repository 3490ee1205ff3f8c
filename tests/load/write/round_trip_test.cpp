#include <cmath>

#include "extkit/document/format.hpp"
#include "extkit/document/writer.hpp"
#include "extkit/load/locomotion.hpp"
#include "extkit/load/machine.hpp"
#include "extkit/load/playbook.hpp"
#include "extkit/report/findings.hpp"
#include "load/write/models.hpp"
#include "support/catch.hpp"

namespace extkit::test {
namespace {

/// `load(document)` gives the model again.
template <typename Model, typename Load>
void require_round_trip(const Model& model, const Loaded<std::string>& written, Load load) {
    std::string errors;
    for (const Finding& finding : written.findings)
        errors += finding.severity == Severity::error ? to_text(finding) : "";
    INFO(written.value);
    REQUIRE(errors.empty());
    REQUIRE(listing(load(read_text(written.value))) == listing(model));
    REQUIRE(format_text(written.value).bytes == written.value);
}

machine::Machine first_machine(const Document& document) {
    return load_machines(document).value.at(0);
}

multitask::Playbook playbook_in(const Document& document) {
    return load_playbook(document).value;
}

std::string failure_of(const Loaded<std::string>& written) {
    return written.ok() ? "" : written.findings.front().message;
}

}  // namespace

TEST_CASE("a random chassis or vitality that is written loads equal", "[write]") {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        INFO("seed " << seed);
        Dice dice(seed);
        const FootChassis foot = random_foot_chassis(dice);
        require_round_trip(foot, write_chassis(foot),
                           [](const Document& text) { return load_foot_unit(text).value.chassis; });

        const Game game = dice.flip() ? Game::as2 : Game::goh;
        const std::vector<VehicleChassis> vehicle = random_vehicle(dice);
        require_round_trip(vehicle, write_chassis(vehicle, game),
                           [&](const Document& text) { return load_vehicle_chassis(text, game).value; });

        const Vitality vitality = random_vitality(dice);
        Loaded<std::string> unit = write_vitality(vitality);
        unit.value += "{Chassis \"foot\"}\n";
        require_round_trip(vitality, unit, [](const Document& text) { return load_foot_unit(text).value.vitality; });
    }
}

TEST_CASE("a random machine or playbook that is written loads equal", "[write]") {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        INFO("seed " << seed);
        Dice dice(seed);
        const machine::Machine model = random_machine(dice);
        require_round_trip(model, write_machine(model), first_machine);
        const multitask::Playbook playbook = random_playbook(dice);
        require_round_trip(playbook, write_playbook(playbook), playbook_in);
    }
}

TEST_CASE("the samples load equal after they are written", "[write]") {
    for (const char* name : {"game_flow", "guard", "sentry"}) {
        const machine::Machine model = first_machine(read_file(std::string("samples/machines/") + name + ".ext"));
        require_round_trip(model, write_machine(model), first_machine);
    }
    for (const char* name : {"dinner", "evening", "night_watch", "fire_drill"}) {
        const multitask::Playbook playbook =
            playbook_in(read_file(std::string("samples/interactions/") + name + ".ext"));
        REQUIRE_FALSE(playbook.interactions.empty());
        require_round_trip(playbook, write_playbook(playbook), playbook_in);
    }
}

TEST_CASE("any string stays one string, as a value and in a comment", "[write]") {
    Dice dice(1);
    Writer writer;
    const std::vector<std::string> texts = dice.list(300, 300, [&] { return dice.text(); });
    for (const std::string& text : texts) writer.comment(text).block("say", {text, Literal::word(text)});
    const Document document = read_text(writer.text().value);
    REQUIRE(document.ok());
    REQUIRE(document.root().items().size() == texts.size());
    auto text = texts.begin();
    for (const Node block : document.root().blocks()) {
        REQUIRE(block.values().size() == 2);
        REQUIRE(block.value(0).kind() == Node::Kind::string);
        REQUIRE(block.value(0).text() == *text);
        REQUIRE(block.value(1).text() == *text++);
    }
}

TEST_CASE("a writer says what it cannot write, and where", "[write]") {
    CHECK(failure_of(Writer().open("a").block("b", {HUGE_VAL}).close().text()) ==
          "the number inf is not finite, in `a/b`");
    CHECK(failure_of(Writer().open("a").text()) == "a block is opened and never closed, in `a`");
    CHECK(failure_of(Writer().close().text()) == "`close` is called with no block open");
    CHECK(failure_of(Writer().paste("{a {b}").text()) == "this `{` of the new text is never closed");
    CHECK(failure_of(Writer().block("a", {"c:\\new"}).text()).find("backslash") != std::string::npos);
    CHECK(failure_of(Writer().block("a", {"\xE6"}).text()).find("not UTF-8") != std::string::npos);
    CHECK(Writer().block("a", {HUGE_VAL}).text().value.empty());

    Writer deep;
    for (int i = 0; i < 1001; ++i) deep.open("a");
    CHECK(failure_of(deep.text()).starts_with("blocks are nested more than 1000 deep"));
}

TEST_CASE("a model that the language cannot say is refused rather than changed", "[write]") {
    using Kind = machine::Term::Kind;
    const auto guarded = [](const machine::Expression& guard) {
        return write_machine(
            {.name = "m", .states = {{.name = "a", .transitions = {{.events = {{"go"}}, .guard = guard}}}}});
    };
    CHECK(guarded({.terms = {{Kind::constant, true}}, .text = "false"}).value.find("{If \"true\"}") !=
          std::string::npos);
    CHECK(failure_of(guarded({.terms = {{Kind::variable, std::string("a or b")}}})).find("would not read back") !=
          std::string::npos);
    CHECK(failure_of(guarded({.terms = {{Kind::add}}})).find("do not make one expression") != std::string::npos);
    CHECK(failure_of(write_machine({.name = "m", .states = {{.name = "a", .parent = 1}, {.name = "b"}}}))
              .find("does not follow its parent") != std::string::npos);
    CHECK(failure_of(write_playbook({.interactions = {{.name = "a", .begin = {{.name = "s", .weight = 2}}}}})) ==
          "`Weight` has a meaning only in a `Loop`");
    CHECK_FALSE(write_chassis({.rows = {{Method::swim, Gait::walk, 1, 1, 1}}}).ok());
}

}  // namespace extkit::test

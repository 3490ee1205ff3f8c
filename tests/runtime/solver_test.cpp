#include <cmath>
#include <numeric>

#include "extkit/runtime/multitask_solver.hpp"
#include "runtime/allocations.hpp"
#include "runtime/multitask_oracle.hpp"
#include "support/catch.hpp"

using namespace extkit::multitask;
using extkit::test::KnownState;
using extkit::test::some_state_fits;

namespace {

using Names = std::vector<std::string>;

/// One interaction for each list of parts, named a, b, c and so on.
Playbook playbook_of(const std::vector<std::vector<Part>>& interactions, std::vector<Scene> scenes = {}) {
    Playbook playbook{.scenes = std::move(scenes)};
    for (const std::vector<Part>& parts : interactions) {
        const std::size_t number = playbook.interactions.size();
        playbook.interactions.push_back(
            {number < 26 ? std::string(1, static_cast<char>('a' + number)) : std::to_string(number), parts});
    }
    return playbook;
}

std::vector<InteractionId> all_of(const Playbook& playbook) {
    std::vector<InteractionId> ids(playbook.interactions.size());
    std::iota(ids.begin(), ids.end(), 0);
    return ids;
}

Answer explain_all(const Playbook& playbook, const SolverOptions& options = {}) {
    return Solver(Definition(playbook), options).explain(all_of(playbook));
}

bool fits(const std::vector<Part>& parts, Scene scene) {
    const Verdict verdict = explain_all(playbook_of({parts}, {std::move(scene)})).verdict;
    REQUIRE(verdict != Verdict::undecided);
    return verdict == Verdict::compatible;
}

void check_conflict(const Definition& definition, Solver& solver, const Conflict& conflict) {
    std::vector<InteractionId> ids;
    ids.reserve(conflict.interactions.size());
    for (const std::string& name : conflict.interactions) ids.push_back(definition.find(name).value_or(0));
    CHECK(solver.fits(ids) == Verdict::incompatible);
    CHECK_FALSE(conflict.parts.empty());
    CHECK_FALSE(conflict.clashes.empty());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        std::vector<InteractionId> fewer = ids;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
        CHECK(solver.fits(fewer) == Verdict::compatible);
    }
}

}  // namespace

TEST_CASE("the solver agrees with a plain search of all states") {
    extkit::test::RandomPlaybooks random(1);
    std::size_t compatible = 0;
    constexpr std::size_t cases = 400;
    for (std::size_t number = 0; number < cases; ++number) {
        CAPTURE(number);
        const Definition definition(random.playbook(2 + number % 3, 1));
        const Playbook& playbook = definition.playbook();
        const Actor& actor = playbook.scenes[0].actors[0];
        Solver solver(definition);
        const Answer answer = solver.explain(all_of(playbook));
        REQUIRE(answer.verdict != Verdict::undecided);
        if (const auto& witness = answer.witness) {
            ++compatible;
            const KnownState state{witness->channels, std::pair(witness->left, witness->right), witness->position,
                                   witness->heading};
            REQUIRE(some_state_fits(playbook, actor, all_of(playbook), state, 1e-3));
        } else {
            REQUIRE_FALSE(some_state_fits(playbook, actor, all_of(playbook), {}, -1e-3));
            REQUIRE_FALSE(answer.conflicts.empty());
            for (const Conflict& conflict : answer.conflicts) check_conflict(definition, solver, conflict);
        }
    }
    CHECK(compatible > cases / 4);
    CHECK(compatible < cases * 3 / 4);
}

TEST_CASE("three can clash though each two fit") {
    const auto [parts, about] = GENERATE(
        std::pair(std::vector<Part>{{Hold{"cup"}}, {Hold{"pen"}}, {Hold{"map"}}}, "hands"),
        std::pair(std::vector<Part>{{Circle{"", {0, 0}, 1.1}}, {Circle{"", {2, 0}, 1.1}}, {Circle{"", {1, 1.73}, 1.1}}},
                  "place"),
        std::pair(std::vector<Part>{{Facing{"", 0, 70}}, {Facing{"", 120, 70}}, {Facing{"", 240, 70}}}, "facing"));
    const Answer answer = explain_all(playbook_of({{parts[0]}, {{Channel{"mouth", {"hum"}}}}, {parts[1]}, {parts[2]}}));
    REQUIRE(answer.conflicts.size() == 1);
    CHECK(answer.conflicts[0].interactions == Names{"a", "c", "d"});
    CHECK(answer.conflicts[0].parts == Names{about});
}

TEST_CASE("a conflict names only the parts that clash") {
    const Answer answer =
        explain_all(playbook_of({{{Hold{"cup"}, 1}, {Channel{"mouth", {"sip"}}, 2}, {Circle{"", {}, 1}, 3}},
                                 {{Channel{"mouth", {"sing"}}, 4}, {Free{Hand::left}, 5}}}));
    REQUIRE(answer.conflicts.size() == 1);
    CHECK(answer.conflicts[0].parts == Names{"mouth"});
    REQUIRE(answer.conflicts[0].clashes.size() == 2);
    CHECK(answer.conflicts[0].clashes[0].origin == 2);
    CHECK(answer.conflicts[0].clashes[1].origin == 4);
}

TEST_CASE("thin and degenerate places are decided exactly") {
    const Scene open{.objects = {{"west", {0, 0}}, {"east", {4, 0}}}};
    CHECK(fits({{Circle{"west", {}, 2}}, {Circle{"east", {}, 2}}}, open));
    CHECK_FALSE(fits({{Circle{"west", {}, 1.999}}, {Circle{"east", {}, 2}}}, open));
    CHECK(fits({{Circle{"", {3, 3}, 0}}}, open));
    CHECK(fits({{Cone{"west", 3, 3, 0}}, {Circle{"east", {}, 1}}}, open));
    CHECK_FALSE(fits({{Cone{"west", 0, 9, 0}}, {Circle{"", {-2, 0}, 1}}}, open));
    // Both are faced only from the line through them, or from far away.
    CHECK(fits({{Facing{"west", 0, 0}}, {Facing{"east", 0, 0}}}, open));
    CHECK_FALSE(fits({{Facing{"west", 0, 10}}, {Facing{"east", 0, 10}}, {Circle{"", {2, 3}, 2}}}, open));
    CHECK(fits({{Facing{"west", 0, 10}}, {Facing{"east", 0, 10}}, {Circle{"", {2, 10}, 2}}}, open));
    // Standing right on the object is no way of facing it.
    CHECK_FALSE(fits({{Cone{"west", 0, 5, 90}}, {Facing{"west", 0, 10}}, {Facing{"", 0, 10}}}, open));
}

TEST_CASE("sight does not slip through the joint of two walls, and a wall does not hide what hangs on it") {
    Scene scene{.walls = {{{2, -5}, {2, 0}}, {{2, 0}, {2, 5}}}, .objects = {{"tv", {0, 0}}, {"clock", {2, 1}}}};
    CHECK_FALSE(fits({{Sight{"tv"}}, {Circle{"", {4, 0}, 1}}}, scene));
    CHECK_FALSE(fits({{Sight{"tv"}}, {Polygon{{{2, -1}, {4, -1}, {4, 1}, {2, 1}}}}}, scene));
    CHECK(fits({{Sight{"clock"}}, {Circle{"", {4, 0}, 1}}}, scene));
    scene.walls[1].from.y = 0.01;
    CHECK(fits({{Sight{"tv"}}, {Circle{"", {4, 0}, 1}}}, scene));
}

TEST_CASE("the parts of one interaction agree on an object, and those of two need not") {
    const Scene scene{.objects = {{"left", {0, 0}, 0, {"tv"}}, {"right", {10, 0}, 180, {"tv"}}}};
    const Part near{Circle{"tv", {}, 2}};
    const Part far{Cone{"tv", 7, 12, 90}};
    CHECK_FALSE(fits({near, far}, scene));
    CHECK(explain_all(playbook_of({{near}, {far}}, {scene})).verdict == Verdict::compatible);
}

TEST_CASE("a channel can have more values than a word has bits") {
    Channel many{"station"};
    for (int i = 0; i < 200; ++i) many.values.push_back(std::to_string(i));
    const Answer answer = explain_all(playbook_of({{{many}}, {{Channel{"station", {"150", "off"}}}}}));
    CHECK(answer.witness.value_or(Witness{}).channels.at("station") == "150");
}

TEST_CASE("unrelated alternatives do not multiply") {
    std::vector<std::vector<Part>> interactions;
    for (int i = 0; i < 60; ++i) {
        const std::string channel = "channel" + std::to_string(i);
        interactions.push_back({{Any{{{Channel{channel, {"on"}}}, {Channel{channel, {"off"}}}}}}});
    }
    interactions.push_back({{Any{{{Hold{"box", Hand::both}}, {Hold{"bag", Hand::both}}}}}});
    interactions.push_back({{Any{{{Free{Hand::left}}, {Free{Hand::right}}}}}});
    const Answer answer = explain_all(playbook_of(interactions), {.search_limit = 5'000});
    REQUIRE(answer.conflicts.size() == 1);
    CHECK(answer.conflicts[0].interactions == Names{"60", "61"});
}

TEST_CASE("a search that cannot finish says so") {
    // A pigeonhole problem, which no pruning of this kind can refute quickly.
    constexpr int holes = 12;
    std::vector<std::vector<Part>> pigeons;
    for (int pigeon = 0; pigeon <= holes; ++pigeon) {
        Any any;
        for (int hole = 0; hole < holes; ++hole)
            any.parts.push_back({Channel{"hole" + std::to_string(hole), {std::to_string(pigeon)}}});
        pigeons.push_back({{any}});
    }
    CHECK(explain_all(playbook_of(pigeons), {.search_limit = 10'000}).verdict == Verdict::undecided);
}

TEST_CASE("the quick answer allocates nothing") {
    const Playbook playbook = playbook_of(
        {{{Hold{"cup"}}, {Channel{"posture", {"sit", "stand"}}}, {Channel{"gaze", {"tv", "book"}}}},
         {{Any{{{Hold{"pen", Hand::both}}, {Free{Hand::left}}}}}, {Circle{"", {5, 5}, 2}}, {Circle{"", {8, 5}, 2}}}});
    Solver solver{Definition(playbook)};
    const std::vector<InteractionId> ids = all_of(playbook);
    const std::size_t before = allocations_so_far();
    const Verdict verdict = solver.fits(ids);
    CHECK(allocations_so_far() == before);
    CHECK(verdict == Verdict::compatible);
}

TEST_CASE("a solver refuses what it cannot answer") {
    const InteractionId first = 0;
    Solver broken{Definition(playbook_of({{{Circle{"", {}, std::nan("")}}}}))};
    CHECK(broken.error() == "the radius of a circle can be at most 1,000 km");
    CHECK(broken.fits({&first, 1}) == Verdict::undecided);
    CHECK(Solver(Definition({}), {.scene = "attic"}).error() == "there is no scene `attic`");
    CHECK(Solver(Definition({})).fits({&first, 1}) == Verdict::undecided);
}

TEST_CASE("constraints that double at each level are refused, not expanded") {
    Playbook playbook{.constraints = {{"0", {{Free{}}}}}};
    for (int i = 1; i < 50; ++i) {
        const Part below{Use{std::to_string(i - 1)}};
        playbook.constraints.push_back({std::to_string(i), {below, below}});
    }
    const std::vector<extkit::multitask::Problem> problems = validate(playbook);
    REQUIRE(problems.size() == 1);
    CHECK(problems[0].kind == extkit::multitask::Problem::Kind::too_large);
}

#include "extkit/load/stance.hpp"

#include <random>

#include "extkit/document/workspace.hpp"
#include "extkit/load/snapshot.hpp"
#include "extkit/runtime/stance.hpp"
#include "support/catch.hpp"

using namespace extkit;
using namespace extkit::stance;

namespace {

Graph graph_of(const Document& document) {
    auto loaded = load_stances(document);
    REQUIRE(loaded.findings.empty());
    return Graph(loaded.value.value_or(Fsm()));
}

const Graph& scout() {
    static const Graph graph = graph_of(read_file("samples/machines/scout_fsm.ext"));
    return graph;
}

Errand errand(const Graph& graph, std::string_view from, std::string_view request, std::string_view subset = {}) {
    return {graph.state(from).value_or(999), graph.request(request).value_or(999), graph.subset(subset)};
}

std::string names(const Graph& graph, std::span<const StateId> states) {
    std::string text;
    for (const StateId state : states) text.append(text.empty() ? "" : " ").append(graph.name(state));
    return text;
}

std::string route(const Graph& graph, std::string_view from, std::string_view request, std::string_view subset = {}) {
    const auto found = graph.route(errand(graph, from, request, subset));
    return found ? names(graph, found->states) + "|" + names(graph, found->then) : "none";
}

/// An armed scout.
struct Unit {
    Arbiter arbiter{scout()};

    Unit() { arbiter.set_subset(scout().subset("armed")); }
    void raise(std::string_view request) { REQUIRE(arbiter.raise(scout().request(request).value_or(999))); }

    /// The state after each update.
    std::string update(int count, bool ended = true) {
        std::vector<StateId> states;
        for (; count > 0; --count) {
            arbiter.update(ended);
            states.push_back(arbiter.state());
        }
        return names(scout(), states);
    }
};

}  // namespace

TEST_CASE("a route is the shortest, and then follows transits") {
    CHECK(route(scout(), "walk", "down") == "stand kneel lying_down|lie");
    CHECK(route(scout(), "STAND", "Up") == "|");
    CHECK(route(scout(), "stand", "thrown") == "tumble|lie");
    CHECK(route(scout(), "stand", "fire", "default") == "none");
    CHECK(route(scout(), "stand", "fire", "armed") == "stand_fire|stand");
    CHECK(route(scout(), "stand_fire", "fire", "default") == "|stand");
    CHECK(route(scout(), "nowhere", "fire") == "none");
}

TEST_CASE("the edge that is made last wins a tie, and fromTagged sees only earlier tags") {
    const Graph graph = graph_of(read_text(R"({actor {FSM "animal" {Request "goal"}
        {State "s" {to "a"} {to "b"} {tag "x"} {tag "y"}} {State "a" {tag "goal"} {tag "x"}} {State "b" {tag "goal"} {transit "c"}}
        {State "c" {fromTagged "x" "y"} {transit "b"}} {State "a" {tag "y"}}}})"));
    CHECK(route(graph, "s", "goal") == "b|c");
    CHECK(names(graph, graph.neighbours(0)) == "a b c");
    CHECK(graph.neighbours(1).empty());
}

TEST_CASE("a later block adds to the graph, unless it starts another") {
    const std::string first = R"({FSM "human" {Start "a"} {State "a"}})";
    CHECK(graph_of(read_text(first + R"({FSM "Human" {State "b" {from "a"}}})")).model().states.size() == 2);
    CHECK(graph_of(read_text(first + R"({FSM "animal" {State "b"}})")).model().states.size() == 1);
    CHECK_FALSE(load_stances(read_text(R"({item {inventory {fsm "belt"}}})")).value);
}

TEST_CASE("without a route, the blockage names what is in the way") {
    const auto barred = scout().blockage(errand(scout(), "lie", "fire", "default")).value_or(Blockage());
    CHECK(names(scout(), barred.way) == "kneel stand stand_fire");
    REQUIRE(barred.barriers.size() == 1);
    CHECK(barred.barriers[0].tag == "weapon");
    CHECK(scout().blockage(errand(scout(), "dead", "up")).value_or(Blockage()).kind == Blockage::Kind::no_path);
    CHECK_FALSE(scout().blockage(errand(scout(), "lie", "up")));
}

TEST_CASE("a graph with ids out of range says why, and does nothing") {
    const Graph graph(Fsm{.start = 0, .states = {{.name = "a"}}, .edges = {{0, 5}}});
    CHECK(graph.error() == "an edge joins a state that does not exist");
    Arbiter arbiter(graph);
    arbiter.update(true);
    CHECK_FALSE(arbiter.raise(0));
    CHECK(arbiter.error() == graph.error());
}

TEST_CASE("requests are served by falling priority, as each state ends") {
    Unit unit;
    unit.raise("fire");
    unit.raise("reload");
    CHECK(unit.update(2, false) == "stand stand");
    CHECK(unit.update(5) == "stand_reload stand stand_fire stand stand");
}

TEST_CASE("an interrupt does not wait, unless a greater one is being served") {
    Unit unit;
    unit.raise("reload");
    unit.update(1);
    unit.raise("thrown");
    CHECK(unit.update(1, false) == "tumble");
    unit.raise("dead");
    CHECK(unit.update(1, false) == "slump");
    unit.raise("thrown");
    CHECK(unit.update(2) == "dead dead");
}

TEST_CASE("a timed request is held while it is renewed, and then raises its exit") {
    Unit unit;
    for (int update = 0; update < 10; ++update) {
        unit.raise("move");
        unit.raise("fire");
        CHECK(unit.update(1) == "walk");
    }
    CHECK(unit.update(4) == "walk walk stand stand_fire");
    CHECK(unit.arbiter.held().empty());
}

TEST_CASE("a higher priority may leave a held request") {
    Unit unit;
    unit.raise("move");
    unit.update(1);
    unit.raise("down");
    CHECK(unit.update(4) == "stand kneel lying_down lie");
}

TEST_CASE("a switch maps the state that is under way") {
    CHECK(scout().pairs("gait").size() == 2);
    Unit unit;
    unit.raise("reload");
    unit.update(1);
    unit.raise("move");
    CHECK(unit.update(4, false) == "walk_reload walk_reload walk_reload stand_reload");
}

TEST_CASE("a stance snapshot at any point goes on as the run does") {
    std::mt19937 chance(1);
    for (int round = 0; round < 20; ++round) {
        Unit whole;
        Unit broken;
        for (int step = 0; step < 30; ++step) {
            stance::Snapshot snapshot;
            REQUIRE(from_json(to_json(broken.arbiter.save()), snapshot).empty());
            broken.arbiter = Arbiter(scout());
            REQUIRE(broken.arbiter.restore(snapshot).ok());
            const auto request = static_cast<RequestId>(1 + chance() % 14);
            const bool ended = chance() % 3 != 0;
            whole.arbiter.raise(request);
            broken.arbiter.raise(request);
            REQUIRE(whole.update(1, ended) == broken.update(1, ended));
        }
    }
    CHECK(Unit().arbiter.restore({.type = "human", .state = "swim"}).error == "the state `swim` no longer exists");
}

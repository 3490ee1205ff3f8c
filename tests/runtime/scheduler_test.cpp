#include <algorithm>
#include <cmath>
#include <set>

#include "extkit/runtime/multitask_scheduler.hpp"
#include "runtime/multitask_oracle.hpp"
#include "support/catch.hpp"

using namespace extkit::multitask;

namespace {

constexpr double run_time = 60;

Playbook random_scenario(extkit::test::RandomPlaybooks& random) {
    Playbook playbook = random.playbook(6, 3);
    playbook.postures = {{"stand", "sit", 0.5}, {"sit", "stand", 0.5}, {"sit", "lie", 1}, {"lie", "sit", 1}};
    for (Interaction& interaction : playbook.interactions) {
        const auto step = [&](const char* name) { return Step{name, 0.25 * (1 + random.below(8))}; };
        if (random.below(2) == 0) interaction.begin = {step("begin")};
        interaction.end = {step("end"), step("last")};
        const std::uint32_t body = random.below(4);
        if (body < 2) interaction.repeat = {step("repeat")};
        if (body == 2) interaction.loop = {step("loop"), {.name = "rare", .duration = 1, .cooldown = 4}};
        if (random.below(4) == 0) interaction.end[0].sets = {{"tv", "power", "on"}};
        if (random.below(6) == 0) interaction.requirements = {{"screen", "power", "on"}};
        interaction.times = 1 + random.below(3);
        interaction.priority = random.below(3);
        interaction.must_run = random.below(8) == 0;
    }
    Scenario& scenario = playbook.scenarios.emplace_back(Scenario{.name = "play"});
    for (int i = 0; i < 30; ++i) {
        scenario.orders.push_back({static_cast<double>(random.below(45)), "actor" + std::to_string(random.below(3)),
                                   "do" + std::to_string(random.below(6)), random.below(4) == 0});
    }
    return playbook;
}

std::string summary(const Event& event) {
    std::string text = std::to_string(event.time) + " " + std::string(event.actor) + " " +
                       std::string(to_string(event.kind)) + " " + std::string(event.interaction) + " " +
                       std::string(event.step);
    for (const Reason& reason : event.because) text += reason.message;
    return text;
}

bool crosses_wall(const Scene& scene, const std::vector<Point>& path) {
    const auto turn = [](Point a, Point b, Point c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); };
    for (std::size_t i = 1; i < path.size(); ++i) {
        for (const Wall& wall : scene.walls) {
            if (turn(wall.from, wall.to, path[i - 1]) * turn(wall.from, wall.to, path[i]) < 0 &&
                turn(path[i - 1], path[i], wall.from) * turn(path[i - 1], path[i], wall.to) < 0) {
                return true;
            }
        }
    }
    return false;
}

void check_trace(const Scene& scene, const std::vector<Event>& events) {
    std::map<std::string_view, double> busy_until;
    std::map<std::string_view, std::string_view> posture;
    std::map<std::pair<std::string_view, std::string_view>, std::map<std::string_view, int>> counts;
    for (const Event& event : events) {
        INFO(summary(event));
        auto& count = counts[{event.actor, event.interaction}];
        ++count[event.kind == EventKind::step  ? event.step
                : event.kind == EventKind::end ? "ended"
                                               : to_string(event.kind)];
        REQUIRE(count["ended"] <= count["last"]);
        REQUIRE(count["last"] <= count["end"]);
        REQUIRE(count["end"] <= count["start"]);
        if (event.kind == EventKind::wait || event.kind == EventKind::fail) REQUIRE_FALSE(event.because.empty());
        if (event.kind == EventKind::posture) posture[event.actor] = event.posture;
        if (event.kind == EventKind::walk) {
            REQUIRE(posture.emplace(event.actor, "stand").first->second == "stand");
            REQUIRE_FALSE(crosses_wall(scene, event.path));
        }
        if (event.kind == EventKind::stop) busy_until[event.actor] = event.time;
        if (event.duration == 0) continue;
        REQUIRE(event.time >= busy_until[event.actor] - 1e-6);
        busy_until[event.actor] = event.time + event.duration;
    }
}

void check_constraints_hold(const Definition& definition, const Actor& actor, const ActorState& state) {
    std::vector<InteractionId> ids;
    ids.reserve(state.active.size());
    for (const std::string_view name : state.active) ids.push_back(definition.find(name).value_or(0));
    // The oracle writes out every combination of alternatives.
    if (ids.size() > 4) ids.resize(4);
    const extkit::test::KnownState known{{{"posture", std::string(state.posture)}}, {}, state.position, state.heading};
    REQUIRE(extkit::test::some_state_fits(definition.playbook(), actor, ids, known, 1e-3));
}

void check_no_slot_is_shared(const Scheduler& scheduler, const std::set<std::string_view>& stepping) {
    std::map<std::string_view, std::size_t> holders;
    std::set<std::pair<double, double>> seats;
    for (const Actor& actor : scheduler.scene()->actors) {
        const ActorState state = scheduler.actor(actor.name).value_or(ActorState{});
        if (state.slot_object.empty()) continue;
        REQUIRE(++holders[state.slot_object] <= (state.slot_object == "couch" ? 2U : 1U));
        if (stepping.contains(actor.name)) REQUIRE(seats.emplace(state.position.x, state.position.y).second);
    }
}

/// A television, and a viewer who stands near it and can nap.
Playbook viewer() {
    return {.interactions = {{.name = "watch",
                              .parts = {{Circle{"tv", {}, 2}}},
                              .loop = {{"look", 1}},
                              .end = {{"yawn", 1}},
                              .must_run = true},
                             {.name = "stay", .parts = {{Circle{"", {}, 5}}}, .priority = 1, .must_run = true},
                             {.name = "listen", .requirements = {{"tv", "power", "on"}}}},
            .scenes = {{.objects = {{"tv"}}, .actors = {{.name = "ann", .position = {1, 0}, .speed = 1}}}}};
}

std::vector<std::string> kinds_of(std::span<const Event> events) {
    std::vector<std::string> kinds;
    for (const Event& event : events)
        kinds.emplace_back(event.kind == EventKind::step ? event.step : to_string(event.kind));
    return kinds;
}

}  // namespace

TEST_CASE("the scheduler keeps its invariants on random scenarios") {
    extkit::test::RandomPlaybooks random(2);
    std::map<EventKind, std::size_t> seen;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        const Definition definition(random_scenario(random));
        const SchedulerOptions options{.scenario = "play", .seed = seed};
        Scheduler at_once(definition, options);
        REQUIRE(at_once.error().empty());
        const std::span<const Event> all = at_once.advance(run_time);
        const Scene& scene = *at_once.scene();
        check_trace(scene, {all.begin(), all.end()});
        for (const Stall& stall : at_once.stalls()) REQUIRE(stall.kind == Stall::Kind::deadlock);

        // Steps last at least a quarter of a second, so after a shorter advance each one that began is still running.
        Scheduler bit_by_bit(definition, options);
        std::size_t next = 0;
        for (int tick = 0; tick < run_time * 10; ++tick) {
            std::set<std::string_view> stepping;
            for (const Event& event : bit_by_bit.advance(0.1)) {
                REQUIRE(next < all.size());
                REQUIRE(summary(event) == summary(all[next++]));
                ++seen[event.kind];
                if (event.kind == EventKind::step) stepping.insert(event.actor);
            }
            if (!stepping.empty()) check_no_slot_is_shared(bit_by_bit, stepping);
            for (const Actor& actor : scene.actors) {
                if (stepping.contains(actor.name))
                    check_constraints_hold(definition, actor, bit_by_bit.actor(actor.name).value_or(ActorState{}));
            }
        }
        REQUIRE(next == all.size());
    }
    for (const EventKind kind : {EventKind::end, EventKind::wait, EventKind::fail, EventKind::walk, EventKind::posture})
        CHECK(seen[kind] > 20);
}

TEST_CASE("an actor follows an object that moves, and gives up what can no longer hold") {
    Scheduler scheduler{Definition(viewer())};
    CHECK(scheduler.queue("ann", "stay"));
    CHECK(scheduler.queue("ann", "watch"));
    scheduler.advance(0.5);

    CHECK(scheduler.move("tv", {6, 0}, 0));
    CHECK(kinds_of(scheduler.advance(2)) == std::vector<std::string>{"walk"});
    CHECK(scheduler.actor("ann").value_or(ActorState{}).position.x == Approx(2.5));
    CHECK(kinds_of(scheduler.advance(2)) == std::vector<std::string>{"look"});

    CHECK(scheduler.move("tv", {20, 0}, 0));
    const std::span<const Event> events = scheduler.advance(5);
    REQUIRE(kinds_of(events) == std::vector<std::string>{"yawn", "end"});
    CHECK(events[1].because.at(0).cause == Cause::moved);
    CHECK(scheduler.actor("ann").value_or(ActorState{}).active == std::vector<std::string_view>{"stay"});
}

TEST_CASE("the host can set and read properties") {
    Scheduler scheduler{Definition(viewer())};
    scheduler.queue("ann", "listen");
    CHECK(kinds_of(scheduler.advance(0)) == std::vector<std::string>{"fail"});
    CHECK(scheduler.set_property("tv", "power", "on"));
    scheduler.queue("ann", "listen");
    CHECK(kinds_of(scheduler.advance(0)) == std::vector<std::string>{"start"});
    CHECK(scheduler.property("tv", "power") == "on");
    CHECK_FALSE(scheduler.property("tv", "volume"));
}

TEST_CASE("a scheduler refuses bad orders and bad models") {
    Scheduler scheduler{Definition(viewer())};
    CHECK_FALSE(scheduler.queue("tv", "watch"));
    CHECK_FALSE(scheduler.cancel("ann", "dance"));
    CHECK_FALSE(scheduler.move("ann", {1, 1}, 0));
    CHECK_FALSE(scheduler.move("tv", {std::nan(""), 1}, 0));
    CHECK_FALSE(scheduler.send("ann", "hello"));
    scheduler.advance(std::nan(""));
    CHECK(scheduler.time() == 0);

    Playbook playbook = viewer();
    playbook.interactions[0].loop[0].duration = -1;
    Scheduler broken{Definition(playbook)};
    CHECK(broken.error() == "the length of a step cannot be negative");
    CHECK_FALSE(broken.queue("ann", "watch"));
    CHECK(broken.advance(10).empty());
}

TEST_CASE("an advance stops at the limit on events, and the next one goes on from there") {
    Scheduler scheduler(Definition(viewer()), {.event_limit = 10});
    scheduler.queue("ann", "watch");
    CHECK(scheduler.advance(1e9).size() == 10);
    CHECK(scheduler.time() == 8);
    CHECK(scheduler.advance(2).size() == 2);
}

TEST_CASE("in a hall of seats each actor takes the nearest free one") {
    Playbook playbook{.interactions = {{"sit", {{Slot{"seat"}}}}}, .scenes = {{}}};
    for (int i = 0; i < 100; ++i) {
        const Point at{i % 10 * 3.0, std::floor(i / 10.0) * 3};
        playbook.scenes[0].objects.push_back(
            {.name = "chair" + std::to_string(i), .position = at, .slots = {{"seat"}}});
        playbook.scenes[0].actors.push_back({"guest" + std::to_string(i), {at.x + 1, at.y - 1}});
    }
    Scheduler scheduler{Definition(playbook)};
    for (const Actor& actor : playbook.scenes[0].actors) scheduler.queue(actor.name, "sit");
    scheduler.advance(5);
    for (int i = 0; i < 100; ++i) {
        CHECK(scheduler.actor("guest" + std::to_string(i)).value_or(ActorState{}).slot_object ==
              "chair" + std::to_string(i));
    }
}

TEST_CASE("in a crowded hall everyone gets a seat in the end, whether busy or idle while waiting") {
    Playbook playbook{.interactions = {{.name = "sit", .parts = {{Slot{"seat"}}}, .repeat = {{"rest", 3}}},
                                       {.name = "hum", .loop = {{"hum", 0.7}}}},
                      .scenes = {{}}};
    for (int i = 0; i < 120; ++i) {
        const Point at{i * 0.1, 0};
        if (i % 3 == 0)
            playbook.scenes[0].objects.push_back(
                {.name = "chair" + std::to_string(i), .position = at, .slots = {{"seat"}}});
        playbook.scenes[0].actors.push_back({"guest" + std::to_string(i), at});
    }
    Scheduler scheduler{Definition(playbook)};
    for (std::size_t i = 0; i < 120; ++i) {
        if (i % 2 == 0) scheduler.queue(playbook.scenes[0].actors[i].name, "hum");
        scheduler.queue(playbook.scenes[0].actors[i].name, "sit");
    }
    int seated = 0;
    int done = 0;
    for (const Event& event : scheduler.advance(40)) {
        if (event.kind == EventKind::start && event.interaction == "sit") REQUIRE(++seated - done <= 40);
        if (event.kind == EventKind::end) ++done;
    }
    CHECK(done == 120);
}

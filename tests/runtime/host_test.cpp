// What a host changes in a scheduler's world, and what it takes over from it.

#include <cmath>

#include "extkit/runtime/multitask_scheduler.hpp"
#include "support/catch.hpp"

namespace extkit::multitask {

namespace {

/// Ann walks a metre a second down a corridor, with a chair at 10 m and a television behind her.
Playbook corridor() {
    return {.interactions = {{.name = "sit", .parts = {{Slot{"seat"}}}},
                             {.name = "watch", .parts = {{Sight{"tv"}}}},
                             {.name = "visit", .parts = {{Circle{"chair", {}, 1}}}, .repeat = {{"knock", 2}}},
                             {.name = "hold", .parts = {{Hold{"cup"}}}}},
            .scenes = {{.name = "corridor",
                        .floor = Floor{{-5, -1}, {30, 1}},
                        .objects = {{.name = "chair", .position = {10, 0}, .slots = {{"seat"}}}, {"tv", {-3, 0}}},
                        .actors = {{.name = "ann", .speed = 1}}},
                       {.name = "shop", .objects = {{.name = "cup", .portable = true}}}}};
}

Scheduler in_corridor() {
    return Scheduler(Definition(corridor()), {.scene = "corridor"});
}

/// The kinds of the events, each with its reasons.
std::string story(Scheduler& scheduler, double seconds) {
    std::string text;
    for (const Event& event : scheduler.advance(seconds)) {
        text.append(text.empty() ? "" : ", ").append(to_string(event.kind));
        for (const Reason& reason : event.because) text.append(": ").append(reason.message);
    }
    return text;
}

double x_of(const Scheduler& scheduler, std::string_view actor) {
    return scheduler.actor(actor).value_or(ActorState{}).position.x;
}

}  // namespace

TEST_CASE("a door that shuts stops a walk and ends a view") {
    Scheduler scheduler = in_corridor();
    scheduler.queue("ann", "watch");
    scheduler.queue("ann", "sit");
    CHECK(story(scheduler, 2) == "start, walk");
    CHECK(scheduler.add_wall({5, -1}, {5, 1}));
    CHECK_FALSE(scheduler.add_wall({5, 1}, {5, -1}));
    CHECK(story(scheduler, 1) == "stop, fail: walls block every way to a place where it holds");
    CHECK(x_of(scheduler, "ann") == Approx(2));

    CHECK(scheduler.remove_wall({5, 1}, {5, -1}));
    CHECK_FALSE(scheduler.has_wall({5, -1}, {5, 1}));
    scheduler.queue("ann", "sit");
    CHECK(story(scheduler, 10) == "walk, start");
    scheduler.add_wall({5, -1}, {5, 1});
    CHECK(story(scheduler, 1) ==
          "end: after the world has changed, nothing in the scene satisfies its parts for place");
}

TEST_CASE("an actor turns to another object when one is removed, unless that one was its target") {
    Scheduler scheduler = in_corridor();
    CHECK(scheduler.add("near", "chair", {2, 0}, 0));
    CHECK(scheduler.add("far", "chair", {20, 0}, 0));
    CHECK_FALSE(scheduler.add("far", "chair", {}, 0));
    CHECK_FALSE(scheduler.add("other", "sofa", {}, 0));
    CHECK_FALSE(scheduler.queue("ann", "sit", {{"seat", "tv"}}));
    scheduler.queue("ann", "sit");
    CHECK(story(scheduler, 3) == "walk, start");
    CHECK(scheduler.remove("near"));
    CHECK(story(scheduler, 10) == "walk");
    CHECK(x_of(scheduler, "ann") == 10);

    CHECK(scheduler.queue("ann", "visit", {{"chair", "far"}}));
    CHECK(story(scheduler, 1) == "walk");
    scheduler.remove("far");
    CHECK(story(scheduler, 1) == "stop, walk, fail: `far` has been removed");
    CHECK(scheduler.objects() == std::vector<std::string_view>{"chair", "tv"});
}

TEST_CASE("a removed actor gives up its slot and its thing, and one who is placed leaves them") {
    Scheduler scheduler = in_corridor();
    scheduler.add("mug", "cup", {}, 0);
    scheduler.add("bob", "ann", {12, 0}, 0);
    for (const char* actor : {"ann", "bob"}) {
        scheduler.queue(actor, "hold");
        scheduler.queue(actor, "sit");
    }
    scheduler.advance(4);
    CHECK(scheduler.object("mug").value_or(ObjectState{}).position.x == Approx(4));
    CHECK(scheduler.remove("ann"));
    CHECK(story(scheduler, 20) == "walk, start, walk, start");
    CHECK(scheduler.object("mug").value_or(ObjectState{}).carrier == "bob");
    CHECK(scheduler.actors() == std::vector<std::string_view>{"bob"});

    CHECK(scheduler.place("bob", {25, 0}, 0));
    CHECK(scheduler.object("mug").value_or(ObjectState{}).position.x == 25);
    scheduler.remove("mug");
    CHECK(story(scheduler, 20) == "end: `mug` has been removed, walk");
    scheduler.queue("bob", "hold");
    CHECK(story(scheduler, 1) == "fail: the scene has no `cup`");
}

TEST_CASE("the host supplies routes, and says when a walk or a step has ended") {
    Scheduler scheduler = in_corridor();
    // The nearest point of the circle lies in an obstacle.
    scheduler.on_route([](std::string_view /*actor*/, Point /*from*/, Point to) {
        return std::abs(to.y) < 0.1 ? std::nullopt : std::optional(std::vector<Point>{{5, 1}});
    });
    scheduler.let_host_finish(true, true);
    scheduler.queue("ann", "visit");
    const Event walk = scheduler.advance(0).front();
    REQUIRE(walk.path.size() == 3);
    CHECK(walk.path[2].y == Approx(std::sqrt(0.5)));
    CHECK(story(scheduler, 100).empty());
    CHECK(scheduler.report_position("ann", {3, 0.6}));
    CHECK(x_of(scheduler, "ann") == 3);
    CHECK(scheduler.finish("ann"));
    CHECK_FALSE(scheduler.finish("ann"));
    CHECK(story(scheduler, 100) == "start, step");
    CHECK(scheduler.finish("ann"));
    CHECK(story(scheduler, 0) == "end");
    scheduler.queue("ann", "sit");
    CHECK(story(scheduler, 0) == "fail: walls block every way to a place where it holds");
}

TEST_CASE("the brain of an added actor starts its clock then, and the host reads and sets its variables") {
    machine::State idle{.name = "idle", .transitions = {{.trigger = machine::Transition::Trigger::after, .delay = 5}}};
    idle.transitions[0].actions = {{.name = "yawn"}};
    Playbook playbook = corridor();
    playbook.brains = {{.name = "mind", .states = {idle}, .variables = {{"hunger", 1.0}}}};
    playbook.scenes[1].actors = {{.name = "guest", .brain = "mind"}};
    Scheduler scheduler(Definition(playbook), {.scene = "corridor"});
    scheduler.advance(100);
    scheduler.add("bob", "guest", {}, 0);
    CHECK(scheduler.set_variable("bob", "hunger", 3.0));
    CHECK_FALSE(scheduler.set_variable("bob", "hunger", true));
    CHECK_FALSE(scheduler.set_variable("ann", "hunger", 3.0));
    CHECK((scheduler.variable("bob", "hunger") == machine::Value(3.0)));
    CHECK(story(scheduler, 4).empty());
    CHECK(scheduler.restore(scheduler.save()).ok());
    CHECK((scheduler.variable("bob", "hunger") == machine::Value(3.0)));
    CHECK(story(scheduler, 1) == "call");
}

TEST_CASE("a refused snapshot changes nothing") {
    Scheduler scheduler = in_corridor();
    scheduler.advance(3);
    CHECK(scheduler.restore(Snapshot()).error == "it is empty");
    const Scheduler shop(Definition(corridor()), {.scene = "shop"});
    CHECK(scheduler.restore(shop.save()).error == "it is of the scene `shop`, not `corridor`");
    CHECK(scheduler.time() == 3);
}

TEST_CASE("among thousands of walls, an actor finds its view and its locked door without a long search") {
    Playbook playbook = corridor();
    Scene& scene = playbook.scenes[0];
    scene.floor.reset();
    scene.objects.pop_back();
    scene.walls = {{{-2, -2}, {2, -2}}, {{2, -2}, {2, 2}}, {{2, 2}, {-2, 2}}};
    for (int i = 0; i < 2000; ++i) {
        const Point at{20.0 + i % 40 * 6, std::floor(i / 40.0) * 6};
        scene.walls.push_back({at, {at.x + 3, at.y}});
        if (i % 10 == 0)
            scene.objects.push_back(
                {.name = "stool" + std::to_string(i), .position = {at.x, at.y + 1}, .slots = {{"seat"}}});
    }
    scene.objects.push_back({"tv", {0, 6}});
    Scheduler scheduler(Definition(playbook), {.scene = "corridor", .search_limit = 20'000});
    scheduler.add_wall({-2, -2}, {-2, 2});
    scheduler.queue("ann", "sit");
    CHECK(story(scheduler, 1) == "fail: walls block every way to a place where it holds");
    scheduler.remove_wall({-2, -2}, {-2, 2});
    scheduler.queue("ann", "watch");
    CHECK(story(scheduler, 10) == "walk, start");
    CHECK(scheduler.searches_cut_short() == 0);
}

}  // namespace extkit::multitask

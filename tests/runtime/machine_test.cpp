// Machines built in code. What each block means is tested from text, in tests/load/machine_run_test.cpp.

#include "extkit/runtime/machine.hpp"

#include "runtime/allocations.hpp"
#include "runtime/random_machine.hpp"
#include "support/catch.hpp"

using namespace extkit::machine;
using extkit::test::RandomMachines;

namespace {

Transition on(std::string event, std::string target) {
    return {.events = {{std::move(event)}}, .targets = {{std::move(target)}}};
}

/// An instance with a log of all that a host can observe.
struct Watched {
    Instance instance;
    std::string diary;
    int questions = 0;

    explicit Watched(const Chart& chart) : instance(chart, {.steps = 50}) {
        instance.on_call([this](const Call& call) {
            diary.append(call.name);
            for (const Value& argument : call.arguments) diary += std::to_string(std::get<double>(argument));
            if (call.name == "call7") instance.send("b", {{"size", 7.0}});
            for (StateId id = 0; id < instance.chart().model().states.size(); ++id)
                diary += instance.in(id) ? '+' : '-';
        });
        instance.on_function([this](const Question&) {
            diary += '?';
            return Value(0.5 * (++questions % 3));
        });
    }

    std::string take() {
        for (const auto states : {instance.active(), instance.covered()}) {
            for (const StateId state : states) diary.append(" ").append(instance.chart().name(state));
            diary += '|';
        }
        diary += std::to_string(std::get<double>(instance.variables()[0])) + ' ';
        diary += std::to_string(instance.next_timer().value_or(Time(-1)).count());
        return std::exchange(diary, {}).append(to_string(instance.status()));
    }
};

void feed_both(RandomMachines& random, Watched& one, Watched& other) {
    const std::string event = random.event();
    const Time tick = from_seconds(random.below(4) == 0 ? 0.25 * (1 + random.below(8)) : 0);
    const double size = 0.5 * random.below(4);
    const bool has_field = event[0] <= 'b' && random.below(4) != 0;
    for (Watched* each : {&one, &other}) {
        if (tick > Time(0)) each->instance.advance(tick);
        const bool taken =
            has_field ? each->instance.send(event, {{"size", size}}) == Sent::taken : each->instance.send(event);
        each->diary += taken ? "taken" : "dropped";
    }
}

}  // namespace

TEST_CASE("a chart with a problem says why, and never starts") {
    const Chart chart({.name = "m", .states = {{.name = "a", .transitions = {on("go", "b")}}}});
    REQUIRE(chart.problems().size() == 1);
    CHECK(chart.problems()[0].message == "there is no state `b`");
    Instance instance(chart);
    instance.start();
    CHECK_FALSE(instance.send("go"));
    CHECK(instance.status() == Status::failed);
    CHECK(instance.fault()->kind == Fault::Kind::bad_chart);
    CHECK(instance.active().empty());
    CHECK_FALSE(instance.save());
}

TEST_CASE("a model that no loader would make is refused") {
    const auto problem = [](Machine model) {
        const Chart chart(std::move(model));
        return chart.ok() ? "" : chart.problems()[0].message;
    };
    CHECK(problem({.name = "m"}) == "the machine `m` has no state");
    CHECK(problem({.states = {{.name = "a", .parent = 0}}}) == "`a` does not follow its parent in the list of states");
    CHECK(problem({.states = {{.name = "a", .parent = 7}}}) == "`a` does not follow its parent in the list of states");
    Transition guarded = on("go", "a");
    guarded.guard.terms = {{Term::Kind::add}};
    CHECK(problem({.states = {{.name = "a", .transitions = {guarded}}}}) == "`+` lacks an operand");
    guarded.guard.terms = {{.value = true}, {.value = true}};
    CHECK(problem({.states = {{.name = "a", .transitions = {guarded}}}}) == "these terms do not make one expression");
}

TEST_CASE("inputs allocate nothing") {
    const Action raise{.kind = Action::Kind::raise, .name = "echo"};
    const Action rename{.kind = Action::Kind::set, .name = "text", .value = {{{.value = std::string(200, 'x')}}}};
    const Action send{.kind = Action::Kind::send, .name = "go", .delay = 0.25};
    const Transition wait{.trigger = Transition::Trigger::after, .delay = 1, .targets = {{"left1"}}};
    const Transition push{.events = {{"pause"}}, .kind = Transition::Kind::push, .targets = {{"menu"}}};
    const Chart chart(
        {.states = {{.name = "both", .kind = State::Kind::parallel, .transitions = {push, on("out", "away")}},
                    {.name = "left", .parent = 0},
                    {.name = "left1", .parent = 1, .transitions = {on("go", "left2")}},
                    {.name = "left2", .parent = 1, .transitions = {wait}, .enter = {raise, rename, {.name = "call"}}},
                    {.name = "right", .parent = 0, .transitions = {{.events = {{"echo"}}}}},
                    {.name = "was", .kind = State::Kind::deep_history, .parent = 0},
                    {.name = "away", .transitions = {on("go", "was")}, .enter = {send}},
                    {.name = "menu", .transitions = {{.events = {{"pause"}}, .kind = Transition::Kind::pop}}}},
         .variables = {{"text", ""}}});
    REQUIRE(chart.ok());
    Instance original(chart);
    int calls = 0;
    original.on_call([&](const Call&) { ++calls; });
    Instance instance = original;

    const std::size_t before = allocations_so_far();
    instance.start();
    for (int lap = 0; lap < 10; ++lap) {
        for (const char* event : {"go", "pause", "unknown.event", "pause", "out"}) instance.send(event);
        instance.advance(from_seconds(2));
    }
    const std::size_t after = allocations_so_far();
    CHECK(after == before);
    CHECK(calls == 20);
    CHECK(original.status() == Status::ready);
}

TEST_CASE("events with number fields and computed arguments allocate nothing") {
    const Expression damage{{{Term::Kind::variable, "event.damage"}}};
    const Action show{.name = "show", .arguments = {std::string(200, 'x'), 0.0}, .computed_arguments = {{}, damage}};
    const Action echo{.kind = Action::Kind::raise, .name = "echo", .fields = {{"damage", damage}}};
    const Action later{.kind = Action::Kind::send, .name = "echo", .delay = 1, .id = "x", .fields = echo.fields};
    const Chart chart({.states = {{.name = "a",
                                   .transitions = {{.events = {{"hit"}}, .actions = {echo, later, {.name = "answer"}}},
                                                   {.events = {{"echo"}}, .actions = {show}},
                                                   {.events = {{"stop"}}, .actions = {{Action::Kind::cancel, "x"}}}}}},
                       .events = {{"hit", {{"damage", 0.0}}}, {"echo", {{"damage", 0.0}}}}});
    REQUIRE(chart.ok());
    Instance instance(chart);
    double sum = 0;
    instance.on_call([&](const Call& call) {
        if (call.name == "answer") instance.send("echo", {{"damage", 100.0}});
        if (call.name == "show") sum += std::get<double>(call.arguments[1]);
    });

    const std::size_t before = allocations_so_far();
    instance.start();
    for (int lap = 0; lap < 10; ++lap) {
        instance.send(chart.event("hit"), {1.0});
        instance.advance(from_seconds(1));
        instance.send("hit", {{"damage", 10.0}});
        instance.send("stop");
    }
    const std::size_t after = allocations_so_far();
    CHECK(after == before);
    CHECK(sum == 10 * (1 + 100 + 1 + 10 + 100));
}

TEST_CASE("a transition to a history from inside its parent allocates nothing") {
    const Chart chart({.states = {{.name = "outer", .transitions = {on("again", "outer")}},
                                  {.name = "inner", .parent = 0, .exit = {{.name = "left"}}},
                                  {.name = "one", .parent = 1, .transitions = {on("go", "two"), on("recall", "was")}},
                                  {.name = "two", .parent = 1},
                                  {.name = "was", .kind = State::Kind::deep_history, .parent = 0}}});
    Instance instance(chart);
    int exits = 0;
    instance.on_call([&](const Call&) { ++exits; });

    const std::size_t before = allocations_so_far();
    instance.start();
    for (const char* event : {"go", "again", "recall"}) instance.send(event);
    const std::size_t after = allocations_so_far();
    CHECK(after == before);
    CHECK(exits == 1);
    CHECK(chart.name(instance.active()[0]) == "two");
}

TEST_CASE("an event that a callback sends waits until the step is complete") {
    const Chart chart({.states = {{.name = "a", .transitions = {on("go", "b")}, .exit = {{.name = "leaving"}}},
                                  {.name = "b", .transitions = {on("go", "c")}},
                                  {.name = "c"}}});
    Instance instance(chart);
    instance.on_call([&](const Call&) {
        instance.send("go");
        CHECK(instance.in("a"));
        CHECK_FALSE(instance.save());
    });
    instance.start();
    CHECK(instance.send("go"));
    CHECK(instance.in("c"));
    CHECK_FALSE(instance.send(EventId{999}));
    CHECK_FALSE(instance.send(EventId{0xFFFF'FFFF}));
}

TEST_CASE("a lone call on entry sees the new state, and what it sends is taken before the input ends") {
    const Chart chart({.states = {{.name = "a", .transitions = {on("go", "b")}},
                                  {.name = "b", .transitions = {on("go", "c")}, .enter = {{.name = "arrived"}}},
                                  {.name = "c", .transitions = {on("go", "b")}}}});
    Instance instance(chart);
    int calls = 0;
    instance.on_call([&](const Call& call) {
        CHECK(call.name == "arrived");
        if (++calls == 1) instance.send("go");
        CHECK(instance.in("b"));
        CHECK_FALSE(instance.save());
    });
    instance.start();
    CHECK(instance.send("go"));
    CHECK(instance.in("c"));
    CHECK(instance.send("go"));
    CHECK(instance.in("b"));
    CHECK(instance.save());
    CHECK(calls == 2);
}

TEST_CASE("the steps that are worked out ahead do what the general step does") {
    RandomMachines random(1);
    for (int round = 0; round < 300; ++round) {
        const Chart chart(random.next());
        REQUIRE(chart.ok());
        Watched quick(chart);
        Watched general(chart);
        general.instance.on_trace([](const Trace&) {});
        quick.instance.start();
        general.instance.start();
        for (int input = 0; input < 30; ++input) {
            feed_both(random, quick, general);
            REQUIRE(quick.take() == general.take());
        }
    }
}

TEST_CASE("a snapshot at any point of a run goes on as the run does") {
    RandomMachines random(2);
    int restored = 0;
    for (int round = 0; round < 100; ++round) {
        const Chart chart(random.next());
        Watched whole(chart);
        Watched broken(chart);
        whole.instance.start();
        broken.instance.start();
        for (int input = 0; input < 30 && whole.instance.status() == Status::running; ++input) {
            const Snapshot snapshot = broken.instance.save().value_or(Snapshot());
            broken.instance.seed(999);
            const extkit::Restored result = broken.instance.restore(snapshot);
            REQUIRE(result.error.empty());
            REQUIRE(result.changes.empty());
            ++restored;
            feed_both(random, whole, broken);
            REQUIRE(whole.take() == broken.take());
        }
    }
    CHECK(restored > 1500);
}

TEST_CASE("one long tick equals many short ones") {
    RandomMachines random(3);
    for (int round = 0; round < 100; ++round) {
        const Chart chart(random.next());
        Watched slow(chart);
        Watched fast(chart);
        slow.instance.start();
        fast.instance.start();
        for (int input = 0; input < 5; ++input) {
            feed_both(random, slow, fast);
            slow.instance.advance(from_seconds(3));
            for (int tick = 0; tick < 30; ++tick) fast.instance.advance(from_seconds(0.1));
            REQUIRE(slow.take() == fast.take());
        }
    }
}

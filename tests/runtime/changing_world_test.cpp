// Seeded scenarios in which a host meddles with the world, and the run is saved and restored on the way.

#include <algorithm>
#include <map>
#include <set>

#include "extkit/runtime/multitask_scheduler.hpp"
#include "runtime/multitask_oracle.hpp"
#include "support/catch.hpp"

namespace extkit::multitask {

namespace {

using Dice = extkit::test::RandomPlaybooks;

constexpr std::uint32_t changing_runs = 8;

extkit::machine::Machine restless_brain() {
    using namespace extkit::machine;
    Transition again{.targets = {{"busy"}}};
    again.trigger = Transition::Trigger::after;
    again.delay = 7;
    State busy{.name = "busy"};
    busy.enter = {{.kind = Action::Kind::call, .name = "queue", .arguments = {std::string("do1")}}};
    busy.transitions = {again};
    return {.name = "restless", .states = {busy}};
}

Playbook changing_playbook(Dice& dice) {
    Playbook playbook = dice.playbook(4, 3);
    playbook.postures = {{"stand", "sit", 0.5}, {"sit", "stand", 0.5}, {"sit", "lie", 1}, {"lie", "sit", 1}};
    playbook.interactions.push_back({.name = "do4", .parts = {{Slot{"perch"}}}});
    playbook.interactions.push_back({.name = "do5", .parts = {{Hold{"tome"}}}});
    playbook.interactions.push_back({.name = "do6", .parts = {{Hold{"tome", Hand::both}}, {Slot{"perch"}}}});
    playbook.interactions.push_back({.name = "do7", .parts = {{Circle{"folk", {}, 1}}}});
    for (Interaction& interaction : playbook.interactions) {
        const auto step = [&](const char* name) { return Step{name, 0.25 * (1 + dice.below(8))}; };
        if (dice.below(2) == 0) interaction.begin = {step("begin")};
        interaction.end = {step("end")};
        const std::uint32_t body = dice.below(5);
        if (body < 3) interaction.repeat = {step("repeat")};
        if (body == 3) interaction.loop = {step("loop"), step("other"), {.name = "rare", .duration = 1, .cooldown = 4}};
        if (dice.below(4) == 0) interaction.end[0].sets = {{"self", "mood", "good"}};
        if (dice.below(8) == 0) interaction.requirements = {{"self", "mood", "good"}};
        if (dice.below(3) == 0) interaction.end[0].transfers = {{"ledge", dice.below(2) == 0}};
        interaction.times = 1 + dice.below(2);
        interaction.priority = dice.below(3);
        interaction.urgent = dice.below(6) == 0;
    }
    Scene& scene = playbook.scenes[0];
    scene.objects.push_back({.name = "stump", .position = {1.1, 5.1}, .slots = {{"perch"}}});
    scene.objects.push_back({.name = "atlas", .position = {5.1, 1.1}, .tags = {"tome"}, .portable = true});
    scene.objects.push_back({.name = "ledge", .position = {3.1, 0.4}, .places = 2, .taken = 1});
    for (Actor& actor : scene.actors) actor.tags.emplace_back("folk");
    playbook.brains = {restless_brain()};
    scene.actors[2].brain = "restless";
    Scenario& scenario = playbook.scenarios.emplace_back(Scenario{.name = "play"});
    for (int i = 0; i < 10; ++i)
        scenario.orders.push_back(
            {dice.between(0, 40), "actor" + std::to_string(dice.below(3)), "do" + std::to_string(dice.below(8))});
    return playbook;
}

/// Does one thing that a host may do, chosen by `seed` among the things that are there.
void meddle(Scheduler& scheduler, std::uint32_t seed) {
    Dice dice(seed);
    const auto one_of = [&](const std::vector<std::string_view>& names) {
        return std::string(names.empty() ? "" : names[dice.below(names.size())]);
    };
    const std::string actor = one_of(scheduler.actors());
    const std::string other = one_of(scheduler.actors());
    const std::string object = one_of(scheduler.objects());
    const std::string interaction = "do" + std::to_string(dice.below(8));
    const std::string name = "new" + std::to_string(dice.below(6));
    const Point point{dice.between(0.5, 5.5), dice.between(0.5, 5.5)};
    const Point hinge{1.0 + dice.below(2) * 3, 0};
    switch (dice.below(24)) {
        case 0: scheduler.add(name, one_of({"stump", "atlas", "tv", "couch"}), point, 90); break;
        case 1: scheduler.add(name, one_of({"actor0", "actor2"}), point, 0); break;
        case 2: scheduler.remove(dice.below(2) == 0 ? name : dice.below(3) == 0 ? actor : object); break;
        case 3: scheduler.add_wall(hinge, {hinge.x, 6}); break;
        case 4:
        case 5: scheduler.remove_wall(hinge, {hinge.x, 6}); break;
        case 6: scheduler.move(object, point, 0); break;
        case 7: scheduler.place(actor, point, 45); break;
        case 8: scheduler.set_property(actor, "mood", "bad"); break;
        case 9: scheduler.queue(actor, "do7", {{"folk", other}}); break;
        case 10: scheduler.queue(actor, "do6", {{"perch", "stump"}}); break;
        case 11: scheduler.finish(actor); break;
        case 12: scheduler.report_position(actor, point); break;
        case 13:
        case 14:
        case 15: scheduler.cancel(actor, interaction); break;
        case 16:
        case 17:
        case 18:
        case 19: scheduler.queue(actor, interaction); break;
        default: break;
    }
}

/// All that a host can see, with every bit of the numbers.
struct Sighting {
    std::string words;
    std::vector<double> numbers;

    template <typename... Words>
    void add(const Words&... more) {
        (words.append(more).append(" "), ...);
    }
};

Sighting sighting_of(const Scheduler& scheduler, std::span<const Event> events) {
    Sighting seen;
    for (const Event& event : events) {
        seen.add("\n", event.actor, to_string(event.kind), event.interaction, event.step, event.posture, event.left,
                 event.right);
        for (const Reason& reason : event.because) seen.add(to_string(reason.cause), reason.actor, reason.message);
        for (const auto& [name, thing] : event.targets) seen.add(name, thing);
        seen.numbers.insert(seen.numbers.end(), {event.time, event.duration});
        for (const Point corner : event.path) seen.numbers.insert(seen.numbers.end(), {corner.x, corner.y});
    }
    for (const std::string_view name : scheduler.actors()) {
        const ActorState state = scheduler.actor(name).value_or(ActorState{});
        seen.add("\n", name, state.posture, state.slot_object);
        for (const auto* list : {&state.active, &state.queue, &state.brain}) {
            for (const std::string_view word : *list) seen.add(word);
        }
        seen.numbers.insert(seen.numbers.end(), {state.position.x, state.position.y, state.heading});
    }
    for (const std::string_view name : scheduler.objects()) {
        const ObjectState state = scheduler.object(name).value_or(ObjectState{});
        seen.add(name, state.carrier);
        seen.numbers.insert(seen.numbers.end(), {state.position.x, state.position.y, static_cast<double>(state.taken)});
    }
    return seen;
}

/// Each stump has one slot, and whoever begins a step with a tome in hand has that very thing.
void require_nothing_shared(const Scheduler& scheduler, std::span<const Event> events) {
    std::set<std::string_view> perches;
    for (const std::string_view name : scheduler.actors()) {
        const ActorState state = scheduler.actor(name).value_or(ActorState{});
        if (state.slot_kind == "perch") REQUIRE(perches.insert(state.slot_object).second);
    }
    REQUIRE(scheduler.object("ledge").value_or(ObjectState{}).taken <= 2);
    for (const Event& event : events) {
        const bool runs = event.kind == EventKind::step && event.time + event.duration > scheduler.time();
        if (!runs || event.step == "end" || (event.interaction != "do5" && event.interaction != "do6")) continue;
        const std::string_view tome =
            std::ranges::find(event.targets, "tome", [](const auto& one) { return one.first; })->second;
        REQUIRE((event.left == tome || event.right == tome));
        const ObjectState state = scheduler.object(tome).value_or(ObjectState{});
        REQUIRE(state.carrier == event.actor);
        REQUIRE((state.position == scheduler.actor(event.actor).value_or(ActorState{}).position));
    }
}

}  // namespace

TEST_CASE("a run that is saved and restored at any moment equals the unbroken one, while the world changes") {
    std::map<EventKind, std::size_t> kinds;
    std::map<Cause, std::size_t> causes;
    for (std::uint32_t seed = 0; seed < changing_runs; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Definition definition(changing_playbook(dice));
        Scheduler unbroken(definition, {.scenario = "play", .seed = seed});
        Scheduler broken(definition, {.scenario = "play", .seed = seed});
        REQUIRE(unbroken.error().empty());
        for (Scheduler* one : {&unbroken, &broken}) one->let_host_finish(seed % 4 == 3, false);
        for (std::uint32_t tick = 0; tick < 150; ++tick) {
            CAPTURE(tick);
            for (Scheduler* one : {&unbroken, &broken}) meddle(*one, seed * 1000 + tick);
            Scheduler next(definition);
            next.let_host_finish(seed % 4 == 3, false);
            const extkit::Restored restored = next.restore(broken.save());
            INFO(restored.error);
            REQUIRE(restored.error.empty());
            REQUIRE(restored.changes.empty());
            broken = std::move(next);

            const double seconds = dice.below(4) * 0.25;
            const std::span<const Event> events = unbroken.advance(seconds);
            const Sighting wanted = sighting_of(unbroken, events);
            const Sighting seen = sighting_of(broken, broken.advance(seconds));
            REQUIRE(seen.words == wanted.words);
            REQUIRE(seen.numbers == wanted.numbers);
            require_nothing_shared(unbroken, events);
            for (const Event& event : events) {
                ++kinds[event.kind];
                for (const Reason& reason : event.because) ++causes[reason.cause];
            }
        }
        for (const Stall& stall : unbroken.stalls()) REQUIRE(stall.kind == Stall::Kind::deadlock);
    }
    for (const EventKind kind : {EventKind::end, EventKind::wait, EventKind::walk, EventKind::stop})
        CHECK(kinds[kind] > 20);
    for (const Cause cause : {Cause::occupied, Cause::changed, Cause::unreachable}) CHECK(causes[cause] > 2);
}

TEST_CASE("a snapshot of a changing world restores into another playbook, and runs on") {
    std::size_t steps = 0;
    for (std::uint32_t seed = 0; seed < changing_runs; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Scheduler scheduler(Definition(changing_playbook(dice)), {.scenario = "play"});
        for (std::uint32_t tick = 0; tick < 60; ++tick) {
            meddle(scheduler, seed * 1000 + tick);
            const std::span<const Event> events = scheduler.advance(0.5);
            steps += static_cast<std::size_t>(std::ranges::count(events, EventKind::step, &Event::kind));
            if (tick % 10 != 9) continue;
            Playbook edited = changing_playbook(dice);
            if (tick == 29) edited.interactions.pop_back();
            if (tick == 39) edited.scenes[0].objects.resize(edited.scenes[0].objects.size() - 2);
            edited.scenarios.clear();
            Scheduler next{Definition(std::move(edited))};
            const extkit::Restored restored = next.restore(scheduler.save());
            INFO(restored.error);
            REQUIRE(restored.error.empty());
            REQUIRE_FALSE(restored.changes.empty());
            scheduler = std::move(next);
        }
        for (const Stall& stall : scheduler.stalls()) REQUIRE(stall.kind == Stall::Kind::deadlock);
    }
    CHECK(steps > 100);
}

TEST_CASE("a limit on work delays events and changes none") {
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        Dice dice(seed);
        const Definition definition(changing_playbook(dice));
        Scheduler free(definition, {.scenario = "play"});
        Scheduler bound(definition, {.scenario = "play"});
        bound.limit_work(50);
        const std::span<const Event> first = bound.advance(40);
        std::vector<Event> events(first.begin(), first.end());
        int calls = 1;
        for (; bound.time() < 40; ++calls) {
            for (const Event& event : bound.advance(0)) events.push_back(event);
        }
        CHECK(calls > 5);
        CHECK(sighting_of(bound, events).words == sighting_of(free, free.advance(40)).words);
    }
}

}  // namespace extkit::multitask

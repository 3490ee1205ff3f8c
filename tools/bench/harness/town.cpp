#include "bench/harness/town.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace extkit::bench {
namespace {

using namespace multitask;

Point in_house(std::size_t house, std::size_t houses, double x, double y) {
    constexpr double plot = 14;
    const auto per_row = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(houses))));
    const std::size_t row = house / per_row;
    return {static_cast<double>(house % per_row) * plot + x, static_cast<double>(row) * plot + y};
}

std::string person(std::size_t house, std::size_t number) {
    return "person" + std::to_string(house * Town::people_per_house + number);
}

std::vector<Interaction> daily_life() {
    const auto posture = [](const char* name) { return Part{Channel{"posture", {name}}}; };
    const auto gaze = [](const char* name) { return Part{Channel{"gaze", {name}}}; };
    return {
        {.name = "sit", .parts = {{Slot{"seat"}}, posture("sit")}},
        {.name = "watch",
         .parts = {{Cone{"tv", 1, 4, 90}}, {Sight{"tv"}}, {Facing{"tv", 0, 45}}, gaze("tv")},
         .loop = {{"look", 3}, {"laugh", 1}}},
        {.name = "read", .parts = {{Hold{"book", Hand::both}}, gaze("book")}, .repeat = {{"page", 4}}, .times = 3},
        {.name = "drink", .parts = {{Hold{"glass"}}}, .repeat = {{"sip", 2}}, .times = 3, .end = {{"stow", 1}}},
        {.name = "cook",
         .parts = {{Circle{"stove", {}, 0.8}}, {Facing{"stove", 0, 30}}, posture("stand")},
         .repeat = {{"stir", 2}},
         .times = 2},
        {.name = "serve",
         .parts = {{Circle{"table", {}, 1}}},
         .repeat = {{.name = "lay", .duration = 1, .transfers = {{"table"}}}}},
        {.name = "eat",
         .parts = {{Slot{"chair"}}, {Circle{"table", {}, 1.5}}, posture("sit")},
         .repeat = {{"bite", 2}},
         .times = 3,
         .end = {{.name = "clear", .duration = 1, .transfers = {{"table", true}}}}},
        {.name = "wash", .parts = {{Slot{"basin"}}}, .repeat = {{"scrub", 8}}},
        {.name = "sleep", .parts = {{Slot{"bed"}}}, .loop = {{"snore", 4}}},
        {.name = "chat", .parts = {{Circle{"person", {}, 1.5}}, {Sight{"person"}}}, .repeat = {{"say", 2}}, .times = 2},
    };
}

void build_house(Scene& scene, std::size_t house, std::size_t houses) {
    const auto at = [&](double x, double y) { return in_house(house, houses, x, y); };
    const auto add = [&](const char* tag, Point position, double heading,
                         std::vector<ObjectSlot> slots = {}) -> Object& {
        scene.objects.push_back({tag + std::to_string(house), position, heading, {tag}, std::move(slots)});
        return scene.objects.back();
    };
    scene.walls.insert(scene.walls.end(), {{at(0, 0), at(0, 10)},
                                           {at(0, 10), at(10, 10)},
                                           {at(10, 10), at(10, 0)},
                                           {at(0, 0), at(9, 0)},
                                           {at(5, 1), at(5, 9)},
                                           {at(1, 5), at(10, 5)}});
    add("tv", at(0.5, 2.5), 0);
    add("sofa", at(3.5, 2.5), 180, {{"seat", {0, -0.7}}, {"seat", {0, 0}}, {"seat", {0, 0.7}}});
    add("book", at(1, 1), 0).portable = true;
    add("stove", at(9.5, 4.5), 180);
    add("table", at(7, 2.5), 0, {{"chair", {-1, 0}}, {"chair", {1, 0}}}).places = 4;
    add("bed", at(2, 8), 0, {{"bed", {0, -1}}, {"bed", {0, 0}}, {"bed", {0, 1}}}).imposes = {
        {Channel{"posture", {"lie"}}}};
    add("basin", at(9, 7), 0, {{"basin"}});
    for (std::size_t i = 0; i < Town::people_per_house; ++i)
        scene.actors.push_back({person(house, i), at(1.5 + 2 * static_cast<double>(i), 4), 0, {"person"}});
}

Definition build_town(std::size_t houses) {
    Playbook playbook{.interactions = daily_life(), .scenes = {{.name = "town"}}};
    playbook.postures = {{"stand", "sit", 1}, {"sit", "stand", 1}, {"sit", "lie", 1}, {"lie", "sit", 1}};
    for (std::size_t house = 0; house < houses; ++house) build_house(playbook.scenes[0], house, houses);
    return Definition(std::move(playbook));
}

}  // namespace

Town::Town(std::size_t houses) : definition_(build_town(houses)), script_(frames) {
    for (std::size_t house = 0; house < houses; ++house) plan_house(house, houses);
}

/// Most orders take whatever is nearest, in any house. The basin, the book and the partner are the household's own.
void Town::plan_house(std::size_t house, std::size_t houses) {
    std::mt19937 random(static_cast<std::uint32_t>(house));
    const auto within = [&](std::size_t seconds) { return random() % (seconds * 60); };
    const std::vector<std::vector<std::string>> routines = {
        {"drink", "sit", "watch"}, {"sit", "read"}, {"cook", "serve", "eat"}, {"wash"}, {"sleep"}, {"chat"}};
    for (std::size_t i = 0; i < people_per_house; ++i) {
        std::vector<std::string> last;
        for (std::size_t frame = within(20); frame < frames; frame += 15 * 60 + within(20)) {
            std::vector<Command>& commands = script_[frame].commands;
            // What lasts is left for the next order to displace, in half of the cases.
            if (!last.empty() && random() % 2 == 0) commands.push_back({person(house, i), last.back(), true});
            last = routines[random() % routines.size()];
            for (const std::string& name : last) {
                commands.push_back({person(house, i), name});
                if (name == "wash") commands.back().targets = {{"basin", "basin" + std::to_string(house)}};
                if (name == "read") commands.back().targets = {{"book", "book" + std::to_string(house)}};
                if (name == "chat") commands.back().targets = {{"person", person(house, (i + 1) % people_per_house)}};
            }
        }
    }
    const auto at = [&](double x, double y) { return in_house(house, houses, x, y); };
    for (const Wall& door : {Wall{at(9, 0), at(10, 0)}, Wall{at(5, 9), at(5, 10)}}) {
        for (std::size_t frame = within(10); frame < frames; frame += 60 + within(18))
            script_[frame].doors.push_back(door);
    }
}

std::size_t Town::play(Scheduler& scheduler, std::size_t frame) const {
    for (const Command& command : script_[frame].commands) {
        if (command.cancel) {
            scheduler.cancel(command.actor, command.interaction);
        } else {
            scheduler.queue(command.actor, command.interaction, command.targets);
        }
    }
    for (const Wall& door : script_[frame].doors) {
        if (!scheduler.remove_wall(door.from, door.to)) scheduler.add_wall(door.from, door.to);
    }
    return static_cast<std::size_t>(std::ranges::count(scheduler.advance(1.0 / 60), EventKind::step, &Event::kind));
}

}  // namespace extkit::bench

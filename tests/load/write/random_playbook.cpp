#include "load/write/models.hpp"

namespace extkit::multitask {
namespace {

class PlaybookMaker {
public:
    explicit PlaybookMaker(test::Dice& dice) : dice_(dice) {}

    Playbook make() {
        Playbook playbook{.constraints = {{"near", parts(0, false)}},
                          .interactions = {interaction("eat"), interaction("sit down")}};
        if (dice_.flip())
            playbook.postures = dice_.list(0, 2, [&] {
                return PostureChange{dice_.text(), dice_.text(), dice_.positive()};
            });
        Scene scene{.name = dice_.text(),
                    .walls = dice_.list(0, 2,
                                        [&] {
                                            return Wall{point(), {200, dice_.positive()}};
                                        }),
                    .objects = {object("table"), object("the cup")},
                    .actors = {actor("ada"), actor("bo")}};
        if (dice_.flip()) scene.floor = Floor{point(), {200, 300}};
        if (dice_.below(4) == 0) {
            playbook.brains = {test::random_machine(dice_)};
            scene.actors.front().brain = playbook.brains.front().name;
        }
        playbook.scenarios = {{dice_.text(), dice_.flip() ? scene.name : "", dice_.positive(),
                               dice_.list(0, 4, [&] { return order(); })}};
        playbook.scenes = {scene};
        return playbook;
    }

private:
    Point point() { return {dice_.positive(), -dice_.positive()}; }
    Hand hand() { return static_cast<Hand>(dice_.below(4)); }
    std::vector<std::string> texts(std::size_t least) {
        return dice_.list(least, 2, [&] { return dice_.text(); });
    }
    std::vector<Setting> settings() {
        return dice_.list(0, 1, [&] { return Setting{dice_.text(), dice_.text(), dice_.text()}; });
    }
    std::vector<Property> properties() {
        return dice_.list(0, 1, [&] { return Property{dice_.text(), dice_.text()}; });
    }

    Part part(std::size_t depth, bool may_use) {
        switch (dice_.below(depth == 0 ? 11 : 13)) {
            case 0: return {Channel{dice_.flip() ? "posture" : dice_.text(), texts(1)}};
            case 1: return {Hold{dice_.text(), hand()}};
            case 2: return {Free{hand()}};
            case 3:
                return {dice_.flip() ? Circle{dice_.text(), {}, dice_.positive()}
                                     : Circle{"", point(), dice_.positive()}};
            case 4: return {Cone{dice_.text(), 0.5, dice_.positive(), dice_.positive()}};
            case 5: return {Polygon{{{0, 0}, {dice_.positive(), 0}, {0, dice_.positive()}}}};
            case 6: return {Slot{dice_.text()}};
            case 7: return {Sight{dice_.text()}};
            case 8:
                return {dice_.flip() ? Facing{dice_.text(), 0, dice_.positive()}
                                     : Facing{"", dice_.positive(), dice_.positive()}};
            case 9: return {Surface{dice_.text()}};
            case 10: return may_use ? Part{Use{"near"}} : Part{Channel{"gaze", texts(1)}};
            case 11: return {Any{parts(depth - 1, may_use)}};
            default: return {All{parts(depth - 1, may_use)}};
        }
    }

    std::vector<Part> parts(std::size_t depth, bool may_use = true) {
        return dice_.list(1, 3, [&] { return part(depth, may_use); });
    }

    std::vector<Step> steps(std::size_t least, bool in_loop = false) {
        return dice_.list(least, 2, [&] {
            return Step{.name = dice_.text(),
                        .duration = dice_.positive(),
                        .sets = settings(),
                        .weight = in_loop ? dice_.positive() : 1,
                        .cooldown = in_loop ? dice_.positive() : 0,
                        .transfers = dice_.list(0, 1, [&] {
                            return Transfer{dice_.text(), dice_.flip()};
                        })};
        });
    }

    Interaction interaction(const char* name) {
        Interaction made{.name = name,
                         .parts = parts(2),
                         .requirements = settings(),
                         .begin = steps(0),
                         .end = steps(0),
                         .priority = dice_.flip() ? 0 : dice_.any_number(),
                         .must_run = dice_.flip(),
                         .urgent = dice_.flip()};
        if (dice_.flip()) {
            made.repeat = steps(1);
            made.times = static_cast<std::uint32_t>(1 + dice_.below(5));
        } else {
            made.loop = steps(0, true);
        }
        return made;
    }

    Object object(const char* name) {
        const auto places = static_cast<std::uint32_t>(dice_.below(3));
        Object made{.name = name,
                    .position = point(),
                    .heading = dice_.any_number(),
                    .tags = texts(0),
                    .slots = dice_.list(0, 2,
                                        [&] {
                                            return ObjectSlot{dice_.text(), dice_.flip() ? point() : Point()};
                                        }),
                    .places = places,
                    .taken = static_cast<std::uint32_t>(dice_.below(places + 1)),
                    .properties = properties(),
                    .portable = dice_.flip()};
        if (dice_.flip()) made.imposes = parts(0);
        return made;
    }

    Actor actor(const char* name) {
        Actor made{.name = name,
                   .position = point(),
                   .heading = dice_.any_number(),
                   .tags = texts(0),
                   .properties = properties()};
        if (dice_.flip()) made.posture = dice_.text();
        if (dice_.flip()) made.speed = metres_per_second(dice_.positive());
        if (dice_.flip()) made.view = dice_.positive();
        if (dice_.flip()) made.imposes = parts(0);
        return made;
    }

    Order order() {
        Order made{dice_.flip() ? 0 : dice_.positive(), dice_.flip() ? "ada" : "bo", dice_.flip() ? "eat" : "sit down",
                   dice_.flip()};
        if (!made.cancel && dice_.flip()) made.targets = {{"the cup", "the cup"}};
        return made;
    }

    test::Dice& dice_;
};

}  // namespace
}  // namespace extkit::multitask

extkit::multitask::Playbook extkit::test::random_playbook(Dice& dice) {
    return multitask::PlaybookMaker(dice).make();
}

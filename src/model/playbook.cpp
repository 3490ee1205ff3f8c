#include "extkit/model/playbook.hpp"

#include "model/machine_actions.hpp"
#include "model/plane.hpp"
#include "model/playbook_checks.hpp"
#include "model/playbook_walk.hpp"

namespace extkit::multitask {

namespace {

using Kind = Problem::Kind;
using Names = std::unordered_map<std::string_view, Origin>;

class Validator {
public:
    explicit Validator(const Playbook& playbook) : playbook_(playbook) {}

    std::vector<Problem> run() {
        unique_names(playbook_.constraints, "a constraint");
        interactions_ = unique_names(playbook_.interactions, "an interaction");
        unique_names(playbook_.scenes, "a scene");
        unique_names(playbook_.scenarios, "a scenario");
        brains_ = unique_names(playbook_.brains, "a machine");
        validate_parts(playbook_, problems_);
        for (const Interaction& interaction : playbook_.interactions) check(interaction);
        if (playbook_.postures) {
            for (const PostureChange& change : *playbook_.postures) {
                check_time(change.duration, "the length of a change of posture", change.origin);
            }
        }
        for (const Scene& scene : playbook_.scenes) check(scene);
        for (const Scenario& scenario : playbook_.scenarios) check(scenario);
        for (const machine::Machine& brain : playbook_.brains) {
            machine::for_each_action(brain, [this](const machine::Action& action) { check(action); });
        }
        return std::move(problems_);
    }

private:
    template <typename Named>
    Names unique_names(const std::vector<Named>& all, std::string_view noun, Names names = {}) {
        for (const Named& one : all) {
            const auto [first, added] = names.emplace(one.name, one.origin);
            if (added) continue;
            problems_.push_back({Kind::duplicate_name,
                                 "there is already " + std::string(noun) + " named " + ticked(one.name), one.origin,
                                 one.name, first->second});
        }
        return names;
    }

    void require(bool holds, Kind kind, std::string_view message, Origin origin) {
        if (!holds) problems_.push_back({kind, std::string(message), origin});
    }

    void check_time(double seconds, std::string_view what, Origin origin) {
        if (seconds >= 0 && seconds <= longest_time) return;
        const char* reason = seconds < 0 ? " cannot be negative" : " can be at most 1,000,000,000 seconds";
        problems_.push_back({Kind::bad_value, std::string(what) + reason, origin});
    }

    void check_point(Point point, Origin origin) {
        require(in_range(point), Kind::bad_geometry, "a coordinate is more than 1,000 km away", origin);
    }

    void check(const Interaction& interaction) {
        for (const auto* steps : {&interaction.begin, &interaction.repeat, &interaction.loop, &interaction.end}) {
            for (const Step& step : *steps) {
                check_time(step.duration, "the length of a step", step.origin);
                check_time(step.cooldown, "a cooldown", step.origin);
                require(step.weight >= 0 && step.weight <= 1e9, Kind::bad_value,
                        "the weight of a step must be from 0 to 1,000,000,000", step.origin);
            }
        }
        const std::vector<Step>& loop = interaction.loop;
        require(std::isfinite(interaction.priority), Kind::bad_value, "the priority is not a finite number",
                interaction.origin);
        if (loop.empty()) return;
        require(std::any_of(loop.begin(), loop.end(), [](const Step& step) { return step.weight != 0; }),
                Kind::bad_value, "every step of the `Loop` has weight 0, so none can be drawn", loop.front().origin);
        require(interaction.repeat.empty(), Kind::bad_value,
                "the `Loop` would never run, since the interaction ends by itself after its `Repeat`",
                loop.front().origin);
    }

    template <typename Thing>
    void check_pose(const Thing& thing) {
        check_point(thing.position, thing.origin);
        require(std::isfinite(thing.heading), Kind::bad_geometry, "the heading is not a finite number", thing.origin);
    }

    void check_ground(const Scene& scene) {
        if (const auto& floor = scene.floor) {
            check_point(in_range(floor->from) ? floor->to : floor->from, floor->origin);
            require(floor->from.x != floor->to.x && floor->from.y != floor->to.y, Kind::bad_geometry,
                    "the floor has no area", floor->origin);
        }
        require(scene.walls.size() <= most_walls, Kind::too_large, "a scene can have at most 100,000 walls",
                scene.origin);
        for (const Wall& wall : scene.walls) {
            check_point(in_range(wall.from) ? wall.to : wall.from, wall.origin);
            require(!(distance(wall.from, wall.to) < 1e-6), Kind::bad_geometry, "the wall has no length", wall.origin);
        }
    }

    void check(const Scene& scene) {
        check_ground(scene);
        unique_names(scene.actors, "an object or actor", unique_names(scene.objects, "an object"));
        for (const Object& object : scene.objects) {
            check_pose(object);
            for (const ObjectSlot& slot : object.slots) check_point(slot.offset, slot.origin);
            require(object.taken <= object.places, Kind::bad_value, "more places are taken than the surface has",
                    object.origin);
        }
        for (const Actor& actor : scene.actors) {
            check_pose(actor);
            require(actor.speed >= 1e-3 && actor.speed <= farthest, Kind::bad_value,
                    "the walking speed must be from 0.001 to 1,000,000 metres a second", actor.origin);
            require(actor.view >= 0 && actor.view <= 360, Kind::bad_geometry,
                    "the angle of `View` must be from 0 to 360 degrees", actor.origin);
            actors_[&scene].emplace(actor.name, actor.origin);
            if (actor.brain.empty() || brains_.contains(actor.brain)) continue;
            problems_.push_back(
                {Kind::unknown_brain, "there is no machine " + ticked(actor.brain), actor.brain_origin, actor.brain});
        }
    }

    void check(const Scenario& scenario) {
        check_time(scenario.duration, "the duration", scenario.origin);
        const Scene* scene = named_or_only(playbook_.scenes, scenario.scene);
        if (!scene) {
            problems_.push_back({Kind::unknown_scene,
                                 scenario.scene.empty() ? "the scenario does not say which `Scene` it plays in"
                                                        : "there is no scene " + ticked(scenario.scene),
                                 scenario.origin, scenario.scene});
        }
        const Order* previous = nullptr;
        for (const Order& order : scenario.orders) {
            // One `Queue` gives several orders, which share its mistakes.
            if (!previous || previous->time != order.time) check_time(order.time, "the time", order.origin);
            const bool same_block = previous && previous->origin == order.origin && previous->actor == order.actor;
            if (scene && !same_block && !actors_[scene].contains(order.actor)) {
                problems_.push_back({Kind::unknown_actor,
                                     "scene " + ticked(scene->name) + " has no actor " + ticked(order.actor),
                                     order.origin, order.actor, scene->origin});
            }
            check_interaction(order.interaction, order.origin);
            if (scene) check_targets(order, *scene);
            previous = &order;
        }
    }

    static std::string fault_of(const OrderTarget& target, const Order& order, const Scene& scene) {
        if (target.object == order.actor) return "an actor cannot be its own target";
        const std::string unfit = ticked(target.object) + " has no name, tag or slot " + ticked(target.name);
        if (const Actor* actor = named_or_only(scene.actors, target.object); actor && actor->name == target.object)
            return answers_to(*actor, target.name) ? "" : unfit;
        const Object* object = named_or_only(scene.objects, target.object);
        if (!object || object->name != target.object)
            return "scene " + ticked(scene.name) + " has no object or actor " + ticked(target.object);
        const auto is_kind = [&](const ObjectSlot& slot) { return slot.kind == target.name; };
        return answers_to(*object, target.name) || std::ranges::any_of(object->slots, is_kind) ? "" : unfit;
    }

    void check_targets(const Order& order, const Scene& scene) {
        Names seen;
        for (const OrderTarget& target : order.targets) {
            std::string fault = seen.emplace(target.name, target.origin).second
                                    ? fault_of(target, order, scene)
                                    : ticked(target.name) + " already has a target";
            if (!fault.empty())
                problems_.push_back({Kind::bad_target, std::move(fault), target.origin, target.object, scene.origin});
        }
    }

    void check(const machine::Action& action) {
        if (action.kind != machine::Action::Kind::call || !drives_actor(action.name)) return;
        require(!action.arguments.empty(), Kind::bad_value, ticked(action.name) + " needs the name of an interaction",
                action.origin);
        for (std::size_t i = 0; i < action.arguments.size(); ++i) {
            if (machine::computed_argument(action, i) != nullptr) continue;
            const auto* name = std::get_if<std::string>(&action.arguments[i]);
            require(name != nullptr, Kind::bad_value, ticked(action.name) + " takes only names of interactions",
                    action.origin);
            if (name) check_interaction(*name, action.origin);
        }
    }

    void check_interaction(const std::string& name, Origin origin) {
        if (interactions_.contains(name)) return;
        problems_.push_back({Kind::unknown_interaction, "there is no interaction " + ticked(name), origin, name});
    }

    const Playbook& playbook_;
    std::vector<Problem> problems_;
    Names interactions_;
    Names brains_;
    std::unordered_map<const Scene*, Names> actors_;
};

}  // namespace

std::vector<Problem> validate(const Playbook& playbook) {
    return Validator(playbook).run();
}

}  // namespace extkit::multitask

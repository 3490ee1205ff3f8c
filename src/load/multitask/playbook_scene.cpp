#include "base/suggest.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/interactions.hpp"
#include "document/reporting.hpp"
#include "load/locomotion/foot_chassis.hpp"
#include "load/multitask/playbook_parts.hpp"

namespace extkit::multitask {

namespace {

/// Reads a block that objects and actors both take, if it is one.
template <typename Thing>
bool read_common(PartsReader& parts, Node block, Thing& thing) {
    if (block.is("position")) {
        if (const auto at = parts.only_numbers(block, 2, "{Position x y}")) thing.position = {(*at)[0], (*at)[1]};
    } else if (block.is("heading")) {
        parts.read_number(block, "{Heading degrees}", thing.heading);
    } else if (block.is("tag")) {
        const auto tags = parts.is_leaf(block, 1, any_count, R"({Tag "name"...})") ? parts.words(block) : std::nullopt;
        if (tags) thing.tags.insert(thing.tags.end(), tags->begin(), tags->end());
    } else if (block.is("property")) {
        const auto words =
            parts.is_leaf(block, 2, 2, R"({Property "key" "value"})") ? parts.words(block) : std::nullopt;
        if (words) thing.properties.push_back({(*words)[0], (*words)[1], block.id()});
    } else if (block.is("imposes")) {
        parts.reader().count(block, 0, 0, "{Imposes PART...}");
        parts.read_parts(block, thing.imposes);
    } else {
        return false;
    }
    return true;
}

void read_slot(PartsReader& parts, Node block, Object& object) {
    const std::size_t values = block.value(1) ? 3 : 1;
    if (!parts.is_leaf(block, values, values, R"({Slot "kind" ahead left})")) return;
    const std::optional<std::string> kind = parts.word(block.value(0));
    std::optional<std::vector<double>> offset = parts.numbers(block, 1);
    if (!kind || !offset) return;
    offset->resize(2);
    object.slots.push_back({*kind, {(*offset)[0], (*offset)[1]}, block.id()});
}

void read_surface(PartsReader& parts, Node block, Object& object) {
    const std::size_t findings_before = problem_count(parts.reader());
    if (parts.reader().count(block, 1, 1, "{Surface places {Taken n}}"))
        parts.read_count(block.value(0), object.places);
    if (problem_count(parts.reader()) != findings_before) return;
    for (const Node inner : block.blocks()) {
        constexpr std::string_view keys[] = {"Taken"};
        if (!inner.is("taken")) {
            parts.reject(inner, keys);
        } else if (parts.is_leaf(inner, 1, 1, "{Taken places}")) {
            parts.read_count(inner.value(0), object.taken);
        }
    }
}

Object read_object(PartsReader& parts, Node block, std::string name) {
    Object object{.name = std::move(name), .origin = block.id()};
    for (const Node inner : block.blocks()) {
        constexpr std::string_view keys[] = {"Position", "Heading",  "Tag",     "Slot",
                                             "Surface",  "Property", "Imposes", "Portable"};
        if (inner.is("portable")) {
            object.portable = parts.is_leaf(inner, 0, 0, "{Portable}");
        } else if (inner.is("slot")) {
            read_slot(parts, inner, object);
        } else if (inner.is("surface")) {
            read_surface(parts, inner, object);
        } else if (!read_common(parts, inner, object)) {
            parts.reject(inner, keys);
        }
    }
    return object;
}

void read_name(PartsReader& parts, Node block, std::string_view shape, std::string& target) {
    if (parts.is_leaf(block, 1, 1, shape)) target = parts.word(block.value(0)).value_or(target);
}

void read_speed(Reader& reader, Node block, Actor& actor) {
    if (const std::optional<FootChassis> chassis = read_foot_chassis(reader, block)) {
        actor.speed = metres_per_second(chassis->speed(Method::run, Gait::walk));
    } else if (const Node other = block["chassis"]) {
        raise(reader, interaction_rule("malformed-playbook"), other, "an actor can walk only with a foot chassis")
            .help(R"(write {Chassis "foot" {Run {Walk speed animation turn}}})");
    }
}

Actor read_actor(PartsReader& parts, Node block, std::string name) {
    Actor actor{.name = std::move(name), .origin = block.id()};
    for (const Node inner : block.blocks()) {
        constexpr std::string_view keys[] = {"Position", "Heading", "Tag",      "Posture", "Chassis",
                                             "Brain",    "View",    "Property", "Imposes"};
        if (inner.is("posture")) {
            read_name(parts, inner, R"({Posture "name"})", actor.posture);
        } else if (inner.is("brain")) {
            read_name(parts, inner, R"({Brain "machine"})", actor.brain);
            actor.brain_origin = inner.id();
        } else if (inner.is("view")) {
            parts.read_number(inner, "{View degrees}", actor.view);
        } else if (!inner.is("chassis") && !read_common(parts, inner, actor)) {
            parts.reject(inner, keys);
        }
    }
    read_speed(parts.reader(), block, actor);
    return actor;
}

/// A file's only scene or scenario may go without a name. It is then called by its key.
std::optional<std::string> optional_name(PartsReader& parts, Node block, std::string_view shape) {
    return block.value(0) ? parts.declared_name(block, shape) : lower(block.key());
}

constexpr std::string_view queue_keys[] = {"Target"};

/// Any other block in a `Queue` is more likely to follow a missing brace.
bool may_be_target(Node block) {
    return block.is("target") || !closest(block.key(), queue_keys).empty();
}

/// Each belongs to the interaction that is named last before it.
void read_targets(PartsReader& parts, Node queue, std::span<Order> orders) {
    std::vector<std::uint32_t> values;
    for (const Node value : queue.values()) values.push_back(value.id());
    for (const Node block : queue.blocks()) {
        const auto before = std::ranges::lower_bound(values, block.id()) - values.begin();
        if (!block.is("target")) {
            parts.reject(block, queue_keys);
        } else if (before < 2) {
            raise(parts.reader(), interaction_rule("malformed-playbook"), block, "this `Target` follows no interaction")
                .help(R"(write {Queue "actor" "interaction" {Target "tag" "name"}})");
        } else if (const auto words =
                       parts.is_leaf(block, 2, 2, R"({Target "tag" "name"})") ? parts.words(block) : std::nullopt) {
            orders[before - 2].targets.push_back({(*words)[0], (*words)[1], block.id()});
        }
    }
}

/// Reads a `Queue` or a `Cancel`, if it is one.
bool read_orders(PartsReader& parts, Node block, double time, Scenario& scenario) {
    if (!block.is("queue") && !block.is("cancel")) return false;
    const std::string shape = "{" + std::string(block.key()) + R"( "actor" "interaction"...})";
    const NodeRange inner = block.blocks();
    const bool has_targets = block.is("queue") && std::any_of(inner.begin(), inner.end(), may_be_target);
    const bool is_sound =
        has_targets ? parts.reader().count(block, 2, any_count, shape) : parts.is_leaf(block, 2, any_count, shape);
    const auto names = is_sound ? parts.words(block) : std::nullopt;
    if (!names) return true;
    for (std::size_t i = 1; i < names->size(); ++i) {
        scenario.orders.push_back({time, names->front(), (*names)[i], block.is("cancel"), block.id()});
    }
    read_targets(parts, block, std::span(scenario.orders).last(names->size() - 1));
    return true;
}

void read_at(PartsReader& parts, Node block, Scenario& scenario) {
    Reader& reader = parts.reader();
    double time = reader.count(block, 1, 1, "{At seconds ORDER...}") ? reader.number(block.value(0)).value_or(0) : 0;
    if (time < 0) {
        raise(reader, interaction_rule("malformed-playbook"), block.value(0), "the time of `At` cannot be negative")
            .help("count seconds from the start of the scenario");
        time = 0;
    }
    for (const Node inner : block.blocks()) {
        constexpr std::string_view keys[] = {"Queue", "Cancel"};
        if (!read_orders(parts, inner, time, scenario)) parts.reject(inner, keys);
    }
}

}  // namespace

std::optional<Scene> read_scene(PartsReader& parts, Node block) {
    const std::optional<std::string> name = optional_name(parts, block, R"({Scene "name" ...})");
    if (!name) return std::nullopt;
    Scene scene{.name = *name, .origin = block.id()};
    for (const Node inner : block.blocks()) {
        if (inner.is("floor")) {
            const auto at = parts.only_numbers(inner, 4, "{Floor x0 y0 x1 y1}");
            if (at) scene.floor = Floor{{(*at)[0], (*at)[1]}, {(*at)[2], (*at)[3]}, inner.id()};
        } else if (inner.is("wall")) {
            const auto at = parts.only_numbers(inner, 4, "{Wall x0 y0 x1 y1}");
            if (at) scene.walls.push_back({{(*at)[0], (*at)[1]}, {(*at)[2], (*at)[3]}, inner.id()});
        } else if (inner.is("object")) {
            const auto object = parts.declared_name(inner, R"({Object "name" ...})");
            if (object) scene.objects.push_back(read_object(parts, inner, *object));
        } else if (inner.is("actor")) {
            const auto actor = parts.declared_name(inner, R"({Actor "name" ...})");
            if (actor) scene.actors.push_back(read_actor(parts, inner, *actor));
        } else {
            constexpr std::string_view keys[] = {"Floor", "Wall", "Object", "Actor"};
            parts.reject(inner, keys);
        }
    }
    return scene;
}

std::optional<Scenario> read_scenario(PartsReader& parts, Node block) {
    const std::optional<std::string> name = optional_name(parts, block, R"({Scenario "name" ...})");
    if (!name) return std::nullopt;
    Scenario scenario{.name = *name, .origin = block.id()};
    for (const Node inner : block.blocks()) {
        constexpr std::string_view keys[] = {"Scene", "Duration", "Queue", "Cancel", "At"};
        if (inner.is("scene")) {
            read_name(parts, inner, R"({Scene "name"})", scenario.scene);
        } else if (inner.is("duration")) {
            parts.read_number(inner, "{Duration seconds}", scenario.duration);
        } else if (inner.is("at")) {
            read_at(parts, inner, scenario);
        } else if (!read_orders(parts, inner, 0, scenario)) {
            parts.reject(inner, keys);
        }
    }
    return scenario;
}

}  // namespace extkit::multitask

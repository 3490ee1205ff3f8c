#include "extkit/load/playbook.hpp"

#include <cmath>

#include "base/decimal.hpp"
#include "base/numbers.hpp"
#include "extkit/load/write.hpp"
#include "load/write/parts.hpp"
#include "load/write/writing.hpp"

namespace extkit::multitask {
namespace {

void add_unless_default(Writer& writer, std::string_view key, double value, double usual) {
    if (value != usual) writer.block(key, {value});
}

void add_settings(Writer& writer, std::string_view key, const std::vector<Setting>& settings) {
    for (const Setting& setting : settings) writer.block(key, {setting.object, setting.key, setting.value});
}

void add_steps(Writer& writer, std::string_view key, const std::vector<Step>& steps,
               const std::vector<Literal>& values = {}) {
    if (steps.empty()) return;
    writer.open(key, values);
    for (const Step& step : steps) {
        writer.open("Step", {step.name, step.duration});
        add_settings(writer, "Set", step.sets);
        for (const Transfer& transfer : step.transfers) writer.block(transfer.take ? "Take" : "Put", {transfer.object});
        add_unless_default(writer, "Weight", step.weight, Step().weight);
        add_unless_default(writer, "Cooldown", step.cooldown, Step().cooldown);
        writer.close();
    }
    writer.close();
}

void add_interaction(Writer& writer, const Interaction& interaction) {
    writer.open("Interaction", {interaction.name});
    add_parts(writer, interaction.parts);
    add_settings(writer, "Requires", interaction.requirements);
    add_unless_default(writer, "Priority", interaction.priority, Interaction().priority);
    if (interaction.must_run) writer.block("MustRun");
    if (interaction.urgent) writer.block("Urgent");
    add_steps(writer, "Begin", interaction.begin);
    add_steps(writer, "Repeat", interaction.repeat, {interaction.times});
    add_steps(writer, "Loop", interaction.loop);
    add_steps(writer, "End", interaction.end);
    writer.close();
}

/// Opens an object or an actor, with the blocks that both take.
template <typename Thing>
void open_thing(Writer& writer, std::string_view key, const Thing& thing) {
    writer.open(key, {thing.name}).block("Position", {thing.position.x, thing.position.y});
    add_unless_default(writer, "Heading", thing.heading, Thing().heading);
    if (!thing.tags.empty()) writer.block("Tag", literals_of(thing.tags));
    for (const Property& property : thing.properties) writer.block("Property", {property.key, property.value});
    if (thing.imposes.empty()) return;
    add_parts(writer.open("Imposes"), thing.imposes);
    writer.close();
}

void add_object(Writer& writer, const Object& object) {
    open_thing(writer, "Object", object);
    for (const ObjectSlot& slot : object.slots) {
        writer.open("Slot", {slot.kind});
        if (slot.offset != Point()) writer.value(slot.offset.x).value(slot.offset.y);
        writer.close();
    }
    if (object.places > 0 || object.taken > 0) {
        writer.open("Surface", {object.places});
        if (object.taken > 0) writer.block("Taken", {object.taken});
        writer.close();
    }
    if (object.portable) writer.block("Portable");
    writer.close();
}

/// Multiplying does not always undo the loader's division, so the numbers next to the product are tried too.
double kilometres_per_hour_for(double speed) {
    const double product = speed * 3.6;
    const double rounded = parse_decimal(short_number(product, 9)).value_or(product);
    for (const double each : {rounded, product, std::nextafter(product, 0.0), std::nextafter(product, HUGE_VAL)}) {
        if (metres_per_second(each) == speed) return each;
    }
    return product;
}

void add_actor(Writer& writer, const Actor& actor) {
    const Actor usual;
    open_thing(writer, "Actor", actor);
    if (actor.posture != usual.posture) writer.block("Posture", {actor.posture});
    add_unless_default(writer, "View", actor.view, usual.view);
    if (actor.speed != usual.speed) {
        // A playbook uses only the speed of the row.
        const double speed = kilometres_per_hour_for(actor.speed);
        writer.open("Chassis", {"foot"}).open("Run").block("Walk", {speed, speed, 360}).close().close();
    }
    if (!actor.brain.empty()) writer.block("Brain", {actor.brain});
    writer.close();
}

void add_scene(Writer& writer, const Scene& scene) {
    writer.open("Scene", {scene.name});
    if (const auto& floor = scene.floor)
        writer.block("Floor", {floor->from.x, floor->from.y, floor->to.x, floor->to.y});
    for (const Wall& wall : scene.walls) writer.block("Wall", {wall.from.x, wall.from.y, wall.to.x, wall.to.y});
    for (const Object& object : scene.objects) add_object(writer, object);
    for (const Actor& actor : scene.actors) add_actor(writer, actor);
    writer.close();
}

void add_scenario(Writer& writer, const Scenario& scenario) {
    writer.open("Scenario", {scenario.name});
    if (!scenario.scene.empty()) writer.block("Scene", {scenario.scene});
    writer.block("Duration", {scenario.duration});
    for (const Order& order : scenario.orders) {
        if (order.time != 0) writer.open("At", {order.time});
        writer.open(order.cancel ? "Cancel" : "Queue", {order.actor, order.interaction});
        for (const OrderTarget& target : order.targets) writer.block("Target", {target.name, target.object});
        writer.close();
        if (order.time != 0) writer.close();
    }
    writer.close();
}

void add_playbook(Writer& writer, const Playbook& playbook) {
    if (playbook.postures) {
        writer.open("Postures");
        for (const PostureChange& change : *playbook.postures)
            writer.block("Change", {change.from, change.to, change.duration});
        writer.close();
    }
    for (const Constraint& constraint : playbook.constraints) {
        add_parts(writer.open("Constraint", {constraint.name}), constraint.parts);
        writer.close();
    }
    for (const Interaction& interaction : playbook.interactions) add_interaction(writer, interaction);
    for (const Scene& scene : playbook.scenes) add_scene(writer, scene);
    for (const Scenario& scenario : playbook.scenarios) add_scenario(writer, scenario);
    for (const machine::Machine& brain : playbook.brains) add_machine(writer, brain);
}

}  // namespace
}  // namespace extkit::multitask

namespace extkit {

Loaded<std::string> write_playbook(const multitask::Playbook& playbook) {
    Writer writer;
    multitask::add_playbook(writer, playbook);
    return checked_text(writer, load_playbook);
}

}  // namespace extkit

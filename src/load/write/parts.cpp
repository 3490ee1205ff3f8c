#include "load/write/parts.hpp"

#include "load/write/writing.hpp"
#include "model/playbook_checks.hpp"

namespace extkit::multitask {
namespace {

struct PartWriter {
    void operator()(const Channel& channel) const {
        if (channel.name == "posture" || channel.name == "gaze") {
            writer.open(capitalised(channel.name));
        } else {
            writer.open("Channel", {channel.name});
        }
        for (const std::string& value : channel.values) writer.value(value);
        writer.close();
    }

    void operator()(const Hold& hold) const {
        writer.open("Hold", {hold.item});
        if (hold.hand != Hand::either) writer.value(Literal::word(to_string(hold.hand)));
        writer.close();
    }

    void operator()(const Circle& circle) const {
        if (circle.object.empty()) {
            writer.block("Circle", {circle.centre.x, circle.centre.y, circle.radius});
        } else {
            writer.block("Circle", {circle.object, circle.radius});
        }
    }

    void operator()(const Polygon& polygon) const {
        writer.open("Polygon");
        for (const Point corner : polygon.corners) writer.value(corner.x).value(corner.y);
        writer.close();
    }

    void operator()(const Facing& facing) const {
        writer.block("Facing",
                     {facing.object.empty() ? Literal(facing.heading) : Literal(facing.object), facing.tolerance});
    }

    void operator()(const Free& free) const { writer.block("Free", {Literal::word(to_string(free.hand))}); }
    void operator()(const Cone& cone) const { writer.block("Cone", {cone.object, cone.inner, cone.outer, cone.angle}); }
    void operator()(const Slot& slot) const { writer.block("Slot", {slot.kind}); }
    void operator()(const Sight& sight) const { writer.block("Sight", {sight.object}); }
    void operator()(const Surface& surface) const { writer.block("Surface", {surface.object}); }
    void operator()(const Use& use) const { writer.block("Use", {use.constraint}); }
    void operator()(const Any& any) const { add_group("Any", any.parts); }
    void operator()(const All& all) const { add_group("All", all.parts); }

    void add_group(std::string_view key, const std::vector<Part>& parts) const {
        writer.open(key);
        add_parts(writer, parts, depth + 1);
        writer.close();
    }

    Writer& writer;
    std::size_t depth = 0;
};

}  // namespace

void add_parts(Writer& writer, const std::vector<Part>& parts, std::size_t depth) {
    if (depth == deepest_parts) {
        writer.fail("parts are nested more than " + std::to_string(deepest_parts) + " deep");
        return;
    }
    for (const Part& part : parts) std::visit(PartWriter{writer, depth}, part.what);
}

}  // namespace extkit::multitask

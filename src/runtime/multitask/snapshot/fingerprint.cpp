#include "runtime/multitask/snapshot/fingerprint.hpp"

#include <bit>

#include "runtime/multitask/geometry/walls.hpp"

namespace extkit::multitask {

namespace {

/// FNV-1a, over values in a form that is the same on every platform.
class Hasher {
public:
    explicit Hasher(const Program& program) : program_(program) {}

    template <typename... Values>
    std::uint64_t of(const Values&... values) {
        (add(values), ...);
        return hash_;
    }

    /// Recurses over clauses, which `validate` has shown to be shallow. A `Use` is its constraint's clause.
    void add_clause(Index index) {
        if (index == none) return add_number(0);
        const Clause& clause = program_.clauses[index];
        if (clause.op != Op::all && clause.op != Op::any) {
            add_number(3 + clause.part->what.index());
            return std::visit([this](const auto& what) { this->add_part(what); }, clause.part->what);
        }
        of(clause.op == Op::all ? 1.0 : 2.0, static_cast<double>(clause.count));
        for (const Index child : program_.children_of(clause)) add_clause(child);
    }

private:
    void add_byte(std::uint64_t byte) { hash_ = (hash_ ^ (byte & 0xFFU)) * 0x100'0000'01B3; }
    void add_number(std::uint64_t number) {
        for (unsigned shift = 0; shift < 64; shift += 8) add_byte(number >> shift);
    }

    void add(double number) { add_number(std::bit_cast<std::uint64_t>(number + 0.0)); }
    void add(const std::string& text) {
        add_number(text.size());
        for (const char letter : text) add_byte(static_cast<unsigned char>(letter));
    }
    template <typename Item>
    void add(const std::vector<Item>& items) {
        add_number(items.size());
        for (const Item& item : items) add(item);
    }
    void add(Hand hand) { add_number(static_cast<std::uint64_t>(hand)); }
    void add(Point point) { of(point.x, point.y); }
    void add(const Segment& wall) { of(wall.from, wall.to); }
    void add(const Setting& setting) { of(setting.object, setting.key, setting.value); }
    void add(const Transfer& transfer) { of(transfer.object, transfer.take); }
    void add(const Step& step) { of(step.name, step.duration, step.sets, step.weight, step.cooldown, step.transfers); }
    void add(const PostureChange& change) { of(change.from, change.to, change.duration); }
    void add(const Property& property) { of(property.key, property.value); }
    void add(const ObjectSlot& slot) { of(slot.kind, slot.offset); }
    void add(const OrderTarget& target) { of(target.name, target.object); }
    void add(const Order& order) { of(order.time, order.actor, order.interaction, order.cancel, order.targets); }

    void add_part(const Channel& part) { of(part.name, part.values); }
    void add_part(const Hold& part) { of(part.item, part.hand); }
    void add_part(const Free& part) { of(part.hand); }
    void add_part(const Circle& part) { of(part.object, part.centre, part.radius); }
    void add_part(const Cone& part) { of(part.object, part.inner, part.outer, part.angle); }
    void add_part(const Polygon& part) { of(part.corners); }
    void add_part(const Slot& part) { of(part.kind); }
    void add_part(const Sight& part) { of(part.object); }
    void add_part(const Facing& part) { of(part.object, part.heading, part.tolerance); }
    void add_part(const Surface& part) { of(part.object); }
    /// `Use`, `Any` and `All` are never the part of a clause.
    template <typename Group>
    void add_part(const Group& /*part*/) {}

    const Program& program_;
    std::uint64_t hash_ = 0xCBF2'9CE4'8422'2325;
};

}  // namespace

std::uint64_t fingerprint_of(const Program& program, const Declaration& thing) {
    Hasher hasher(program);
    hasher.add_clause(thing.imposes);
    if (const Object* one = thing.object) {
        return hasher.of(one->position, one->heading, one->tags, one->properties, one->slots, one->places, one->taken,
                         one->portable);
    }
    const Actor& one = *thing.actor;
    return hasher.of(one.position, one.heading, one.tags, one.properties, one.posture, one.speed, one.view, one.brain);
}

std::vector<SavedFingerprint> interaction_fingerprints(const Program& program) {
    std::vector<SavedFingerprint> found;
    for (InteractionId id = 0; id < program.interactions.size(); ++id) {
        const Interaction& one = program.playbook.interactions[id];
        Hasher hasher(program);
        hasher.add_clause(program.interactions[id].parts);
        found.push_back({one.name, hasher.of(one.requirements, one.begin, one.repeat, one.times, one.loop, one.end,
                                             one.priority, one.must_run, one.urgent)});
    }
    return found;
}

std::vector<SavedFingerprint> block_fingerprints(const Program& program, const Scene& scene,
                                                 std::string_view scenario) {
    const Playbook& playbook = program.playbook;
    const auto play = std::ranges::find(playbook.scenarios, scenario, &Scenario::name);
    return {{"postures", playbook.postures ? Hasher(program).of(*playbook.postures) : 0},
            {"floor", scene.floor ? Hasher(program).of(scene.floor->from, scene.floor->to) : 0},
            {"walls", Hasher(program).of(segments_of(scene.walls))},
            {"orders", play != playbook.scenarios.end() ? Hasher(program).of(play->orders) : 0}};
}

}  // namespace extkit::multitask

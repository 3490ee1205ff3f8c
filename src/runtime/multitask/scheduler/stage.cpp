#include "runtime/multitask/scheduler/stage.hpp"

#include "model/playbook_checks.hpp"

namespace extkit::multitask {

namespace {

const Scene& empty_scene() {
    static const Scene scene;
    return scene;
}

}  // namespace

void Matches::add(Index id, Point position) {
    if (entries_.empty() || entries_.back().id != id) entries_.push_back({id, position});
}

void Matches::sort() {
    constexpr std::size_t short_list = 16;
    if (entries_.size() <= short_list) return;
    Point spread;
    for (const Entry& entry : entries_) {
        const Point gap = entry.position - entries_.front().position;
        spread = {std::max(spread.x, std::abs(gap.x)), std::max(spread.y, std::abs(gap.y))};
    }
    by_x_ = spread.x >= spread.y;
    std::stable_sort(entries_.begin(), entries_.end(),
                     [this](const Entry& a, const Entry& b) { return key(a.position) < key(b.position); });
    sorted_ = true;
}

Index Matches::next(Cursor& cursor, Point from, double reach) const {
    if (!sorted_) return cursor.above < size() ? entries_[cursor.above++].id : none;
    if (!cursor.started) {
        const auto before = [&](const Entry& entry) { return key(entry.position) < key(from); };
        const auto middle = std::partition_point(entries_.begin(), entries_.end(), before) - entries_.begin();
        cursor = {true, static_cast<std::size_t>(middle), static_cast<std::size_t>(middle)};
    }
    while (cursor.below > 0 || cursor.above < size()) {
        const double down = cursor.below > 0 ? key(from) - key(entries_[cursor.below - 1].position) : endless;
        const double up = cursor.above < size() ? key(entries_[cursor.above].position) - key(from) : endless;
        if (std::min(down, up) > reach) break;
        const Entry& entry = entries_[down < up ? --cursor.below : cursor.above++];
        if (dot(entry.position - from, entry.position - from) <= reach * reach) return entry.id;
    }
    return none;
}

template <typename Model>
Thing& Stage::add(const Program& program, const Model& model, Index imposes) {
    const Index id = names_.add(model.name);
    Thing& thing = things.emplace_back();
    thing.name = model.name;
    thing.position = model.position;
    thing.heading = normal_heading(model.heading);
    thing.axis = direction(model.heading);
    thing.imposes = imposes;
    thing.names.push_back(program.symbols.find(model.name));
    for (const std::string& tag : model.tags) thing.names.push_back(program.symbols.find(tag));
    for (const Symbol name : thing.names) things_called_[name].add(id, model.position);
    for (const Property& property : model.properties) thing.properties[property.key] = property.value;
    return thing;
}

Stage::Stage(const Program& program, const Scene* scene)
    : scene_(scene ? scene : &empty_scene()),
      things_called_(program.symbols.size()),
      slots_of_kind_(program.symbols.size()),
      free_slots_(program.symbols.size()) {
    if (!scene) return;
    const SceneCode& code = program.scenes[static_cast<std::size_t>(scene - program.playbook.scenes.data())];
    things.reserve(code.imposes.size());
    for (const Object& object : scene->objects) {
        const auto id = static_cast<Index>(things.size());
        Thing& thing = add(program, object, code.imposes[id]);
        thing.places = object.places - object.taken;
        thing.first_slot = static_cast<Index>(slots.size());
        thing.slot_count = static_cast<Index>(object.slots.size());
        if (thing.imposes != none && thing.slot_count > 0) imposing_.push_back(id);
        for (const ObjectSlot& slot : object.slots) {
            const Symbol kind = program.symbols.find(slot.kind);
            const Point position = thing.position + turned(slot.offset, thing.axis);
            slots_of_kind_[kind].add(static_cast<Index>(slots.size()), position);
            slots.push_back({kind, id, slot.offset, position});
            release(static_cast<Index>(slots.size() - 1));
        }
    }
    for (const Actor& actor : scene->actors) add(program, actor, code.imposes[things.size()]).view = actor.view;
    for (Matches& matches : things_called_) matches.sort();
    for (Matches& matches : slots_of_kind_) matches.sort();
}

Index Stage::find(std::string_view name) const {
    return names_.find(name);
}

bool Stage::has(Index thing, const Setting& setting) const {
    const auto& properties = things[thing].properties;
    const auto found = properties.find(setting.key);
    return found != properties.end() && found->second == setting.value;
}

void Stage::move(Index thing, Point position, double heading) {
    Thing& moved = things[thing];
    if (moved.position != position) {
        for (const Symbol name : moved.names) things_called_[name].unsort();
    }
    moved.position = position;
    moved.heading = normal_heading(heading);
    moved.axis = direction(heading);
    for (StageSlot& slot : std::span(slots).subspan(moved.first_slot, moved.slot_count)) {
        slot.position = position + turned(slot.offset, moved.axis);
        slots_of_kind_[slot.kind].unsort();
    }
}

void Stage::release(Index slot) {
    std::vector<Index>& free = free_slots_[slots[slot].kind];
    slots[slot].holder = none;
    slots[slot].free_at = static_cast<Index>(free.size());
    free.push_back(slot);
}

void Stage::hold(Index actor, Index slot) {
    if (things[actor].held_slot != none) release(things[actor].held_slot);
    things[actor].held_slot = slot;
    if (slot == none) return;
    std::vector<Index>& free = free_slots_[slots[slot].kind];
    slots[slot].holder = actor;
    slots[free.back()].free_at = slots[slot].free_at;
    free[slots[slot].free_at] = free.back();
    free.pop_back();
}

const Scene* choose_scene(const Program& program, std::string_view name, std::string& error) {
    if (!program.problems.empty()) {
        error = program.problems.front().message;
        return nullptr;
    }
    const std::vector<Scene>& scenes = program.playbook.scenes;
    const Scene* scene = named_or_only(scenes, name);
    if (!scene && !name.empty()) error = "there is no scene " + ticked(name);
    if (!scene && name.empty() && !scenes.empty()) error = "there are several scenes, and none is named";
    return scene;
}

}  // namespace extkit::multitask

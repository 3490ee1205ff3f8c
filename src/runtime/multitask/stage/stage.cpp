#include "runtime/multitask/stage/stage.hpp"

#include "model/playbook_checks.hpp"

namespace extkit::multitask {

namespace {

const Scene& empty_scene() {
    static const Scene scene;
    return scene;
}

}  // namespace

Stage::Stage(const Program& program, const Scene* scene)
    : program_(program), scene_(scene ? scene : &empty_scene()), meanings_(program.symbols.size()) {
    if (!scene) return;
    for (const Segment& wall : segments_of(scene->walls)) walls.put(wall);
    things.reserve(program.code_of(*scene).things.size());
    for (const Declaration& model : program.code_of(*scene).things) {
        if (model.object) add(model.object->name, model, model.object->position, model.object->heading);
        if (model.actor) add(model.actor->name, model, model.actor->position, model.actor->heading);
    }
}

template <typename Model>
void Stage::copy_names(Thing& thing, const Model& model) {
    const auto add_name = [&](std::string_view text) {
        const Symbol name = program_.symbols.find(text);
        if (name == none || (!thing.names.empty() && name == thing.names.front())) return;
        thing.names.push_back(name);
        const Symbol own = family_of(name);
        const Symbol first = family_of(thing.names.front());
        if (own != first) meanings_[std::max(own, first)].family = std::min(own, first);
        if (thing.is_portable()) mark_portable(name);
        if (thing.is_actor()) meanings_[name].mobile = true;
    };
    add_name(thing.name);
    add_name(model.name);
    for (const std::string& tag : model.tags) add_name(tag);
    for (const Property& property : model.properties) thing.properties[property.key] = property.value;
}

Index Stage::add(std::string_view name, const Declaration& model, Point position, double heading) {
    const auto id = static_cast<Index>(things.size());
    names_.emplace(name, id);
    things.push_back({.name = name, .model = &model, .imposes = model.imposes});
    Thing& thing = things.back();
    thing.first_slot = static_cast<Index>(slots.size());
    if (const Object* object = model.object) {
        copy_names(thing, *object);
        thing.places = object->places;
        thing.taken = object->taken;
        thing.slot_count = static_cast<Index>(object->slots.size());
        for (const ObjectSlot& slot : object->slots)
            slots.push_back({program_.symbols.find(slot.kind), id, slot.offset});
    } else {
        copy_names(thing, *model.actor);
        thing.view = model.actor->view;
    }
    // Even a mobile thing gives a meaning to names that had none.
    ++layout_;
    move(id, position, heading);
    return id;
}

void Stage::remove(Index thing) {
    Thing& gone = things[thing];
    for (const Symbol name : gone.names) meanings_[name].things.erase(thing);
    for (Index slot = gone.first_slot; slot < gone.first_slot + gone.slot_count; ++slot) {
        meanings_[slots[slot].kind].slots.erase(slot);
        meanings_[slots[slot].kind].open_slots.erase(slot);
        all_slots_.erase(slot);
    }
    actors_.erase(thing);
    imposing_.erase(thing);
    names_.erase(gone.name);
    gone = {};
    ++layout_;
}

void Stage::move(Index thing, Point position, double heading) {
    Thing& moved = things[thing];
    moved.position = position;
    moved.heading = normal_heading(heading);
    moved.axis = direction(heading);
    if (moved.slot_count > 0 || (!moved.is_actor() && !moved.is_portable())) ++layout_;
    list(thing);
}

void Stage::list(Index id) {
    const Thing& thing = things[id];
    for (const Symbol name : thing.names) meanings_[name].things.put(id, thing.position);
    if (thing.is_actor()) actors_.put(id, thing.position);
    if (thing.imposes != none && thing.slot_count > 0) imposing_.put(id, thing.position);
    for (Index index = thing.first_slot; index < thing.first_slot + thing.slot_count; ++index) {
        StageSlot& slot = slots[index];
        slot.position = thing.position + turned(slot.offset, thing.axis);
        all_slots_.put(index, slot.position);
        meanings_[slot.kind].slots.put(index, slot.position);
        if (slot.holder == none || things[slot.holder].held_slot != index)
            meanings_[slot.kind].open_slots.put(index, slot.position);
    }
}

void Stage::hold(Index actor, Index needed, Index seat) {
    Thing& body = things[actor];
    for (const Index slot : {body.held_slot, body.seat}) {
        if (slot != none) slots[slot].holder = none;
    }
    if (const Index before = body.held_slot; before != needed) {
        if (before != none) meanings_[slots[before].kind].open_slots.put(before, slots[before].position);
        if (needed != none) meanings_[slots[needed].kind].open_slots.erase(needed);
    }
    body.held_slot = needed;
    body.seat = seat;
    for (const Index slot : {needed, seat}) {
        if (slot != none) slots[slot].holder = actor;
    }
}

Index Stage::find(std::string_view name) const {
    const auto found = names_.find(name);
    return found == names_.end() ? none : found->second;
}

Symbol Stage::family_of(Symbol name) const {
    while (meanings_[name].family != none) name = meanings_[name].family;
    return name;
}

bool Stage::has(Index thing, const Setting& setting) const {
    const auto& properties = things[thing].properties;
    const auto found = properties.find(setting.key);
    return found != properties.end() && found->second == setting.value;
}

bool Stage::has_slot(Index thing, Symbol kind) const {
    return std::ranges::any_of(std::span(slots).subspan(things[thing].first_slot, things[thing].slot_count),
                               [kind](const StageSlot& slot) { return slot.kind == kind; });
}

bool Stage::has_idler(Index slot, Index asker) const {
    if (slots[slot].holder == none) return false;
    const Thing& holder = things[slots[slot].holder];
    return holder.held_slot != slot && !holder.stays && (holder.asker == none || holder.asker == asker);
}

const Promise* Stage::find_promise(Promise like) const {
    like.actor = like.interaction = 0;
    const auto found = promises.lower_bound(like);
    return found != promises.end() && found->what() == like.what() ? &*found : nullptr;
}

std::string_view Stage::item_name(Symbol item) const {
    const Index symbols = program_.symbols.size();
    return item == none || item < symbols ? program_.symbols[item] : things[item - symbols].name;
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

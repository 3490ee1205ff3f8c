#include "model/playbook_checks.hpp"
#include "runtime/multitask/snapshot/fingerprint.hpp"
#include "runtime/multitask/snapshot/restorer.hpp"

namespace extkit::multitask {

namespace {

std::string subject_of(bool is_actor, std::string_view name) {
    return (is_actor ? "the actor " : "the object ") + ticked(name);
}

}  // namespace

Restorer::Restorer(const SavedWorld& world, Director& director)
    : world_(world), director_(director), program_(director.program_), stage_(director.stage_) {}

void Restorer::refuse(std::string why) {
    if (result_.ok()) result_.error = std::move(why);
}

bool Restorer::expect(bool holds, std::string_view otherwise) {
    if (!holds) refuse("it is damaged: " + std::string(otherwise));
    return holds;
}

void Restorer::note(std::string change) {
    result_.changes.push_back(std::move(change));
    edited_ = true;
}

Restored Restorer::run() {
    if (world_.clock < 0) return {"it is empty"};
    if (world_.scene != stage_.scene().name)
        return {"it is of the scene " + ticked(world_.scene) + ", not " + ticked(stage_.scene().name)};
    if (!expect(world_.now >= 0 && world_.now <= instant(world_.clock) && world_.clock <= longest_time,
                "its time is out of range"))
        return result_;
    director_.scenario_ = director_.host_.keep(world_.scenario);
    director_.clock_ = world_.clock;
    director_.now_ = world_.now;
    director_.counter_ = world_.counter;
    director_.seeds_ = Random(world_.seeds);

    compare_fingerprints();
    restore_things();
    restore_walls();
    for (const SavedThing& saved : world_.things) {
        const Index thing = result_.ok() && saved.actor ? things_.at(saved.name) : none;
        if (thing != none) restore_actor(*saved.actor, director_.performer_of(thing));
    }
    restore_agenda();
    restore_releases();
    if (!result_.ok()) return {result_.error};

    for (std::size_t i = 0; i < stage_.actors().size(); ++i) {
        if (director_.performers_[stage_.actors()[i]]) continue;
        director_.add_performer(stage_.actors()[i]);
    }
    for (std::size_t i = 0; i < stage_.actors().size(); ++i) {
        if (edited_) adapt(director_.performer_of(stage_.actors()[i]));
        director_.watch(director_.performer_of(stage_.actors()[i]));
    }
    return result_;
}

void Restorer::compare_fingerprints() {
    const std::vector<SavedFingerprint> current = interaction_fingerprints(program_);
    for (const SavedFingerprint& saved : world_.interactions) {
        interactions_.insert(saved.name);
        const InteractionId id = program_.interaction_names.find(saved.name);
        if (id == none || current[id].fingerprint != saved.fingerprint)
            note("the interaction " + ticked(saved.name) + (id == none ? " no longer exists" : " has changed"));
    }
    for (const SavedFingerprint& one : current) {
        if (!interactions_.contains(one.name)) note("the interaction " + ticked(one.name) + " is new");
    }
    for (const SavedFingerprint& block : block_fingerprints(program_, stage_.scene(), world_.scenario)) {
        const auto saved = std::ranges::find(world_.blocks, block.name, &SavedFingerprint::name);
        if (!expect(saved != world_.blocks.end(), "it has no fingerprint of the " + block.name)) return;
        if (saved->fingerprint == block.fingerprint) continue;
        note(block.name == "orders"  ? "the scenario's orders have changed, and the saved ones still hold"
             : block.name == "floor" ? "the floor has changed"
                                     : "the " + block.name + " have changed");
    }
}

Index Restorer::match_thing(const SavedThing& saved) {
    Index thing = stage_.find(saved.name);
    const Declaration* model = thing == none ? nullptr : stage_.things[thing].model;
    if (saved.model) model = program_.find_model(stage_.scene(), *saved.model);
    const std::string subject = subject_of(saved.actor.has_value(), saved.name);
    if (!model || (model->actor != nullptr) != saved.actor.has_value()) {
        note(subject + (saved.model ? " is gone, with its model " + ticked(*saved.model) : " no longer exists"));
        return none;
    }
    if (fingerprint_of(program_, *model) != saved.fingerprint) note(subject + " has changed");
    if (!saved.model) return thing;
    if (thing != none) {
        note(subject + " was added, and hides the new one of the scene");
        stage_.remove(thing);
    }
    expect(saved.pose.has_value(), subject + " has no position");
    thing = stage_.add(director_.host_.keep(saved.name), *model, {}, 0);
    stage_.things[thing].added = true;
    return thing;
}

void Restorer::restore_things() {
    for (const std::string& name : world_.removed) {
        if (const Index thing = stage_.find(name); thing != none) stage_.remove(thing);
    }
    for (const std::string& name : world_.portable_names) {
        if (const Symbol symbol = program_.symbols.find(name); symbol != none) stage_.mark_portable(symbol);
    }
    for (const SavedThing& saved : world_.things) {
        if (!expect(!things_.contains(saved.name), ticked(saved.name) + " is there twice")) break;
        const Index index = things_[saved.name] = match_thing(saved);
        if (index == none) continue;
        Thing& thing = stage_.things[index];
        if (saved.pose) stage_.move(index, saved.pose->position, saved.pose->heading);
        if (saved.taken) thing.taken = std::min(*saved.taken, thing.places);
        for (const SavedPair& property : saved.properties) thing.properties[property.name] = property.value;
    }
    director_.performers_.resize(stage_.things.size());
    director_.nobody_.resize(stage_.things.size());
    for (Index index = 0; index < stage_.things.size(); ++index) {
        const Thing& thing = stage_.things[index];
        if (!thing.model) continue;
        if (const auto saved = things_.find(thing.name); saved == things_.end() || saved->second != index) {
            note(subject_of(thing.is_actor(), thing.name) + " is new");
        } else if (thing.is_actor()) {
            director_.make_performer(index);
        }
    }
}

void Restorer::restore_walls() {
    for (const SavedWall& wall : world_.removed_walls) stage_.walls.erase(Segment::between(wall.from, wall.to));
    for (const SavedWall& saved : world_.added_walls) {
        const Segment wall = Segment::between(saved.from, saved.to);
        if (!expect(wall.is_sound(), "a wall has no length or is out of range")) return;
        if (!expect(world_.added_walls.size() <= most_walls, "it has too many walls")) return;
        stage_.walls.put(wall);
    }
}

void Restorer::restore_agenda() {
    using Kind = Director::Appointment::Kind;
    for (const SavedAppointment& saved : world_.agenda) {
        expect(saved.time >= world_.now, "an order lies in the past");
        const Index actor = thing_named(saved.actor);
        if (actor == none || !expect(stage_.things[actor].is_actor(), ticked(saved.actor) + " is no actor")) continue;
        if (!saved.request) {
            director_.appoint({saved.time, Kind::brain, saved.number, actor});
        } else if (std::optional<Queued> request = request_from(*saved.request)) {
            director_.appoint({saved.time, Kind::order, saved.number, actor, std::move(*request), saved.cancel});
        }
    }
}

void Restorer::restore_releases() {
    using Kind = Director::Release::Kind;
    for (const SavedRelease& saved : world_.releases) {
        const auto* word = std::ranges::find(release_kinds, saved.kind);
        if (!expect(word != release_kinds.end(), "nothing is released as " + ticked(saved.kind))) return;
        const Director::Release release{static_cast<Kind>(word - release_kinds.begin()),
                                        program_.symbols.find(saved.name),
                                        saved.thing ? thing_named(*saved.thing) : none, slot_of(saved.slot)};
        const bool is_whole =
            release.kind == Kind::news || (release.kind == Kind::slot ? release.slot : release.thing) != none;
        if (release.name != none && is_whole) director_.releases_.push_back(release);
    }
}

/// After an edit, nothing that it has planned can be trusted.
void Restorer::adapt(Performer& performer) {
    const std::vector<Point> way = director_.way_ahead(performer);
    const auto is_blocked = [this](Point from, Point to) {
        return stage_.walls.any_along(from, to, [&](const Segment& wall) { return wall.blocks(from, to); });
    };
    const bool is_for_nothing =
        director_.is_walking(performer) && !performer.deed->move->interaction.empty() && !performer.head.approach;
    if (is_for_nothing || std::adjacent_find(way.begin(), way.end(), is_blocked) != way.end())
        director_.halt(performer);
    director_.leave_seat_if_apart(performer.thing);
    director_.find_postures(performer);
    director_.upset(performer);
    if (performer.brain)
        director_.appoint({world_.now, Director::Appointment::Kind::brain, ++director_.counter_, performer.thing});
}

Index Restorer::thing_named(const std::string& name) {
    const auto found = things_.find(name);
    if (found != things_.end()) return found->second;
    expect(false, "it names " + ticked(name) + ", which is none of its objects and actors");
    return none;
}

std::vector<Index> Restorer::things_named(const std::vector<std::string>& names) {
    std::vector<Index> things;
    for (const std::string& name : names) {
        if (const Index thing = thing_named(name); thing != none) things.push_back(thing);
    }
    return things;
}

InteractionId Restorer::interaction_named(const std::string& name) {
    if (interactions_.contains(name)) return program_.interaction_names.find(name);
    expect(false, "it names " + ticked(name) + ", which is none of its interactions");
    return none;
}

Index Restorer::slot_of(const std::optional<SavedSlot>& saved) {
    const Index thing = saved ? thing_named(saved->object) : none;
    if (thing == none) return none;
    const Thing& object = stage_.things[thing];
    const Index slot = object.first_slot + saved->index;
    if (saved->index < object.slot_count && program_.symbols[stage_.slots[slot].kind] == saved->kind) return slot;
    expect(edited_, ticked(saved->object) + " has no such slot");
    return none;
}

std::string_view Restorer::kept_name(const std::string& name) {
    for (const Symbols* names : {&program_.symbols, &program_.interaction_names}) {
        if (const Symbol symbol = names->find(name); symbol != none) return (*names)[symbol];
    }
    return director_.host_.keep(name);
}

Restored restore_world(const SavedWorld& world, Director& director) {
    return Restorer(world, director).run();
}

}  // namespace extkit::multitask

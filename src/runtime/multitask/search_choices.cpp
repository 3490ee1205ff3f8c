// Which slot or thing a search tries next. In a long list the nearest comes first, since its walk rules out most
// others.

#include "runtime/multitask/search.hpp"

namespace extkit::multitask {

namespace {

/// How far from its object a part lets the actor be.
double max_distance_of(const Clause& clause) {
    if (clause.op == Op::circle) return std::get<Circle>(clause.part->what).radius + 2 * slack;
    return clause.op == Op::cone ? std::get<Cone>(clause.part->what).outer + 2 * slack : endless;
}

}  // namespace

Point Search::origin() const {
    return pin().value_or(query_.actor == none ? Point{} : stage_.things[query_.actor].position);
}

/// If the actor is already confined to a small area, only what is within `margin` of that area is of use.
void Search::narrow_to_region(Choice& choice, double margin) const {
    constexpr double small_area = 32;
    if (!choice.cursor.outwards || pin() || margin == endless) return;
    const Box box = region_.bounds();
    if (const double radius = distance(box.low, box.high) / 2; radius <= small_area) {
        choice.cursor.from = (box.low + box.high) * 0.5;
        choice.range = radius + margin + 4 * slack;
    }
}

Index Search::next_slot(Choice& choice, double reach) {
    if (state_.slot_object != none) {
        const Thing& object = stage_.things[state_.slot_object];
        return choice.tried < object.slot_count ? object.first_slot + choice.tried++ : none;
    }
    const Matches& all = stage_.slots_of_kind(state_.slot_kind);
    const Thing* actor = query_.actor == none ? nullptr : &stage_.things[query_.actor];
    const Index own = !actor ? none : actor->held_slot != none ? actor->held_slot : actor->seat;
    if (choice.tried++ == 0) {
        choice.cursor.from = origin();
        choice.cursor.outwards = all.is_long();
        narrow_to_region(choice, 0);
        if (own != none) return own;
    }
    const Matches& slots = query_.holders || muted(aspect::place) || loose_ ? all : stage_.open_slots(state_.slot_kind);
    if (choice.range != endless) reach = choice.range;
    const Index id = slots.next(choice.cursor, reach, candidates_);
    return id != none && id == own ? slots.next(choice.cursor, reach, candidates_) : id;
}

std::optional<Reach> Search::try_next_slot(Choice& choice) {
    choice.blame |= reach_world;
    const Point from = origin();
    const double reach = (query_.at ? 0 : judge_ ? judge_->longest_walk() : endless) + slack;
    for (Index id = next_slot(choice, reach); id != none; id = next_slot(choice, reach)) {
        const StageSlot& slot = stage_.slots[id];
        if (slot.kind != state_.slot_kind || distance(from, slot.position) > reach) continue;
        const bool taken = keeps_out(slot.holder) && !(query_.past_idlers && stage_.has_idler(id, query_.actor));
        if (taken && !muted(aspect::place)) continue;
        const Thing& object = stage_.things[slot.object];
        state_.slot = id;
        state_.place_unchecked = true;
        if (!muted(aspect::facing)) region_.add(Bearing{.heading = object.heading});
        return object.imposes == none ? 0 : apply(object.imposes, owner_slot);
    }
    return std::nullopt;
}

/// Every waiting part that uses the same name must hold too, so the strictest of them says how far to look.
void Search::begin_things(Choice& choice) {
    const Symbol name = program_.clauses[choice.task.clause].name;
    bool spatial = false;
    budget_.spend(tasks_.size() / 8);
    for (const Task& task : tasks_) {
        const Clause& clause = program_.clauses[task.clause];
        if (task.owner != choice.task.owner || clause.name != name) continue;
        choice.fetched = choice.fetched || clause.op == Op::hold;
        spatial = spatial || clause.aspect == aspect::place || clause.aspect == aspect::facing;
        if (!muted(aspect::place)) choice.tether = std::min(choice.tether, max_distance_of(clause));
    }
    choice.shapes_walk = choice.fetched || (spatial && !pin());
    choice.favourite = earlier_thing(choice.task.owner, name);
    choice.cursor.outwards = stage_.things_called(name).is_long();
    choice.cursor.from = origin();
    const Index owner = choice.task.owner;
    const bool may_be_in_hand = owner < query_.requests.size() && stage_.is_portable(name);
    if (choice.fetched) {
        choice.tether = arm_length + 2 * slack;
        if (query_.actor != none) choice.cursor.from = stage_.things[query_.actor].position;
    } else if (may_be_in_hand) {
        choice.tether = endless;
    } else {
        narrow_to_region(choice, choice.tether);
    }
}

std::optional<Reach> Search::try_next_thing(Choice& choice) {
    const Task task = choice.task;
    const Clause& clause = program_.clauses[task.clause];
    choice.reach = clause.reach | reach_world;
    choice.blame |= reach_world;
    const bool first_try = choice.tried++ == 0;
    if (const Index bound = bound_thing(task.owner, clause.name); bound != none) {
        choice.shapes_walk = false;
        return first_try ? std::optional(apply_to(task, bound)) : std::nullopt;
    }

    if (first_try) begin_things(choice);
    if (choice.fetched) choice.reach |= reach_hands;
    Index thing = choice.favourite;
    if (!first_try || thing == none) {
        const double walk = pin() && !choice.fetched ? 0 : judge_ ? judge_->longest_walk() : endless;
        const double reach = choice.range != endless ? choice.range : walk + choice.tether;
        do {
            thing = stage_.things_called(clause.name).next(choice.cursor, reach, candidates_);
        } while (thing != none && (thing == choice.favourite || thing == query_.actor));
    }
    if (thing == none) return std::nullopt;
    bindings_.push_back({task.owner, clause.name, thing});
    return apply_to(task, thing);
}

}  // namespace extkit::multitask

// What each kind of part does to the state of a search.

#include "runtime/multitask/search.hpp"

namespace extkit::multitask {

Reach Search::apply(Index index, Index owner) {
    const Clause& clause = program_.clauses[index];
    budget_.spend(1);
    // Sight is about the place and, through the actor's view, about the heading too.
    if ((muted(clause.aspect) && clause.op != Op::slot && clause.op != Op::sight) ||
        (!muted_clauses.empty() && muted_clauses[index]) || (loose_ && is_left_out(clause))) {
        return 0;
    }
    switch (clause.op) {
        case Op::all:
            for (const Index child : program_.children_of(clause)) {
                if (const Reach blame = apply(child, owner)) return blame;
            }
            return 0;
        case Op::any: tasks_.push_back({index, owner}); return 0;
        case Op::channel: return narrow_channel(clause) ? 0 : clause.reach;
        case Op::hold: return apply_hold({index, owner});
        case Op::free: {
            const Hand hand = std::get<Free>(clause.part->what).hand;
            return state_.hands.free(hand) && state_.rough_hands.free(hand) ? 0 : reach_hands;
        }
        case Op::slot: return apply_slot({index, owner}) ? 0 : reach_world;
        default: return apply_in_world({index, owner});
    }
}

/// Whether a loose search passes over it, because it depends on more than the fixed furniture.
bool Search::is_left_out(const Clause& clause) const {
    if (clause.aspect == aspect::surface || clause.op == Op::sight || clause.op == Op::gaze) return true;
    return clause.op != Op::slot && clause.name != none && stage_.is_mobile(clause.name);
}

Reach Search::apply_hold(Task task) {
    const Clause& clause = program_.clauses[task.clause];
    const Hand hand = std::get<Hold>(clause.part->what).hand;
    if (!stage_.is_portable(clause.name))
        return state_.hands.hold(clause.name, hand) && state_.rough_hands.hold(clause.name, hand) ? 0 : reach_hands;
    if (has_placed(task.owner, bound_thing(task.owner, clause.name))) return 0;
    // Full hands show here, before every book in town is tried.
    const Symbol family = program_.symbols.size() + stage_.family_of(clause.name);
    if (!state_.rough_hands.names(family) && !state_.rough_hands.hold(family, hand)) return reach_hands;
    return apply_in_world(task);
}

Reach Search::carry(Task task, Index thing) {
    const Thing& item = stage_.things[thing];
    if (!item.is_portable() || (keeps_out(item.carrier) && !query_.only_slots) || (judge_ && !judge_->can_fetch(thing)))
        return reach_world;
    carried_.push_back({task.owner, none, thing});
    const Hand hand = std::get<Hold>(program_.clauses[task.clause].part->what).hand;
    return state_.hands.hold(program_.symbols.size() + thing, hand) ? 0 : reach_hands | reach_world;
}

bool Search::has_placed(Index owner, Index thing) const {
    return owner < query_.requests.size() && includes(query_.requests[owner].placed, thing);
}

/// A thing in the hand is near, seen and faced wherever the actor goes.
bool Search::is_in_hand(Task task, Index thing) const {
    if (!stage_.things[thing].is_portable() || task.owner >= query_.requests.size()) return false;
    const InteractionCode& code = program_.interactions[query_.requests[task.owner].interaction];
    return includes(code.holds, program_.clauses[task.clause].name) ||
           (stage_.things[thing].in_hand && stage_.things[thing].carrier == query_.actor);
}

bool Search::narrow_channel(const Clause& clause) {
    const Index first_word = program_.channel(clause.aspect).first_word;
    std::uint64_t left = 0;
    for (Index i = 0; i < clause.count; ++i) {
        std::uint64_t& word = words_[first_word + i];
        const std::uint64_t narrowed = word & program_.masks[clause.first + i];
        if (narrowed != word) trail_.emplace_back(first_word + i, word);
        word = narrowed;
        left |= narrowed;
    }
    return left != 0;
}

bool Search::apply_slot(Task task) {
    const Symbol kind = program_.clauses[task.clause].name;
    Index object = state_.slot_object;
    bool possible = stage_.slots_of_kind(kind).size() > 0 && (state_.slot_kind == none || state_.slot_kind == kind);
    for (const Aim& aim :
         task.owner < query_.requests.size() ? query_.requests[task.owner].aims : std::span<const Aim>()) {
        const Index thing = aim.name == kind ? stage_.find(aim.thing) : none;
        if (thing == none || !stage_.has_slot(thing, kind)) continue;
        possible = possible && (object == none || object == thing) &&
                   (state_.slot == none || stage_.slots[state_.slot].object == thing);
        object = thing;
    }
    // With places muted a slot is still taken if there is one, for its heading and for what its object imposes.
    if (!possible) return muted(aspect::place);
    state_.slot_kind = kind;
    state_.slot_object = object;
    return true;
}

Reach Search::apply_in_world(Task task) {
    const Clause& clause = program_.clauses[task.clause];
    if (clause.name == none) {
        add_place(task, nullptr);
        return 0;
    }
    if (clause.op == Op::require && stage_.means_self(clause.name))
        return query_.actor == none ? 0 : apply_to(task, query_.actor);
    if (clause.op == Op::gaze) {
        // This shows that no television is a book, before each pair of them is tried.
        const Symbol family = stage_.family_of(clause.name);
        if (state_.gaze_family != none && state_.gaze_family != family) return reach_world;
        state_.gaze_family = family;
    }
    const Matches& things = stage_.things_called(clause.name);
    if (things.size() == 0 || (things.size() == 1 && things[0] == query_.actor)) {
        const bool holds = clause.op == Op::gaze
                               ? look_at(clause.name, static_cast<Index>(stage_.things.size()) + clause.name)
                               : muted(clause.aspect);
        return holds ? 0 : reach_world;
    }
    budget_.spend(bindings_.size() / 8);
    Index thing = bound_thing(task.owner, clause.name);
    if (thing == none && things.size() > 1) {
        tasks_.push_back(task);
        return 0;
    }
    if (thing == none) bindings_.push_back({task.owner, clause.name, thing = things[0]});
    return apply_to(task, thing);
}

Reach Search::apply_to(Task task, Index thing) {
    const Clause& clause = program_.clauses[task.clause];
    bool holds = true;
    switch (clause.op) {
        case Op::hold: return carry(task, thing);
        case Op::gaze: holds = look_at(clause.name, thing); break;
        case Op::surface: holds = has_placed(task.owner, thing) || take_place(task.owner, thing); break;
        case Op::put: holds = take_place(task.owner, thing); break;
        case Op::require: holds = meets(*clause.requirement, task.owner, thing); break;
        default:
            if (!is_in_hand(task, thing)) add_place(task, &stage_.things[thing]);
    }
    return holds ? 0 : reach_world;
}

void Search::add_place(Task task, const Thing* thing) {
    const Clause& clause = program_.clauses[task.clause];
    const auto& what = clause.part->what;
    state_.place_unchecked = true;
    if (const auto* circle = std::get_if<Circle>(&what)) {
        region_.add_shape(Disc{thing ? thing->position : circle->centre, circle->radius});
    } else if (const auto* polygon = std::get_if<Polygon>(&what)) {
        region_.add_shape(Outline{polygon->corners});
    } else if (const auto* facing = std::get_if<Facing>(&what)) {
        const std::optional<Point> target = thing ? std::optional(thing->position) : std::nullopt;
        region_.add(Bearing{target, normal_heading(facing->heading), facing->tolerance});
    } else if (const auto* cone = std::get_if<Cone>(&what)) {
        region_.add_shape(Sector{thing->position, thing->axis, clause.axis, cone->inner, cone->outer});
    } else {
        if (stage_.walls.size() > 0 && !muted(aspect::place))
            region_.add_shape(Visible{thing->position, &stage_.walls});
        if (query_.actor == none || muted(aspect::facing)) return;
        region_.add(Bearing{thing->position, 0, stage_.things[query_.actor].view / 2});
    }
}

bool Search::look_at(Symbol word, Index target) {
    if (state_.gaze == none) {
        state_.gaze = target;
        state_.gaze_word = word;
    } else if (state_.gaze_word != word) {
        state_.gaze_word = none;
    }
    return state_.gaze == target;
}

bool Search::take_place(Index owner, Index thing) {
    std::size_t taken = 0;
    for (const Binding& place : places_) {
        if (place.thing == thing && place.owner == owner) return true;
        if (place.thing == thing) ++taken;
    }
    const Thing& surface = stage_.things[thing];
    taken += surface.taken;
    const bool hopes = owner < query_.requests.size() && query_.requests[owner].needs == Needs::promised;
    if (hopes && surface.taken > 0 && stage_.find_promise({.thing = thing, .take = true})) --taken;
    if (taken + surface.users.size() >= surface.places && !query_.only_slots) {
        for (const Index user : surface.users) taken += keeps_out(user) ? 1 : 0;
    }
    places_.push_back({owner, none, thing});
    return taken < surface.places;
}

bool Search::meets(const Setting& requirement, Index owner, Index thing) const {
    if (stage_.has(thing, requirement)) return true;
    return query_.requests[owner].needs == Needs::promised &&
           stage_.find_promise({thing, false, requirement.key, requirement.value});
}

Index Search::bound_thing(Index owner, Symbol name) const {
    for (const Binding& binding : bindings_) {
        if (binding.owner == owner && binding.name == name) return binding.thing;
    }
    return none;
}

Index Search::earlier_thing(Index owner, Symbol name) const {
    if (owner >= query_.requests.size()) return none;
    for (const Binding& binding : query_.requests[owner].earlier) {
        if (binding.name == name) return binding.thing;
    }
    return none;
}

bool Search::keeps_out(Index holder) const {
    return !loose_ && holder != none && holder != query_.actor && (!query_.holders || (*query_.holders)[holder]);
}

}  // namespace extkit::multitask

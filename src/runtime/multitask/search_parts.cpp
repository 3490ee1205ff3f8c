// What each kind of part does to the state of a search.

#include "runtime/multitask/search.hpp"

namespace extkit::multitask {

Reach Search::apply(Index index, Index owner) {
    const Clause& clause = program_.clauses[index];
    budget_.spend(1);
    // Sight is about the place and, through the actor's view, about the heading too.
    if ((muted(clause.aspect) && clause.op != Op::slot && clause.op != Op::sight) ||
        (!muted_clauses.empty() && muted_clauses[index])) {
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
        case Op::hold: return state_.hands.hold(clause.name, std::get<Hold>(clause.part->what).hand) ? 0 : reach_hands;
        case Op::free: return state_.hands.free(std::get<Free>(clause.part->what).hand) ? 0 : reach_hands;
        default: return apply_in_world({index, owner}) ? 0 : reach_world;
    }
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

bool Search::apply_in_world(Task task) {
    const Clause& clause = program_.clauses[task.clause];
    if (clause.op == Op::slot) {
        // With places muted a slot is still taken if there is one, for its heading and for what its object imposes.
        const bool possible = stage_.slots_of_kind(clause.name).size() > 0 &&
                              (state_.slot_kind == none || state_.slot_kind == clause.name);
        if (possible) state_.slot_kind = clause.name;
        return possible || muted(aspect::place);
    }
    if (clause.name == none) {
        add_place(task, nullptr);
        return true;
    }
    const Matches& things = stage_.things_called(clause.name);
    if (things.size() == 0 || (things.size() == 1 && things[0] == query_.actor)) {
        if (clause.op != Op::gaze) return muted(clause.aspect);
        return look_at(clause.name, static_cast<Index>(stage_.things.size()) + clause.name);
    }
    budget_.spend(bindings_.size() / 8);
    Index thing = bound_thing(task.owner, clause.name);
    if (thing == none && things.size() > 1) {
        tasks_.push_back(task);
        return true;
    }
    if (thing == none) bindings_.push_back({task.owner, clause.name, thing = things[0]});
    return apply_to(task, thing);
}

bool Search::apply_to(Task task, Index thing) {
    const Clause& clause = program_.clauses[task.clause];
    switch (clause.op) {
        case Op::gaze: return look_at(clause.name, thing);
        case Op::surface: return take_place(task.owner, thing);
        case Op::require: return meets(*clause.requirement, task.owner, thing);
        default: add_place(task, &stage_.things[thing]); return true;
    }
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
        const std::vector<Wall>& walls = stage_.scene().walls;
        if (!walls.empty() && !muted(aspect::place)) region_.add_shape(Visible{thing->position, walls});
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
    if (taken + surface.users.size() >= surface.places) {
        for (const Index user : surface.users) taken += keeps_out(user) ? 1 : 0;
    }
    places_.push_back({owner, none, thing});
    return taken < surface.places;
}

bool Search::meets(const Setting& requirement, Index owner, Index thing) const {
    if (stage_.has(thing, requirement)) return true;
    return query_.requests[owner].needs == Needs::promised &&
           stage_.promises.contains(Promise{thing, requirement.key, requirement.value});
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
    return holder != none && holder != query_.actor && (!query_.holders || (*query_.holders)[holder]);
}

}  // namespace extkit::multitask

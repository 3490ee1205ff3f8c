// What actors share: slots, surfaces and properties; who waits for them; and who follows whom.

#include <utility>

#include "model/playbook_checks.hpp"
#include "runtime/multitask/reasons.hpp"
#include "runtime/multitask/scheduler/director.hpp"

namespace extkit::multitask {

namespace {

/// The interaction for which an actor holds a slot or a surface with one of these names.
std::string_view held_for(const Program& program, const Performer& holder, std::span<const Symbol> names) {
    const auto wants = [&](const Activity& activity) {
        const std::vector<Symbol>& wanted = program.interactions[activity.id()].waits_for;
        return std::find_first_of(wanted.begin(), wanted.end(), names.begin(), names.end()) != wanted.end();
    };
    const auto found = std::find_if(holder.active.begin(), holder.active.end(), wants);
    if (found != holder.active.end()) return found->interaction().name;
    return holder.head.approach ? std::string_view(holder.head.approach->interaction().name) : "";
}

/// Whether it waits for another actor, while holding something that it will not give up by itself.
bool may_be_stuck(const Program& program, const Performer& performer, const Thing& body) {
    const auto frees_something = [&](const Activity& activity) {
        return activity.ends_by_itself() && !program.interactions[activity.id()].waits_for.empty();
    };
    return !performer.head.lacks.empty() && (body.held_slot != none || !performer.places.empty()) &&
           std::none_of(performer.active.begin(), performer.active.end(), frees_something);
}

}  // namespace

/// The plan's owners are the activities that have not lapsed, and perhaps a newcomer.
void Director::claim(Performer& performer, const Plan& plan) {
    const Index self = performer.thing;
    if (const Index held = stage_.things[self].held_slot; held != plan.slot) {
        if (held != none) releases_.push_back({.name = stage_.slots[held].kind, .slot = held});
        stage_.hold(self, plan.slot);
    }

    for (const Index object : performer.places) {
        std::erase(stage_.things[object].users, self);
        for (const Symbol name : stage_.things[object].names) releases_.push_back({.name = name, .surface = object});
    }
    performer.places.clear();
    for (const Binding& taken : plan.places) {
        performer.places.push_back(taken.thing);
        stage_.things[taken.thing].users.push_back(self);
    }

    for (const Index thing : performer.followed) followers_.erase({thing, self});
    performer.followed.clear();
    if (plan.slot != none) performer.followed.push_back(stage_.slots[plan.slot].object);
    for (const Binding& binding : plan.bindings) performer.followed.push_back(binding.thing);
    for (const Index thing : performer.followed) followers_.emplace(thing, self);

    Index owner = 0;
    for (Activity& activity : performer.active) {
        if (!activity.lapsed) activity.bindings = plan.bindings_of(owner++);
    }
}

void Director::place(Index thing, Point position, double heading) {
    if (stage_.things[thing].position == position && stage_.things[thing].heading == heading) return;
    stage_.move(thing, position, heading);
    for (auto link = followers_.lower_bound({thing, 0}); link != followers_.end() && link->first == thing; ++link) {
        Performer& follower = performer_of(link->second);
        follower.unsettled = true;
        nudge(follower);
    }
}

/// The thing that the activity's parts agree on or, if they do not name it, the nearest of that name.
Index Director::thing_meant(const Performer& performer, const Activity& activity, std::string_view name) const {
    const Symbol symbol = program_.symbols.find(name);
    for (const Binding& binding : activity.bindings) {
        if (binding.name == symbol) return binding.thing;
    }
    const Point from = stage_.things[performer.thing].position;
    return stage_.things_called(symbol).nearest(from,
                                                [&](Index id) { return distance(from, stage_.things[id].position); });
}

Activity Director::activity_for(const Performer& performer, InteractionId interaction,
                                std::vector<Binding> bindings) const {
    Activity activity(interaction, program_.playbook.interactions[interaction]);
    activity.bindings = std::move(bindings);
    for (const Symbol name : program_.interactions[interaction].acts_on) {
        const auto is_it = [name](const Binding& binding) { return binding.name == name; };
        if (std::any_of(activity.bindings.begin(), activity.bindings.end(), is_it)) continue;
        const Index thing = thing_meant(performer, activity, program_.symbols[name]);
        if (thing != none) activity.bindings.push_back({none, name, thing});
    }
    return activity;
}

void Director::renew_promises(Performer& performer) {
    const auto earlier = std::exchange(performer.promises, {});
    std::vector<const Setting*> sets;
    const auto promise = [&](const Activity& activity, const Step* running) {
        if (!program_.interactions[activity.id()].sets) return;
        sets.clear();
        activity.add_future_sets(sets);
        for (std::size_t i = 0; running && i < running->sets.size(); ++i) sets.push_back(&running->sets[i]);
        for (const Setting* setting : sets) {
            const Promise made{thing_meant(performer, activity, setting->object), setting->key, setting->value};
            performer.promises.push_back(stage_.promises.emplace(made, std::pair(performer.thing, activity.id())));
        }
    };
    for (std::size_t i = 0; i < performer.active.size(); ++i) {
        promise(performer.active[i], performer.deed && performer.deed->activity == i ? performer.deed->step : nullptr);
    }
    if (performer.head.approach) promise(*performer.head.approach, nullptr);

    // Actors who relied on a promise that was withdrawn must plan again.
    for (const auto entry : earlier) {
        const Promise made = entry->first;
        stage_.promises.erase(entry);
        if (!stage_.promises.contains(made)) releases_.push_back({.name = program_.symbols.find(std::get<1>(made))});
    }
}

/// Only those at rest are listed. A busy one looks again by itself after each step, and keeps its ticket meanwhile.
void Director::join_waiters(Performer& performer) {
    Head& head = performer.head;
    if (head.ticket == 0 || !head.waits_for.empty()) return;
    head.waits_for = program_.interactions[performer.queue.front()].waits_for;
    for (const Activity& activity : performer.active) {
        const std::vector<Symbol>& more = program_.interactions[activity.id()].waits_for;
        head.waits_for.insert(head.waits_for.end(), more.begin(), more.end());
    }
    // Nothing is released under `none`; it only lists every waiter.
    head.waits_for.push_back(none);
    for (const Symbol name : head.waits_for) waiters_.emplace(std::pair(name, head.ticket), &performer);
}

void Director::leave_waiters(Performer& performer) {
    Head& head = performer.head;
    for (const Symbol name : head.waits_for) waiters_.erase({name, head.ticket});
    head.waits_for.clear();
}

/// Offers each thing that has come free to those who wait for it, longest first, until it is gone again.
void Director::offer_releases() {
    for (; !releases_.empty(); releases_.pop_front()) {
        const Release release = releases_.front();
        const auto is_free = [&] {
            if (release.slot != none) return stage_.slots[release.slot].holder == none;
            return release.surface == none ||
                   stage_.things[release.surface].users.size() < stage_.things[release.surface].places;
        };
        for (std::uint64_t ticket = 0; release.name != none && is_free();) {
            const auto next = waiters_.upper_bound({release.name, ticket});
            if (next == waiters_.end() || next->first.first != release.name) break;
            ticket = next->first.second;
            think(*next->second);
        }
    }
}

std::vector<Reason> Director::what_others_hold(const Performer& performer, const Plan& plan) {
    std::vector<Reason> reasons;
    if (plan.slot != none) {
        const StageSlot& slot = stage_.slots[plan.slot];
        if (slot.holder != none && slot.holder != performer.thing) {
            reasons.push_back(
                slot_reason(search_, slot, held_for(program_, performer_of(slot.holder), {&slot.kind, 1})));
        }
    }
    for (const Binding& wanted : plan.places) {
        const Thing& object = stage_.things[wanted.thing];
        const auto is_other = [&](Index user) { return user != performer.thing; };
        const auto is_here = [&](const Binding& taken) { return taken.thing == wanted.thing; };
        const auto needed = std::count_if(object.users.begin(), object.users.end(), is_other) +
                            std::count_if(plan.places.begin(), plan.places.end(), is_here);
        if (needed <= object.places) continue;
        const Index holder = *std::find_if(object.users.begin(), object.users.end(), is_other);
        reasons.push_back(
            surface_reason(stage_, wanted.thing, holder, held_for(program_, performer_of(holder), object.names)));
    }
    return reasons;
}

std::vector<Reason> Director::unmet_requirements(const Performer& performer, const Plan& plan) const {
    const Activity head = activity_for(performer, performer.queue.front(), plan.bindings_of(0));
    std::vector<Reason> reasons;
    for (const Setting& requirement : head.interaction().requirements) {
        const Index thing = thing_meant(performer, head, requirement.object);
        if (thing == none || thing == performer.thing || !stage_.has(thing, requirement)) {
            reasons.push_back(requirement_reason(search_, requirement, thing, performer.thing));
        }
    }
    return reasons;
}

/// The largest set of waiting actors none of whom could go on even if all the others gave up all they hold.
std::optional<Stall> Director::deadlock() {
    std::vector<bool> stuck(stage_.things.size());
    for (const Performer& performer : performers_)
        stuck[performer.thing] = may_be_stuck(program_, performer, stage_.things[performer.thing]);
    for (bool shrunk = true; std::exchange(shrunk, false);) {
        for (const Performer& performer : performers_) {
            if (!stuck[performer.thing]) continue;
            const Request request{performer.queue.front(), Needs::promised};
            if (!planner_.possible({std::span(&request, 1), performer.thing, {}, &stuck}, performer.stance)) continue;
            stuck[performer.thing] = false;
            shrunk = true;
        }
    }
    Stall stall{.kind = Stall::Kind::deadlock, .message = "deadlock: these actors block each other for ever"};
    for (const Performer& performer : performers_) {
        if (!stuck[performer.thing]) continue;
        stall.message += (stall.actors.empty() ? ": " : "; ") + ticked(performer.model->name) + " cannot start " +
                         ticked(program_.interaction_names[performer.queue.front()]) + " because of " +
                         ticked(performer.head.lacks.front().actor);
        stall.actors.emplace_back(performer.model->name);
    }
    return stall.actors.empty() ? std::nullopt : std::optional(std::move(stall));
}

}  // namespace extkit::multitask

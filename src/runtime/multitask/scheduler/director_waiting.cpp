// Who waits for what, why, and whether for ever.

#include <utility>

#include "model/playbook_checks.hpp"
#include "runtime/multitask/reasons.hpp"
#include "runtime/multitask/scheduler/director.hpp"

namespace extkit::multitask {

namespace {

/// The interaction for which an actor holds a slot, a surface or a thing with one of these names.
std::string_view held_for(const Program& program, const Performer& holder, std::span<const Symbol> names) {
    const auto wants = [&](const Activity& activity) {
        return std::ranges::any_of(program.interactions[activity.id()].waits_for,
                                   [&](const Want& want) { return includes(names, want.what); });
    };
    const auto found = std::find_if(holder.active.begin(), holder.active.end(), wants);
    if (found != holder.active.end()) return found->interaction().name;
    const std::optional<Activity>& approach = holder.head.approach;
    return approach && wants(*approach) ? std::string_view(approach->interaction().name) : "";
}

/// Whether it waits for another actor, while holding something that it will not give up by itself.
bool may_be_stuck(const Program& program, const Performer& performer, const Thing& body) {
    const auto frees_something = [&](const Activity& activity) {
        return activity.ends_by_itself() && !program.interactions[activity.id()].waits_for.empty();
    };
    const bool holds = body.held_slot != none || body.stays || !performer.places.empty() || !performer.carried.empty();
    return !performer.head.lacks.empty() && holds && std::ranges::none_of(performer.active, frees_something);
}

}  // namespace

/// Only those at rest are listed. A busy one looks again by itself after each step, and keeps its ticket meanwhile.
void Director::join_waiters(Performer& performer) {
    Head& head = performer.head;
    leave_waiters(performer);
    if (head.ticket == 0) return;
    // One who waits for a target is not woken by the rest of the town.
    const auto add = [&](InteractionId interaction, const std::vector<Aim>& aims) {
        for (const Want& want : program_.interactions[interaction].waits_for) {
            const auto aim = std::ranges::find(aims, want.from, &Aim::name);
            const Index thing = aim == aims.end() ? none : stage_.find(aim->thing);
            const bool fixed =
                thing != none && (stage_.slots_of_kind(want.what).size() == 0 || stage_.has_slot(thing, want.what));
            head.waits_for.emplace_back(want.what, fixed                          ? aim->thing
                                                   : stage_.means_self(want.from) ? performer.name
                                                                                  : "");
        }
    };
    add(performer.queue.front().interaction, performer.queue.front().aims);
    for (const Activity& activity : performer.active) add(activity.id(), activity.aims);
    list_waiter(performer);
}

void Director::list_waiter(Performer& performer) {
    Head& head = performer.head;
    // Nothing is released under `none`; it only lists every waiter.
    head.waits_for.emplace_back(none, "");
    for (const Wanted& wanted : head.waits_for) waiters_.emplace(std::pair(wanted, head.ticket), &performer);
}

void Director::leave_waiters(Performer& performer) {
    Head& head = performer.head;
    for (const Wanted& wanted : head.waits_for) waiters_.erase({wanted, head.ticket});
    head.waits_for.clear();
}

void Director::release(Release::Kind kind, Index thing) {
    for (const Symbol name : stage_.things[thing].names) releases_.push_back({kind, name, thing});
}

bool Director::is_on_offer(const Release& release) const {
    switch (release.kind) {
        case Release::Kind::news: break;
        case Release::Kind::slot:
            return stage_.slots[release.slot].holder == none || stage_.has_idler(release.slot, none);
        case Release::Kind::surface: return stage_.things[release.thing].has_room();
        case Release::Kind::portable: return stage_.things[release.thing].carrier == none;
    }
    return release.name != none;
}

/// One who is shut in has no use for a seat in another house.
bool Director::is_in_range(const Performer& waiter, const Release& release) const {
    if (release.kind != Release::Kind::slot && release.kind != Release::Kind::portable) return true;
    const Point there = release.kind == Release::Kind::slot ? stage_.slots[release.slot].position
                                                            : stage_.things[release.thing].position;
    return distance(stage_.things[waiter.thing].position, there) <= waiter.head.range + arm_length;
}

/// Offers each thing that has come free to those who wait for it, longest first, until it is gone again.
void Director::offer_releases() {
    for (; !releases_.empty(); releases_.pop_front()) {
        const Release release = releases_.front();
        const std::string_view source = release.thing == none ? "" : stage_.things[release.thing].name;
        for (std::uint64_t ticket = 0; is_on_offer(release);) {
            Performer* next = nullptr;
            for (const Wanted& wanted : {Wanted(release.name, ""), Wanted(release.name, source)}) {
                const auto found = waiters_.upper_bound({wanted, ticket});
                if (found == waiters_.end() || found->first.first != wanted) continue;
                if (!next || found->first.second < next->head.ticket) next = found->second;
            }
            if (!next) break;
            ticket = next->head.ticket;
            if (is_in_range(*next, release)) think(*next);
        }
    }
}

std::vector<Reason> Director::what_others_hold(const Performer& performer, const Plan& plan) const {
    const auto is_other = [&](Index actor) { return actor != none && actor != performer.thing; };
    std::vector<Reason> reasons;
    if (plan.slot != none && is_other(stage_.slots[plan.slot].holder)) {
        const StageSlot& slot = stage_.slots[plan.slot];
        reasons.push_back(slot_reason(search_, slot, held_for(program_, performer_of(slot.holder), {&slot.kind, 1})));
    }
    for (const Binding& wanted : plan.places) {
        const Thing& object = stage_.things[wanted.thing];
        Index holder = none;
        auto needed = object.taken + std::ranges::count(plan.places, wanted.thing, &Binding::thing);
        for (const Index user : object.users) {
            if (!is_other(user)) continue;
            holder = std::min(holder, user);
            ++needed;
        }
        if (holder == none || needed <= object.places) continue;
        reasons.push_back(
            surface_reason(stage_, wanted.thing, holder, held_for(program_, performer_of(holder), object.names)));
    }
    for (const Binding& wanted : plan.carried) {
        const Thing& item = stage_.things[wanted.thing];
        if (!is_other(item.carrier)) continue;
        reasons.push_back(
            carried_reason(stage_, wanted.thing, held_for(program_, performer_of(item.carrier), item.names)));
    }
    return reasons;
}

std::vector<Reason> Director::unmet_requirements(const Performer& performer, const Plan& plan) const {
    const Activity head = activity_for(performer, plan, 0);
    std::vector<Reason> reasons;
    for (const Setting& requirement : head.interaction().requirements) {
        const Index thing = thing_meant(performer, head, requirement.object);
        const bool is_object = thing != performer.thing || requirement.object == self_name;
        if (thing == none || !is_object || !stage_.has(thing, requirement)) {
            reasons.push_back(requirement_reason(search_, requirement, thing, performer.thing));
        }
    }
    for (const Index surface : head.places) {
        const Promise* take = stage_.find_promise({.thing = surface, .take = true});
        if (take && stage_.things[surface].taken >= stage_.things[surface].places)
            reasons.push_back(take_reason(search_, *take));
    }
    return reasons;
}

/// The largest set of waiting actors none of whom could go on even if all the others gave up all they hold.
std::optional<Stall> Director::deadlock() {
    planner_.forget_routes();
    std::vector<bool> stuck(stage_.things.size());
    std::vector<const Performer*> suspects;
    for (const std::unique_ptr<Performer>& performer : performers_) {
        if (!performer || !may_be_stuck(program_, *performer, stage_.things[performer->thing])) continue;
        stuck[performer->thing] = true;
        suspects.push_back(performer.get());
    }
    for (bool shrunk = true; std::exchange(shrunk, false);) {
        for (const Performer* performer : suspects) {
            if (!stuck[performer->thing]) continue;
            const Request request = request_of(performer->queue.front(), Needs::promised);
            const Query query{std::span(&request, 1), performer->thing, {}, &stuck, true};
            if (!planner_.possible(query, performer->stance)) continue;
            stuck[performer->thing] = false;
            shrunk = true;
        }
    }
    Stall stall{.kind = Stall::Kind::deadlock, .message = "deadlock: these actors block each other for ever"};
    for (const Performer* performer : suspects) {
        if (!stuck[performer->thing]) continue;
        stall.message += (stall.actors.empty() ? ": " : "; ") + ticked(performer->name) + " cannot start " +
                         ticked(program_.interaction_names[performer->queue.front().interaction]) + " because of " +
                         ticked(performer->head.lacks.front().actor);
        stall.actors.push_back(performer->name);
    }
    return stall.actors.empty() ? std::nullopt : std::optional(std::move(stall));
}

}  // namespace extkit::multitask

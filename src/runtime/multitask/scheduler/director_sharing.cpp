// What actors share: who holds which slot and place, who follows whom, and what steps to come will do.

#include <utility>

#include "runtime/multitask/scheduler/director.hpp"

namespace extkit::multitask {

namespace {

std::vector<Index> things_of(const std::vector<Binding>& bindings, Index owner) {
    std::vector<Index> things;
    for (const Binding& binding : bindings) {
        if (binding.owner == owner && !includes(things, binding.thing)) things.push_back(binding.thing);
    }
    return things;
}

void take_share(Activity& activity, const Plan& plan, Index owner) {
    activity.bindings = plan.bindings_of(owner);
    activity.places = things_of(plan.places, owner);
    activity.carries = things_of(plan.carried, owner);
}

}  // namespace

/// The plan's owners are the activities that have not lapsed, and perhaps a newcomer.
void Director::claim(Performer& performer, const Plan& plan) {
    const Index self = performer.thing;
    hold_slots(self, plan.slot, is_at(self, plan.slot) ? plan.slot : stage_.things[self].seat);
    claim_places(performer, plan);
    claim_things(performer, plan);

    for (const Index thing : performer.followed) followers_.erase({thing, self});
    performer.followed.clear();
    if (plan.slot != none) performer.followed.push_back(stage_.slots[plan.slot].object);
    for (const Binding& binding : plan.bindings) performer.followed.push_back(binding.thing);
    for (const Index thing : performer.followed) followers_.emplace(thing, self);

    Index owner = 0;
    for (Activity& activity : performer.active) {
        if (activity.lapsed) {
            activity.places.clear();
        } else {
            take_share(activity, plan, owner++);
        }
    }
}

void Director::claim_places(Performer& performer, const Plan& plan) {
    const std::vector<Index> earlier = std::exchange(performer.places, {});
    for (const Index object : earlier) std::erase(stage_.things[object].users, performer.thing);
    for (const Binding& taken : plan.places) {
        performer.places.push_back(taken.thing);
        stage_.things[taken.thing].users.push_back(performer.thing);
    }
    for (const Index object : earlier) {
        if (std::ranges::count(performer.places, object) < std::ranges::count(earlier, object))
            release(Release::Kind::surface, object);
    }
}

void Director::place(Index thing, Point position, double heading) {
    const Thing& moved = stage_.things[thing];
    if (moved.position == position && moved.heading == heading) return;
    stage_.move(thing, position, heading);
    for (auto link = followers_.lower_bound({thing, 0}); link != followers_.end() && link->first == thing; ++link) {
        if (moved.in_hand && moved.carrier == link->second) continue;
        Performer& follower = performer_of(link->second);
        follower.unsettled = true;
        nudge(follower);
    }
    for (const StageSlot& slot : std::span(stage_.slots).subspan(moved.first_slot, moved.slot_count)) {
        if (slot.holder != none) leave_seat_if_apart(slot.holder);
    }
    if (!performers_[thing]) return;
    leave_seat_if_apart(thing);
    for (const Index item : performer_of(thing).carried) {
        if (stage_.things[item].in_hand) place(item, position, stage_.things[item].heading);
    }
}

/// The thing that the activity's parts agree on or, if they do not name it, the nearest of that name.
Index Director::thing_meant(const Performer& performer, const Activity& activity, std::string_view name) const {
    const Symbol symbol = program_.symbols.find(name);
    for (const Binding& binding : activity.bindings) {
        if (binding.name == symbol) return binding.thing;
    }
    if (stage_.means_self(symbol)) return performer.thing;
    const Matches& things = stage_.things_called(symbol);
    const Point from = stage_.things[performer.thing].position;
    if (includes(program_.interactions[activity.id()].takes, symbol)) {
        const Index laden = things.nearest(from, [this](Index id) { return stage_.things[id].taken > 0; });
        if (laden != none) return laden;
    }
    return things.nearest(from, [](Index /*id*/) { return true; });
}

Activity Director::activity_for(const Performer& performer, const Plan& plan, Index owner) const {
    const Queued& request = performer.queue.front();
    const InteractionCode& code = program_.interactions[request.interaction];
    Activity activity(request.interaction, program_.playbook.interactions[request.interaction]);
    take_share(activity, plan, owner);
    activity.aims = request.aims;
    activity.puts = code.first_puts;
    for (const Symbol name : code.acts_on) {
        const auto is_it = [name](const Binding& binding) { return binding.name == name; };
        if (stage_.means_self(name) || std::ranges::any_of(activity.bindings, is_it)) continue;
        const Index thing = thing_meant(performer, activity, program_.symbols[name]);
        if (thing != none) activity.bindings.push_back({none, name, thing});
    }
    return activity;
}

void Director::renew_promises(Performer& performer) {
    const std::vector<Promise> earlier = std::exchange(performer.promises, {});
    const auto promise = [&](const Activity& activity, const Step* running) {
        const InteractionCode& code = program_.interactions[activity.id()];
        if (!code.sets && code.takes.empty()) return;
        const auto make = [&](std::string_view object, bool take, std::string_view key, std::string_view value) {
            const Index thing = thing_meant(performer, activity, object);
            if (thing != none) performer.promises.push_back({thing, take, key, value, performer.thing, activity.id()});
        };
        std::vector<const Step*> steps = activity.future_steps();
        if (running) steps.push_back(running);
        for (const Step* step : steps) {
            for (const Setting& setting : step->sets) make(setting.object, false, setting.key, setting.value);
            for (const Transfer& transfer : step->transfers) {
                if (transfer.take) make(transfer.object, true, {}, {});
            }
        }
    };
    for (std::size_t i = 0; i < performer.active.size(); ++i) {
        promise(performer.active[i], performer.deed && performer.deed->activity == i ? performer.deed->step : nullptr);
    }
    if (performer.head.approach) promise(*performer.head.approach, nullptr);
    if (performer.promises == earlier) return;
    stage_.promises.insert(performer.promises.begin(), performer.promises.end());
    withdraw(earlier);
}

/// Actors who relied on a promise that is withdrawn must plan again.
void Director::withdraw(const std::vector<Promise>& promises) {
    for (const Promise& made : promises) {
        stage_.promises.erase(stage_.promises.find(made));
        if (stage_.find_promise(made)) continue;
        if (made.take) {
            release(Release::Kind::news, made.thing);
        } else {
            releases_.push_back({.name = program_.symbols.find(made.key), .thing = made.thing});
        }
    }
}

}  // namespace extkit::multitask

// Things that are picked up, carried and put down, and the places on surfaces that stay taken.

#include <utility>

#include "runtime/multitask/scheduler/director.hpp"

namespace extkit::multitask {

namespace {

/// Gives whether it was there.
bool erase_one(std::vector<Index>& list, Index value) {
    const auto found = std::find(list.begin(), list.end(), value);
    if (found == list.end()) return false;
    list.erase(found);
    return true;
}

}  // namespace

void Director::claim_things(Performer& performer, const Plan& plan) {
    std::vector<Index> kept;
    for (const Binding& wanted : plan.carried) {
        if (!includes(kept, wanted.thing)) kept.push_back(wanted.thing);
    }
    // What has lapsed is left out of the plan, but its `End` steps still have their things in hand.
    Grip grip = plan.grip;
    for (const Activity& activity : performer.active) {
        if (!activity.lapsed) continue;
        for (const Index thing : activity.carries) {
            const bool has_it = stage_.things[thing].in_hand && stage_.things[thing].carrier == performer.thing;
            if (has_it && !includes(kept, thing)) kept.push_back(thing);
        }
        const Grip& before = performer.stance.grip;
        if (grip.left == none && before.left != plan.grip.right) grip.left = before.left;
        if (grip.right == none && before.right != plan.grip.left) grip.right = before.right;
    }
    performer.stance.grip = grip;

    for (const Index thing : std::exchange(performer.carried, kept)) {
        if (!includes(kept, thing)) let_go(thing);
    }
    for (const Index thing : kept) stage_.things[thing].carrier = performer.thing;
    for (const Index thing : plan.at_hand) {
        stage_.things[thing].in_hand = true;
        place(thing, stage_.things[performer.thing].position, stage_.things[thing].heading);
    }
}

void Director::let_go(Index thing) {
    stage_.things[thing].carrier = none;
    stage_.things[thing].in_hand = false;
    release(Release::Kind::portable, thing);
}

/// An activity holds a place on each surface that it will next put something on.
void Director::renew_puts(Performer& performer) {
    for (Activity& activity : performer.active) {
        if (program_.interactions[activity.id()].puts.empty()) continue;
        std::vector<Symbol> puts = program_.next_puts(activity.future_steps(), activity.interaction().loop);
        performer.unsettled = performer.unsettled || puts != activity.puts;
        activity.puts = std::move(puts);
    }
}

void Director::put(Performer& performer, Activity& activity, Index surface) {
    Thing& object = stage_.things[surface];
    if (erase_one(activity.places, surface) && erase_one(performer.places, surface))
        erase_one(object.users, performer.thing);
    // Those who waited for that place may now have to give up.
    release(Release::Kind::news, surface);
    if (!object.has_room()) return;
    ++object.taken;
    if (!includes(activity.placed, surface)) activity.placed.push_back(surface);

    const auto is_its_own = [&](Index thing) {
        const auto shares = [&](const Activity& other) {
            return &other != &activity && includes(other.carries, thing);
        };
        return stage_.things[thing].in_hand && stage_.things[thing].carrier == performer.thing &&
               std::ranges::none_of(performer.active, shares);
    };
    const auto found = std::ranges::find_if(activity.carries, is_its_own);
    if (found == activity.carries.end()) return;
    const Index thing = *found;
    activity.carries.erase(found);
    activity.placed.push_back(thing);
    std::erase(performer.carried, thing);
    let_go(thing);
    place(thing, object.position, stage_.things[thing].heading);
}

void Director::take(Activity& activity, Index surface) {
    if (stage_.things[surface].taken == 0) return;
    --stage_.things[surface].taken;
    std::erase(activity.placed, surface);
    release(Release::Kind::surface, surface);
}

}  // namespace extkit::multitask

// The host's changes to the world. Each takes effect at once, and those who depended on what changed plan again.

#include <utility>

#include "runtime/multitask/reasons.hpp"
#include "runtime/multitask/scheduler/director.hpp"

namespace extkit::multitask {

void Director::move_object(Index object, Point position, double heading) {
    Thing& moved = stage_.things[object];
    if (std::exchange(moved.in_hand, false)) {
        performer_of(moved.carrier).unsettled = true;
        nudge(performer_of(moved.carrier));
    }
    place(object, position, heading);
    for (auto waiter = waiters_.lower_bound({{none, ""}, 0}); waiter != waiters_.end(); ++waiter)
        nudge(*waiter->second);
}

void Director::set_property(Index thing, std::string_view key, std::string_view value) {
    std::string& stored = stage_.things[thing].properties[std::string(key)];
    if (stored == value) return;
    stored = value;
    releases_.push_back({.name = program_.symbols.find(key), .thing = thing});
}

void Director::place_actor(Performer& performer, Point position, double heading) {
    halt(performer);
    place(performer.thing, position, heading);
    performer.unsettled = true;
    nudge(performer);
    performer.head.range = endless;
    watch(performer);
}

void Director::upset(Performer& performer) {
    performer.unsettled = performer.upset = true;
    nudge(performer);
}

/// Tells all who wait for something that a thing like this one has.
void Director::announce(Index thing) {
    const Thing& news = stage_.things[thing];
    for (const Symbol name : news.names) releases_.push_back({.name = name});
    for (const StageSlot& slot : std::span(stage_.slots).subspan(news.first_slot, news.slot_count))
        releases_.push_back({.name = slot.kind});
    for (const auto& property : news.properties) releases_.push_back({.name = program_.symbols.find(property.first)});
}

void Director::add(std::string_view name, const Declaration& model, Point position, double heading) {
    const Index thing = stage_.add(host_.keep(name), model, position, heading);
    stage_.things[thing].added = true;
    performers_.emplace_back();
    nobody_.push_back(false);
    if (model.actor) add_performer(thing);
    announce(thing);
}

/// It gives up all that it holds.
void Director::dismiss(Performer& performer) {
    halt(performer);
    forget_head(performer);
    performer.active.clear();
    claim(performer, {});
    hold_slots(performer.thing, none, none);
    withdraw(performer.promises);
    watches_.erase({performer.thing});
}

/// Gives whether the activity cannot go on without the thing.
bool Director::forget(Activity& activity, Index thing) {
    const auto is_it = [&](const Aim& aim) { return aim.thing == stage_.things[thing].name; };
    bool needed = std::ranges::any_of(activity.aims, is_it);
    for (Binding& binding : activity.bindings) {
        if (binding.thing != thing) continue;
        needed = needed || sticks_to(program_.interactions[activity.id()], stage_, binding);
        binding.thing = none;
    }
    if (!needed && !activity.lapsed)
        std::erase_if(activity.bindings, [](const Binding& binding) { return binding.thing == none; });
    for (std::vector<Index>* things : {&activity.places, &activity.carries, &activity.placed})
        std::erase(*things, thing);
    return needed;
}

void Director::forget(Performer& performer, Index thing) {
    const Thing& gone = stage_.things[thing];
    Thing& body = stage_.things[performer.thing];
    const auto other_than_its = [&](Index slot) {
        return slot != none && stage_.slots[slot].object != thing ? slot : none;
    };
    if (body.asker == thing) {
        body.asker = none;
        releases_.push_back(
            {Release::Kind::slot, stage_.slots[body.seat].kind, stage_.slots[body.seat].object, body.seat});
    }
    if (followers_.erase({thing, performer.thing}) > 0) {
        halt(performer);
        upset(performer);
    }
    if (other_than_its(body.held_slot) != body.held_slot || other_than_its(body.seat) != body.seat)
        hold_slots(performer.thing, other_than_its(body.held_slot), other_than_its(body.seat));

    for (Activity& activity : performer.active) {
        if (!forget(activity, thing)) continue;
        activity.stop({removed_reason(gone.name)});
        activity.lapsed = true;
        upset(performer);
    }
    if (std::optional<Activity>& approach = performer.head.approach; approach && forget(*approach, thing)) {
        std::erase_if(approach->bindings, [](const Binding& binding) { return binding.thing == none; });
        upset(performer);
    }
    if (!performer.queue.empty() && std::ranges::count(performer.queue.front().aims, gone.name, &Aim::thing) > 0)
        nudge(performer);

    for (std::vector<Index>* things : {&performer.places, &performer.followed, &performer.carried})
        std::erase(*things, thing);
    for (Symbol* item : {&performer.stance.grip.left, &performer.stance.grip.right}) {
        if (*item == program_.symbols.size() + thing) *item = none;
    }
    std::erase_if(performer.promises, [thing](const Promise& promise) { return promise.thing == thing; });
}

void Director::remove(Index thing) {
    if (performers_[thing]) dismiss(performer_of(thing));
    for (const std::unique_ptr<Performer>& performer : performers_) {
        if (performer && performer->thing != thing) forget(*performer, thing);
    }
    performers_[thing].reset();
    stage_.promises.erase(stage_.promises.lower_bound({thing}), stage_.promises.lower_bound({thing + 1}));
    for (Release& release : releases_) {
        if (release.thing == thing) release = {.name = release.name};
    }
    announce(thing);
    stage_.remove(thing);
}

void Director::watch(const Performer& performer) {
    const Point position = stage_.things[performer.thing].position;
    Box area = Box::around(position, performer.head.waits_for.empty() ? 0 : earshot);
    const auto add = [&area](const Move& move) {
        for (const Point corner : move.walk.path) area = area.grown_to(corner);
    };
    if (performer.deed && performer.deed->move) add(*performer.deed->move);
    if (performer.deed && performer.deed->reported) area = area.grown_to(*performer.deed->reported);
    std::for_each(performer.moves.begin(), performer.moves.end(), add);
    for (const Index thing : performer.followed) area = area.grown_to(stage_.things[thing].position);
    const Watch* known = watches_.find({performer.thing});
    if (!known || known->area.low != area.low || known->area.high != area.high) watches_.put({performer.thing, area});
}

std::vector<Index> Director::watchers_of(const Segment& wall) const {
    std::vector<Index> actors;
    watches_.for_each_in(wall.box().grown_by(1e-2), [&](const Watch& one) { actors.push_back(one.actor); });
    std::sort(actors.begin(), actors.end());
    return actors;
}

bool Director::waits_near(const Performer& performer, const Segment& wall) const {
    return !performer.head.waits_for.empty() &&
           distance_to_segment(stage_.things[performer.thing].position, wall.from, wall.to) <= earshot;
}

void Director::add_wall(const Segment& wall) {
    stage_.walls.put(wall);
    for (const Index actor : watchers_of(wall)) {
        Performer& performer = performer_of(actor);
        const std::vector<Point> way = way_ahead(performer);
        const auto blocks = [&wall](Point from, Point to) { return wall.blocks(from, to) || wall.touches(to); };
        const auto hides = [&](Index thing) {
            return blocks(stage_.things[actor].position, stage_.things[thing].position);
        };
        if (std::adjacent_find(way.begin(), way.end(), blocks) != way.end()) {
            halt(performer);
            upset(performer);
        } else if (!performer.unsettled && std::ranges::any_of(performer.followed, hides)) {
            upset(performer);
        } else if (waits_near(performer, wall)) {
            nudge(performer);
        }
    }
}

void Director::remove_wall(const Segment& wall) {
    stage_.walls.erase(wall);
    for (const Index actor : watchers_of(wall)) {
        if (waits_near(performer_of(actor), wall)) nudge(performer_of(actor));
    }
}

}  // namespace extkit::multitask

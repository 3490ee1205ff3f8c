// A slot is held until the actor leaves it. One who is in it without need steps aside for one who waits.

#include <utility>

#include "runtime/multitask/scheduler/director.hpp"

namespace extkit::multitask {

bool Director::is_at(Index actor, Index slot) const {
    return slot != none && distance(stage_.things[actor].position, stage_.slots[slot].position) <= 2 * slack;
}

void Director::hold_slots(Index actor, Index needed, Index seat) {
    Thing& body = stage_.things[actor];
    const Index was_needed = body.held_slot;
    const Index was_seat = body.seat;
    // With a new plan, one who could not leave may be able to.
    const bool stayed = std::exchange(body.stays, false);
    stage_.hold(actor, needed, seat);
    const auto offer = [&](Index slot) {
        if (slot == none || slot == needed) return;
        releases_.push_back({Release::Kind::slot, stage_.slots[slot].kind, stage_.slots[slot].object, slot});
    };
    offer(was_needed);
    if (was_seat != was_needed && (was_seat != seat || stayed)) offer(was_seat);
    if (was_seat != seat || seat == needed) dismiss_asker(actor);
}

void Director::leave_seat_if_apart(Index actor) {
    const Thing& body = stage_.things[actor];
    if (body.seat != none && !is_at(actor, body.seat)) hold_slots(actor, body.held_slot, none);
}

void Director::ask_to_leave(const Performer& asker, Index slot) {
    const Index holder = stage_.slots[slot].holder;
    if (holder == asker.thing || !stage_.has_idler(slot, none)) return;
    stage_.things[holder].asker = asker.thing;
    nudge(performer_of(holder));
}

/// The seat may go to one who has waited longer, and then the asker must look for another.
void Director::dismiss_asker(Index actor) {
    const Index asker = std::exchange(stage_.things[actor].asker, none);
    if (asker != none) nudge(performer_of(asker));
}

/// To a spot nearby where all that is active still holds: if possible, one that is clear of slots and of other actors.
std::optional<Plan> Director::way_aside(const Performer& performer) {
    struct Room {
        double from_slots = 0;
        double from_actors = 0;
    };
    const Thing& body = stage_.things[performer.thing];
    const std::vector<Request> requests = requests_of(performer);
    const auto is_other = [&](Index actor) { return actor != performer.thing; };
    for (const Room room : {Room{0.45, 0.45}, Room{0.45, 0}, Room{0.05, 0}}) {
        for (const double away : {0.6, 1.2, 0.35}) {
            for (const double turn : {0, 45, -45, 90, -90, 135, -135, 180}) {
                const Point spot = body.position + direction(body.heading + turn) * away;
                const auto is_between = [&](const Segment& wall) {
                    return wall.blocks(body.position, spot) || wall.touches(spot);
                };
                if (stage_.all_slots().any_near(spot, room.from_slots, [](Index /*slot*/) { return true; }) ||
                    stage_.actors().any_near(spot, room.from_actors, is_other) ||
                    stage_.walls.any_along(body.position, spot, is_between)) {
                    continue;
                }
                if (std::optional<Plan> plan = planner_.best({requests, performer.thing, spot}, performer.stance))
                    return plan;
            }
        }
    }
    return std::nullopt;
}

bool Director::step_aside(Performer& performer) {
    Thing& body = stage_.things[performer.thing];
    if (body.asker == none || performer.head.approach) return false;
    if (const std::optional<Plan> plan = way_aside(performer)) {
        follow(performer, *plan, {});
        return true;
    }
    body.stays = true;
    dismiss_asker(performer.thing);
    return false;
}

}  // namespace extkit::multitask

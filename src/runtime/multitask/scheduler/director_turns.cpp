// What an actor does next, each time that it is free to decide.

#include <utility>

#include "runtime/multitask/reasons.hpp"
#include "runtime/multitask/scheduler/director.hpp"

namespace extkit::multitask {

void Director::think(Performer& performer) {
    report_halt(performer);
    planner_.forget_routes();
    while (!performer.deed && !performer.runaway) {
        run_brain(performer);
        renew_puts(performer);
        const bool acted = make_move(performer) || retire(performer) || hurry(performer) || settle(performer) ||
                           serve(performer) || step_aside(performer) || run_step(performer);
        if (!acted) {
            rest(performer);
            break;
        }
        performer.count_act(now_);
    }
    renew_promises(performer);
    watch(performer);
}

void Director::rest(Performer& performer) {
    double next = endless;
    const auto consider = [&](const Activity& activity) {
        if (const double arrival = arrival_for(activity); arrival > now_) next = std::min(next, arrival);
        next = std::min(next, activity.next_offer(now_));
    };
    for (const Activity& activity : performer.active) consider(activity);
    if (performer.head.approach) consider(*performer.head.approach);
    wake_at(performer, next);
    join_waiters(performer);
}

void Director::begin_deed(Performer& performer, TimedAction deed, double duration) {
    leave_waiters(performer);
    deed.start = now_;
    deed.end = instant(now_ + duration);
    deed.open = deed.walks() ? host_.finishes_walks : host_.finishes_steps && (deed.step || deed.move);
    wake_at(performer, deed.open ? endless : deed.end);
    performer.deed = std::move(deed);
}

void Director::finish_deed(Performer& performer) {
    if (!performer.deed) return;
    const TimedAction& deed = *performer.deed;
    if (deed.step) {
        Activity& activity = performer.active[deed.activity];
        activity.waiting_since = now_;
        activity.turn = ++counter_;
        for (const Setting& setting : deed.step->sets) {
            const Index thing = thing_meant(performer, activity, setting.object);
            if (thing != none) set_property(thing, setting.key, setting.value);
        }
        for (const Transfer& transfer : deed.step->transfers) {
            const Index surface = thing_meant(performer, activity, transfer.object);
            if (surface != none && transfer.take) take(activity, surface);
            if (surface != none && !transfer.take) put(performer, activity, surface);
            performer.unsettled = true;
        }
    } else if (deed.walks()) {
        const Index slot = stage_.things[performer.thing].held_slot;
        if (is_at(performer.thing, slot)) hold_slots(performer.thing, slot, slot);
        performer.unsettled = performer.unsettled || deed.move->fetches;
    } else if (deed.move) {
        performer.stance.posture = deed.move->change.to;
    }
    performer.deed.reset();
    renew_promises(performer);
}

void Director::follow(Performer& performer, const Plan& plan, std::string_view interaction) {
    claim(performer, plan);
    if (!plan.walks()) place(performer.thing, stage_.things[performer.thing].position, plan.heading);
    std::vector<Move>& moves = performer.moves;
    for (const PostureEdge change : plan.rise) moves.push_back({.change = change, .interaction = interaction});
    if (plan.walks())
        moves.push_back(
            {.walk = plan.walk, .heading = plan.heading, .interaction = interaction, .fetches = plan.fetches});
    for (const PostureEdge change : plan.settle) moves.push_back({.change = change, .interaction = interaction});
    std::reverse(moves.begin(), moves.end());
}

bool Director::make_move(Performer& performer) {
    // An outdated plan is dropped between its moves.
    if (performer.unsettled) performer.moves.clear();
    if (performer.moves.empty()) return false;
    Move move = std::move(performer.moves.back());
    performer.moves.pop_back();
    const bool walks = !move.walk.path.empty();
    const double duration = walks ? move.walk.length / performer.model->speed : move.change.duration;
    Event& event = emit(performer, walks ? EventKind::walk : EventKind::posture, move.interaction);
    event.duration = duration;
    event.path = move.walk.path;
    if (walks) {
        // Others plan for where it will be, so that two who walk towards each other do not swap places for ever.
        place(performer.thing, move.walk.path.back(), move.heading);
    } else {
        event.posture = program_.postures()[move.change.to];
    }
    begin_deed(performer, {.move = std::move(move)}, duration);
    return true;
}

bool Director::retire(Performer& performer) {
    std::vector<Activity>& active = performer.active;
    const auto done = std::find_if(active.begin(), active.end(), [](const Activity& one) { return one.finished(); });
    if (done == active.end()) return false;
    emit(performer, EventKind::end, done->interaction().name).because = std::move(done->because);
    active.erase(done);
    performer.unsettled = true;
    renew_promises(performer);
    return true;
}

/// One who is on the way to start something, or must do so urgently, does not first go back to what is active.
bool Director::hurry(Performer& performer) {
    if (!performer.unsettled || performer.queue.empty()) return false;
    const bool urgent = program_.playbook.interactions[performer.queue.front().interaction].urgent;
    return (urgent || performer.head.approach) && serve(performer);
}

bool Director::settle(Performer& performer) {
    if (!std::exchange(performer.unsettled, false)) return false;
    const bool upset = std::exchange(performer.upset, false);
    std::optional<Plan> plan = planner_.best({requests_of(performer), performer.thing}, performer.stance);
    if (!plan) {
        end_what_cannot_hold(performer, upset);
        plan = planner_.best({requests_of(performer), performer.thing}, performer.stance);
    }
    if (plan) {
        follow(performer, *plan, {});
    } else {
        claim(performer, {});
    }
    return true;
}

void Director::end_what_cannot_hold(Performer& performer, bool upset) {
    std::vector<Activity*> order;
    for (Activity& activity : performer.active) {
        if (!activity.lapsed) order.push_back(&activity);
    }
    const auto rank = [](const Activity* one) {
        return std::tuple(!one->ending(), one->interaction().must_run, one->interaction().priority, one);
    };
    std::sort(order.begin(), order.end(), [&](const Activity* a, const Activity* b) { return rank(a) > rank(b); });
    std::vector<Request> kept;
    for (Activity* activity : order) {
        kept.push_back(request_of(*activity));
        const Query query{kept, performer.thing};
        if (planner_.possible(query, performer.stance)) continue;
        Reason reason = obstacle_reason(search_, query, performer.stance, planner_.obstacle());
        if (!activity->puts.empty() && includes(reason.parts, "surface")) {
            reason = {.cause = Cause::occupied, .parts = {"surface"}, .message = "no place is free for its next `Put`"};
        } else {
            reason.cause = upset ? Cause::changed : Cause::moved;
            reason.message = (upset ? "after the world has changed, " : "after something has moved, ") + reason.message;
        }
        activity->stop({std::move(reason)});
        activity->lapsed = true;
        kept.pop_back();
    }
}

double Director::arrival_for(const Activity& activity) {
    const std::vector<Symbol>& follows = program_.interactions[activity.id()].follows;
    double arrival = now_;
    for (const Binding& binding : activity.bindings) {
        if (activity.lapsed || !performers_[binding.thing]) continue;
        const std::optional<TimedAction>& deed = performer_of(binding.thing).deed;
        if (deed && deed->walks() && std::binary_search(follows.begin(), follows.end(), binding.name)) {
            arrival = deed->open ? endless : std::max(arrival, deed->end);
        }
    }
    return arrival;
}

bool Director::run_step(Performer& performer) {
    // Of two that have waited equally long, one that has only just started goes before one that has just had its turn.
    const auto rank = [](const Activity& one) { return std::tuple(one.waiting_since, one.has_stepped(), one.turn); };
    Activity* next = nullptr;
    for (Activity& activity : performer.active) {
        if (arrival_for(activity) > now_) return false;
        if (activity.offers_step(now_) && (!next || rank(activity) < rank(*next))) next = &activity;
    }
    if (!next) return false;
    const Step& step = next->take_step(now_, performer.random);
    Event& event = emit(performer, EventKind::step, *next);
    event.step = step.name;
    event.duration = step.duration;
    begin_deed(performer, {.step = &step, .activity = static_cast<std::size_t>(next - performer.active.data())},
               step.duration);
    return true;
}

}  // namespace extkit::multitask

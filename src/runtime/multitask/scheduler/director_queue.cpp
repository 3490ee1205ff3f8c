// The request at the head of an actor's queue: it starts, makes room for itself, waits, or fails.

#include <functional>
#include <utility>

#include "runtime/multitask/diagnosis.hpp"
#include "runtime/multitask/reasons.hpp"
#include "runtime/multitask/scheduler/director.hpp"

namespace extkit::multitask {

namespace {

constexpr std::size_t most_active = 128;
/// How many later requests in the queue influence where the actor goes.
constexpr std::size_t look_ahead_count = 16;

bool already_reported(const Head& head, Cause cause, std::string_view actor, std::string_view interaction) {
    return std::any_of(head.reported.begin(), head.reported.end(), [&](const Reason& reported) {
        // That the holder has finished, and is about to leave, is no new reason.
        const bool lingers = cause == Cause::occupied && interaction.empty();
        return reported.cause == cause && reported.actor == actor && (reported.interaction == interaction || lingers);
    });
}

bool is_yet_to_begin(const Activity& activity) {
    return !activity.has_stepped() && !activity.ending() && !activity.interaction().begin.empty();
}

}  // namespace

bool Director::serve(Performer& performer) {
    if (performer.queue.empty()) return false;
    Head& head = performer.head;
    const std::optional<Activity> approach = std::exchange(head.approach, std::nullopt);
    head.lacks.clear();
    head.range = endless;
    std::vector<Request> requests = requests_of(performer);
    requests.push_back(request_of(performer.queue.front(), Needs::met));
    if (approach) requests.back().earlier = approach->bindings;

    if (performer.active.size() < most_active) {
        std::optional<Plan> plan = planner_.best({requests, performer.thing}, performer.stance);
        if (plan) return start(performer, requests, std::move(*plan));
    }
    if (approach) {
        // The actor arrived but cannot start, so it releases what it had reserved.
        performer.unsettled = true;
        renew_promises(performer);
        return true;
    }
    if (!planner_.possible({std::span(requests).last(1), performer.thing}, performer.stance))
        return wait_or_fail(performer);
    if (performer.active.size() < most_active) return make_room(performer);
    wait(performer, {crowded_reason()});
    return false;
}

/// `plan` satisfies `requests`, the last of which is the newcomer.
bool Director::start(Performer& performer, std::vector<Request>& requests, Plan plan) {
    const InteractionId id = performer.queue.front().interaction;
    const std::string_view name = program_.interaction_names[id];
    const auto newcomer = static_cast<Index>(requests.size() - 1);
    if (plan.walks()) {
        // Active interactions take their first step before the actor walks off, as when a glass must be picked up.
        if (!program_.playbook.interactions[id].urgent && std::ranges::any_of(performer.active, is_yet_to_begin))
            return false;
        if (!plan.fetches) plan = look_ahead(performer, requests, std::move(plan));
    }
    Activity activity = activity_for(performer, plan, newcomer);
    performer.unsettled = performer.upset = false;
    follow(performer, plan, name);
    leave_waiters(performer);
    performer.head.ticket = 0;
    const bool ready = !plan.moves() && arrival_for(activity) <= now_;
    if (ready) {
        activity.waiting_since = now_;
        activity.turn = ++counter_;
        performer.active.push_back(std::move(activity));
        performer.queue.pop_front();
        performer.head = {};
        emit(performer, EventKind::start, performer.active.back());
    } else {
        // It stays at the head, and is looked at again on arrival.
        performer.head.approach = std::move(activity);
    }
    renew_promises(performer);
    return ready || plan.moves();
}

Plan Director::look_ahead(Performer& performer, std::vector<Request> requests, Plan plan) {
    const std::size_t certain = requests.size();
    for (std::size_t i = 1; i < performer.queue.size() && i <= look_ahead_count; ++i) {
        // Its requirement may be met by the time that the actor arrives.
        for (const Needs needs : {Needs::promised, Needs::ignored}) {
            requests.push_back(request_of(performer.queue[i], needs));
            if (planner_.possible({requests, performer.thing}, performer.stance)) break;
            requests.pop_back();
            if (program_.playbook.interactions[performer.queue[i].interaction].requirements.empty()) break;
        }
    }
    if (requests.size() == certain) return plan;
    const std::optional<Plan> far_sighted = planner_.best({requests, performer.thing}, performer.stance);
    if (!far_sighted) return plan;

    // It goes there, but takes only what is needed now.
    requests.resize(certain);
    const std::vector<Binding> bindings = far_sighted->bindings_of(static_cast<Index>(certain - 1));
    requests.back().earlier = bindings;
    std::optional<Plan> there = planner_.best({requests, performer.thing, far_sighted->goal}, performer.stance);
    return there ? std::move(*there) : std::move(plan);
}

bool Director::make_room(Performer& performer) {
    const Interaction& newcomer = program_.playbook.interactions[performer.queue.front().interaction];
    std::vector<Activity*> order;
    for (Activity& activity : performer.active) {
        if (!activity.lapsed) order.push_back(&activity);
    }
    const auto rank = [&](const Activity* one) {
        return std::tuple(!one->yields_to(newcomer), !one->ending(), one->interaction().priority, one);
    };
    std::sort(order.begin(), order.end(), [&](const Activity* a, const Activity* b) { return rank(a) > rank(b); });

    std::vector<Request> kept{request_of(performer.queue.front(), Needs::met)};
    std::vector<Activity*> in_the_way;
    for (Activity* activity : order) {
        kept.push_back(request_of(*activity));
        if (planner_.possible({kept, performer.thing}, performer.stance)) continue;
        kept.pop_back();
        in_the_way.push_back(activity);
    }

    const auto stays = [&](const Activity* one) { return !one->yields_to(newcomer); };
    if (std::any_of(in_the_way.begin(), in_the_way.end(), stays)) {
        std::erase_if(in_the_way, std::not_fn(stays));
        const auto reported = [&](const Activity* one) {
            return already_reported(performer.head, Cause::conflict, {}, one->interaction().name);
        };
        if (std::all_of(in_the_way.begin(), in_the_way.end(), reported)) return false;
        std::vector<Reason> reasons;
        reasons.reserve(in_the_way.size());
        for (const Activity* one : in_the_way)
            reasons.push_back(blocked_reason(*one, clashing_parts(performer, kept, *one)));
        wait(performer, std::move(reasons));
        return false;
    }
    std::erase_if(in_the_way, [](const Activity* one) { return one->ending(); });
    for (Activity* one : in_the_way) one->stop({displaced_reason(newcomer, clashing_parts(performer, kept, *one))});
    return !in_the_way.empty();
}

/// `kept` starts with the newcomer.
std::vector<std::string_view> Director::clashing_parts(Performer& performer, std::vector<Request> kept,
                                                       const Activity& other) {
    kept.insert(kept.begin(), request_of(other));
    for (const std::size_t count : {std::size_t{2}, kept.size()}) {
        const Query query{std::span(kept).first(count), performer.thing};
        if (search_.run(query) != Verdict::incompatible) continue;
        std::vector<std::string_view> parts = Diagnosis(search_, query).parts();
        if (!parts.empty()) return parts;
    }
    // They can hold together, but the actor cannot get there.
    const bool possible = planner_.possible({kept, performer.thing}, performer.stance);
    return {!possible && planner_.obstacle() == Obstacle::posture ? "posture" : "place"};
}

/// For a request that could not start even alone.
bool Director::wait_or_fail(Performer& performer) {
    Request request = request_of(performer.queue.front(), Needs::promised);
    Query query{std::span(&request, 1), performer.thing};
    std::optional<Plan> plan = planner_.best(query, performer.stance);
    if (planner_.range() <= earshot) performer.head.range = planner_.range();
    if (!plan && !program_.interactions[request.interaction].waits_for.empty()) {
        query.past_idlers = true;
        plan = planner_.best(query, performer.stance);
        if (plan && plan->slot != none) ask_to_leave(performer, plan->slot);
    }
    // A taken seat is no reason to give while another is free.
    query.past_idlers = false;
    query.only_slots = true;
    if (!plan && program_.interactions[request.interaction].waits_for.size() > 1)
        plan = planner_.best(query, performer.stance);
    query.holders = &nobody_;
    if (!plan) plan = planner_.best(query, performer.stance);
    if (plan) {
        performer.head.lacks = what_others_hold(performer, *plan);
        std::vector<Reason> reasons = unmet_requirements(performer, *plan);
        reasons.insert(reasons.begin(), performer.head.lacks.begin(), performer.head.lacks.end());
        wait(performer, std::move(reasons));
        return false;
    }

    request.needs = Needs::ignored;
    plan = planner_.best(query, performer.stance);
    std::vector<Reason> reasons =
        plan ? unmet_requirements(performer, *plan)
             : std::vector{obstacle_reason(search_, query, performer.stance, planner_.obstacle())};
    const bool curable = plan || (program_.has_takes && includes(reasons.front().parts, "surface"));
    if (curable && performer.head.put_off_at != now_ && stage_.actors().size() > 1) {
        // In this very instant, another actor may be about to start what meets the requirement or clears the surface.
        performer.head.put_off_at = now_;
        begin_deed(performer, {}, 0);
    } else {
        fail(performer, std::move(reasons));
    }
    return true;
}

void Director::wait(Performer& performer, std::vector<Reason> reasons) {
    Head& head = performer.head;
    if (head.ticket == 0) head.ticket = ++counter_;
    const auto reported = [&](const Reason& one) {
        return already_reported(head, one.cause, one.actor, one.interaction);
    };
    if (std::all_of(reasons.begin(), reasons.end(), reported)) return;
    head.reported = reasons;
    emit(performer, EventKind::wait, program_.interaction_names[performer.queue.front().interaction]).because =
        std::move(reasons);
}

void Director::fail(Performer& performer, std::vector<Reason> reasons) {
    emit(performer, EventKind::fail, program_.interaction_names[performer.queue.front().interaction]).because =
        std::move(reasons);
    forget_head(performer);
    performer.queue.pop_front();
}

void Director::forget_head(Performer& performer) {
    leave_waiters(performer);
    performer.unsettled = performer.unsettled || performer.head.approach.has_value();
    performer.head = {};
}

}  // namespace extkit::multitask

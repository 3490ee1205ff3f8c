#include "model/playbook_checks.hpp"
#include "runtime/multitask/reasons.hpp"
#include "runtime/multitask/snapshot/restorer.hpp"

namespace extkit::multitask {

namespace {

/// The step at the saved index if that still has the name, or else the first that has it. Null if none has.
const Step* find_step(const std::vector<Step>& steps, const SavedStep& saved) {
    if (saved.index < steps.size() && steps[saved.index].name == saved.name) return &steps[saved.index];
    const auto found = std::ranges::find(steps, saved.name, &Step::name);
    return found == steps.end() ? nullptr : &*found;
}

}  // namespace

std::size_t Restorer::list_of(const SavedStep& saved) {
    const auto* list = std::ranges::find(step_lists, saved.list);
    return expect(list != step_lists.end(), "no steps are called " + ticked(saved.list)) ? list - step_lists.begin()
                                                                                         : 0;
}

std::vector<Reason> Restorer::reasons_from(const std::vector<SavedReason>& saved) {
    std::vector<Reason> reasons;
    for (const SavedReason& one : saved) {
        Reason reason{Cause::conflict, kept_name(one.actor), kept_name(one.interaction), {}, one.message};
        while (reason.cause != Cause::changed && to_string(reason.cause) != one.cause)
            reason.cause = static_cast<Cause>(static_cast<int>(reason.cause) + 1);
        expect(to_string(reason.cause) == one.cause, ticked(one.cause) + " is no cause");
        for (const std::string& part : one.parts) reason.parts.push_back(kept_name(part));
        reasons.push_back(std::move(reason));
    }
    return reasons;
}

std::optional<Queued> Restorer::request_from(const SavedRequest& saved) {
    Queued request{interaction_named(saved.interaction)};
    if (request.interaction == none) return std::nullopt;
    for (const SavedPair& target : saved.targets) {
        const Symbol name = program_.symbols.find(target.name);
        if (name != none && std::ranges::count(request.aims, name, &Aim::name) == 0)
            request.aims.push_back({name, kept_name(target.value)});
    }
    return request;
}

std::optional<Activity> Restorer::activity_from(const SavedActivity& saved) {
    std::optional<Queued> request = request_from(saved.request);
    if (!request) return std::nullopt;
    const Interaction& interaction = program_.playbook.interactions[request->interaction];
    const InteractionCode& code = program_.interactions[request->interaction];
    Activity activity(request->interaction, interaction);
    const std::size_t list = list_of(saved.next);
    if (!expect(list + 1 < step_lists.size(), "a loop has no next step")) return std::nullopt;
    Activity::Progress progress{static_cast<Activity::Phase>(list), saved.next.index, saved.rounds, saved.has_stepped,
                                std::vector<double>(interaction.loop.size())};
    const std::vector<Step>& steps = activity.steps_of(progress.phase);
    if (const Step* next = edited_ && progress.next > 0 ? find_step(steps, saved.next) : nullptr)
        progress.next = next - steps.data();
    for (const SavedCooldown& cooldown : saved.cooldowns) {
        if (const Step* step = find_step(interaction.loop, cooldown.step))
            progress.ready_at[step - interaction.loop.data()] = cooldown.until;
    }
    activity.resume(std::move(progress));
    activity.aims = std::move(request->aims);
    activity.places = things_named(saved.places);
    activity.carries = things_named(saved.carries);
    activity.placed = things_named(saved.placed);
    for (const std::string& surface : saved.puts) activity.puts.push_back(program_.symbols.find(surface));
    std::erase(activity.puts, none);
    activity.because = reasons_from(saved.because);
    activity.waiting_since = saved.waiting_since;
    activity.turn = saved.turn;
    activity.lapsed = saved.lapsed && expect(activity.ending(), "an interaction has lapsed but is not ending");

    for (const SavedPair& binding : saved.bindings) {
        const Symbol name = program_.symbols.find(binding.name);
        const Index thing = binding.value.empty() && saved.lapsed ? none : thing_named(binding.value);
        const bool is_lost = thing == none && (includes(code.acts_on, name) || includes(saved.carries, binding.value));
        if (is_lost && !activity.lapsed) {
            activity.stop({removed_reason(binding.value)});
            activity.lapsed = true;
        }
        const bool still_fits = thing != none && includes(stage_.things[thing].names, name);
        if (name != none && (still_fits || (thing == none && activity.lapsed)))
            activity.bindings.push_back({none, name, thing});
    }
    return activity;
}

std::optional<Move> Restorer::move_from(const SavedMove& saved) {
    if (!expect(saved.path.size() != 1 && saved.length >= 0 && saved.duration >= 0, "a move is out of range"))
        return std::nullopt;
    const Index posture = saved.path.empty() ? program_.postures().find(saved.posture) : standing;
    if (posture == none) {
        expect(edited_, ticked(saved.posture) + " is no posture");
        return std::nullopt;
    }
    return Move{{saved.path, saved.length},
                {posture, saved.duration},
                normal_heading(saved.heading),
                kept_name(saved.interaction),
                saved.fetches};
}

Symbol Restorer::item_from(const SavedHand& saved) {
    if (!saved.portable) return saved.item.empty() ? none : program_.symbols.find(saved.item);
    const Index thing = thing_named(saved.item);
    return thing == none ? none : program_.symbols.size() + thing;
}

void Restorer::restore_queue(const SavedActor& saved, Performer& performer) {
    bool keeps_head = false;
    for (const SavedRequest& one : saved.queue) {
        std::optional<Queued> request = request_from(one);
        if (!request) continue;
        keeps_head = keeps_head || &one == saved.queue.data();
        performer.queue.push_back(std::move(*request));
    }
    if (!keeps_head) return;
    Head& head = performer.head;
    head.reported = reasons_from(saved.head.reported);
    head.lacks = reasons_from(saved.head.lacks);
    head.put_off_at = saved.head.put_off_at;
    head.range = saved.head.range.value_or(endless);
    head.ticket = saved.head.ticket;
    expect(head.ticket == 0 || (head.ticket <= world_.counter && tickets_.insert(head.ticket).second),
           "two actors wait with one ticket");
    if (saved.head.approach) head.approach = activity_from(*saved.head.approach);
    if (head.approach)
        std::erase_if(head.approach->bindings, [](const Binding& binding) { return binding.thing == none; });
    if (!saved.head.listed || !expect(head.ticket != 0, "an actor waits without a ticket")) return;
    for (const SavedPair& wanted : saved.head.waits_for) {
        const Symbol what = program_.symbols.find(wanted.name);
        if (what != none) head.waits_for.emplace_back(what, kept_name(wanted.value));
    }
    director_.list_waiter(performer);
}

void Restorer::restore_holdings(const SavedActor& saved, Performer& performer) {
    const Index self = performer.thing;
    const Index needed = slot_of(saved.needed_slot);
    const Index seat = slot_of(saved.seat);
    const auto is_free = [this](Index slot) { return slot == none || stage_.slots[slot].holder == none; };
    if (!expect(is_free(needed) && is_free(seat), "two actors share a slot")) return;
    stage_.hold(self, needed, seat);
    const Index asker = saved.asker ? thing_named(*saved.asker) : none;
    if (asker != none && seat != none && seat != needed &&
        expect(stage_.things[asker].is_actor(), "an object waits for a slot"))
        stage_.things[self].asker = asker;
    stage_.things[self].stays = saved.stays && seat != none;

    performer.stance.grip = {item_from(saved.left), item_from(saved.right)};
    performer.places = things_named(saved.places);
    for (const Index surface : performer.places) stage_.things[surface].users.push_back(self);
    performer.followed = things_named(saved.followed);
    for (const Index thing : performer.followed) director_.followers_.emplace(thing, self);
    for (const Index thing : things_named(saved.carried)) {
        Thing& item = stage_.things[thing];
        expect(item.is_portable() || edited_, ticked(item.name) + " cannot be carried");
        if (!item.is_portable() || !expect(item.carrier == none, "two actors carry " + ticked(item.name))) continue;
        item.carrier = self;
        item.in_hand = includes(saved.in_hand, item.name);
        if (item.in_hand) stage_.move(thing, stage_.things[self].position, item.heading);
        performer.carried.push_back(thing);
    }
    for (const SavedPromise& one : saved.promises) {
        const Promise promise{thing_named(one.thing), one.take, kept_name(one.key),
                              kept_name(one.value),   self,     interaction_named(one.interaction)};
        if (promise.thing != none && promise.interaction != none) performer.promises.push_back(promise);
    }
    stage_.promises.insert(performer.promises.begin(), performer.promises.end());
}

/// `activities` gives the new index of each saved one. What no longer exists still takes its time, as a pause.
void Restorer::restore_deed(const SavedActor& saved, const std::vector<Index>& activities, Performer& performer) {
    const SavedDeed& deed = *saved.deed;
    expect(deed.start <= world_.now && deed.start <= deed.end, "the time of a step or a walk is out of range");
    expect(!saved.head.listed && !(deed.step && deed.move), "an actor does two things at once");
    TimedAction action{.start = deed.start, .end = deed.end, .reported = deed.reported};
    if (deed.move) action.move = move_from(*deed.move);
    if (deed.step && expect(deed.activity < activities.size(), "a step belongs to no interaction") &&
        activities[deed.activity] != none) {
        action.activity = activities[deed.activity];
        action.step =
            find_step(*step_lists_of(performer.active[action.activity].interaction())[list_of(*deed.step)], *deed.step);
        expect(action.step || edited_, ticked(deed.step->name) + " is no step");
    }
    // If this host does not say when it ends, the estimate does.
    action.open = deed.open && (action.walks() ? director_.host_.finishes_walks : director_.host_.finishes_steps);
    performer.wake_time = action.open ? endless : std::max(action.end, world_.now);
    performer.deed = std::move(action);
}

void Restorer::restore_brain(const SavedActor& saved, Performer& performer) {
    const std::string subject = "the brain of " + ticked(performer.name);
    if (!performer.brain || !saved.brain || saved.brain->name != performer.model->brain) {
        if (performer.brain || saved.brain)
            note(subject + (performer.brain ? " is new, and starts now" : " no longer exists"));
        return;
    }
    Brain& brain = *performer.brain;
    if (!expect(saved.brain->born >= 0 && saved.brain->born <= world_.now, subject + " is older than the world"))
        return;
    brain.born = saved.brain->born;
    brain.alarm = saved.brain->alarm;
    for (const SavedInput& input : saved.brain->inbox) brain.inbox.push_back({input.name, input.value});
    if (saved.brain->fault) {
        brain.wreck = Brain::Wreck{*saved.brain->fault};
        for (const std::string& state : saved.brain->states) brain.wreck->states.push_back(kept_name(state));
    } else if (saved.brain->machine) {
        const Restored restored = brain.machine.restore(*saved.brain->machine);
        if (!restored.ok()) return refuse(subject + " cannot go on: " + restored.error);
        const std::string prefix = "in " + subject + ", ";
        for (const std::string& change : restored.changes) note(prefix + change);
    }
}

void Restorer::restore_actor(const SavedActor& saved, Performer& performer) {
    performer.stance.posture = program_.postures().find(saved.posture);
    if (performer.stance.posture == none) {
        expect(edited_, ticked(saved.posture) + " is no posture");
        note("the posture " + ticked(saved.posture) + " no longer exists, so " + ticked(performer.name) + " stands");
        performer.stance.posture = standing;
    }
    for (Index posture = 0; saved.allowed_postures && posture < program_.postures().size(); ++posture)
        performer.stance.allowed.push_back(includes(*saved.allowed_postures, program_.postures()[posture]));
    performer.random = Random(saved.random);
    std::vector<Index> activities;
    for (const SavedActivity& one : saved.active) {
        std::optional<Activity> activity = activity_from(one);
        activities.push_back(activity ? static_cast<Index>(performer.active.size()) : none);
        if (activity) performer.active.push_back(std::move(*activity));
    }
    restore_queue(saved, performer);
    restore_holdings(saved, performer);
    for (const SavedMove& one : saved.moves) {
        if (std::optional<Move> move = move_from(one)) performer.moves.push_back(std::move(*move));
    }
    performer.unsettled = saved.unsettled;
    performer.upset = saved.upset;
    if (saved.halted) performer.halted = kept_name(*saved.halted);
    performer.last_instant = saved.last_instant;
    performer.acts_in_instant = saved.acts_in_instant;
    performer.runaway = saved.runaway;
    performer.wake = saved.wake;
    performer.wake_time = saved.wake_time.value_or(endless);
    expect(performer.wake_time >= world_.now, "an actor wakes in the past");
    if (saved.deed) restore_deed(saved, activities, performer);
    if (performer.wake_time != endless)
        director_.appoint({performer.wake_time, Director::Appointment::Kind::wake, performer.wake, performer.thing});
    restore_brain(saved, performer);
}

}  // namespace extkit::multitask

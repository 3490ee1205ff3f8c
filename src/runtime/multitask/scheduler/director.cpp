#include "runtime/multitask/scheduler/director.hpp"

#include "model/playbook_checks.hpp"
#include "runtime/multitask/reasons.hpp"

namespace extkit::multitask {

namespace {

/// Finds the postures that some state of a search allows.
class PostureCollector final : public Judge {
public:
    explicit PostureCollector(const Search& search) : found(search.program().postures().size()), search_(search) {}

    bool satisfied() override {
        const ChannelTable& postures = search_.program().channel(aspect::posture);
        for (Index posture = 0; posture < found.size(); ++posture) {
            if (search_.allows(postures, posture)) found[posture] = true;
        }
        return !search_.constrains(postures);
    }
    [[nodiscard]] double longest_walk() const override { return endless; }

    std::vector<bool> found;

private:
    const Search& search_;
};

}  // namespace

std::vector<Request> requests_of(const Performer& performer) {
    std::vector<Request> requests;
    requests.reserve(performer.active.size() + 1);
    for (const Activity& activity : performer.active) {
        if (!activity.lapsed) requests.push_back(request_of(activity));
    }
    return requests;
}

Director::Director(const Program& program, const Scene* scene, Host& host)
    : program_(program),
      host_(host),
      stage_(program, scene),
      search_(program, stage_, host.search_limit),
      planner_(search_, host.router),
      performers_(stage_.things.size()),
      nobody_(stage_.things.size()) {
    search_.remembers = true;
}

void Director::begin(std::string_view scenario, std::uint64_t seed) {
    scenario_ = scenario;
    seeds_ = Random(seed);
    for (std::size_t i = 0; i < stage_.actors().size(); ++i) add_performer(stage_.actors()[i]);
}

Performer& Director::make_performer(Index thing) {
    performers_[thing] = std::make_unique<Performer>();
    Performer& performer = performer_of(thing);
    performer.name = stage_.things[thing].name;
    performer.model = stage_.things[thing].model->actor;
    performer.thing = thing;
    performer.stance.posture = program_.postures().find(performer.model->posture);
    if (!performer.model->brain.empty()) add_brain(performer);
    return performer;
}

void Director::add_performer(Index thing) {
    Performer& performer = make_performer(thing);
    performer.random = Random(seeds_.next());
    find_postures(performer);
    performer.unsettled = !performer.model->imposes.empty();
    if (performer.unsettled) nudge(performer);
    if (performer.brain) appoint({now_, Appointment::Kind::brain, ++counter_, thing});
    watch(performer);
}

void Director::find_postures(Performer& performer) {
    performer.stance.allowed.clear();
    if (performer.model->imposes.empty()) return;
    PostureCollector collector(search_);
    search_.run({.actor = performer.thing}, &collector);
    performer.stance.allowed = std::move(collector.found);
}

std::span<const Event> Director::advance(double seconds) {
    events_.clear();
    arguments_.clear();
    if (seconds > 0 && std::isfinite(seconds)) clock_ = std::min(clock_ + seconds, longest_time);
    const double goal = instant(clock_);
    const std::size_t work_before = search_.work();
    offer_releases();
    // A brain's timers can keep it busy without a single event or search.
    constexpr std::size_t appointments_per_event = 8;
    constexpr std::size_t work_per_appointment = 20;
    for (std::size_t kept = 0; !agenda_.empty() && agenda_.front().time <= goal; ++kept) {
        if (std::max(events_.size(), kept / appointments_per_event) >= host_.event_limit) {
            clock_ = now_;
            return events_;
        }
        const std::size_t work = search_.work() - work_before + kept * work_per_appointment;
        if (host_.work_limit > 0 && work >= host_.work_limit) return events_;
        std::pop_heap(agenda_.begin(), agenda_.end(), std::greater<>());
        Appointment appointment = std::move(agenda_.back());
        agenda_.pop_back();
        now_ = appointment.time;
        keep(std::move(appointment));
        offer_releases();
    }
    now_ = goal;
    return events_;
}

void Director::appoint(Appointment appointment) {
    agenda_.push_back(std::move(appointment));
    std::push_heap(agenda_.begin(), agenda_.end(), std::greater<>());
}

void Director::keep(Appointment appointment) {
    if (!performers_[appointment.actor]) return;
    Performer& performer = performer_of(appointment.actor);
    if (performer.runaway) return;
    if (appointment.kind == Appointment::Kind::wake) {
        if (appointment.number != performer.wake) return;
        performer.wake_time = endless;
        finish_deed(performer);
        return think(performer);
    }
    if (appointment.cancel) {
        cancel(performer, appointment.request.interaction);
    } else if (appointment.kind == Appointment::Kind::order) {
        enqueue(performer, std::move(appointment.request));
    }
    run_brain(performer);
}

Performer* Director::find(std::string_view actor) {
    const Index thing = stage_.find(actor);
    return thing == none ? nullptr : performers_[thing].get();
}

void Director::order(Performer& performer, Queued request, bool cancel, double time) {
    appoint({instant(time), Appointment::Kind::order, ++counter_, performer.thing, std::move(request), cancel});
}

void Director::enqueue(Performer& performer, Queued request) {
    nudge(performer);
    if (!program_.playbook.interactions[request.interaction].urgent)
        return performer.queue.push_back(std::move(request));
    halt(performer);
    report_halt(performer);
    forget_head(performer);
    performer.queue.push_front(std::move(request));
}

void Director::cancel(Performer& performer, InteractionId interaction) {
    nudge(performer);
    for (Activity& activity : performer.active) {
        if (activity.id() == interaction) activity.stop({cancelled_reason()});
    }
    const auto is_it = [interaction](const Queued& queued) { return queued.interaction == interaction; };
    if (!performer.queue.empty() && is_it(performer.queue.front())) {
        if (performer.head.approach) halt(performer);
        report_halt(performer);
        forget_head(performer);
    }
    for (std::size_t dropped = std::erase_if(performer.queue, is_it); dropped > 0; --dropped) {
        emit(performer, EventKind::fail, program_.interaction_names[interaction]).because = {cancelled_reason()};
    }
}

void Director::wake_at(Performer& performer, double time) {
    performer.wake = ++counter_;
    performer.wake_time = time;
    if (time != endless) appoint({time, Appointment::Kind::wake, performer.wake, performer.thing});
}

void Director::nudge(Performer& performer) {
    if (!performer.deed) wake_at(performer, now_);
}

Event& Director::emit(const Performer& performer, EventKind kind, std::string_view interaction) {
    if (performer.brain && (kind == EventKind::start || kind == EventKind::end || kind == EventKind::fail)) {
        performer.brain->inbox.push_back({std::string(to_string(kind)) + "ed." + std::string(interaction)});
    }
    events_.push_back({.time = now_, .kind = kind, .actor = performer.name, .interaction = interaction});
    return events_.back();
}

Event& Director::emit(const Performer& performer, EventKind kind, const Activity& activity) {
    Event& event = emit(performer, kind, activity.interaction().name);
    event.left = stage_.item_name(performer.stance.grip.left);
    event.right = stage_.item_name(performer.stance.grip.right);
    for (const Binding& binding : activity.bindings) {
        if (binding.thing != none)
            event.targets.emplace_back(program_.symbols[binding.name], stage_.things[binding.thing].name);
    }
    for (const Aim& aim : activity.aims) {
        const std::pair target(program_.symbols[aim.name], aim.thing);
        if (!includes(event.targets, target)) event.targets.push_back(target);
    }
    std::sort(event.targets.begin(), event.targets.end());
    return event;
}

ActorState Director::state_of(const Performer& performer) const {
    const Thing& body = stage_.things[performer.thing];
    ActorState state{.position = position_of(performer.thing),
                     .heading = body.heading,
                     .posture = program_.postures()[performer.stance.posture]};
    for (const Activity& activity : performer.active) state.active.emplace_back(activity.interaction().name);
    for (const Queued& queued : performer.queue) state.queue.push_back(program_.interaction_names[queued.interaction]);
    if (const Index slot = body.held_slot != none ? body.held_slot : body.seat; slot != none) {
        state.slot_kind = program_.symbols[stage_.slots[slot].kind];
        state.slot_object = stage_.things[stage_.slots[slot].object].name;
    }
    if (performer.brain) state.brain = performer.brain->states();
    return state;
}

std::vector<Stall> Director::stalls() {
    std::vector<Stall> found;
    if (std::optional<Stall> stall = deadlock()) found.push_back(std::move(*stall));
    for (std::size_t i = 0; i < stage_.actors().size(); ++i) {
        const Performer& performer = performer_of(stage_.actors()[i]);
        const std::string_view name = performer.name;
        if (performer.runaway) {
            found.push_back({Stall::Kind::runaway,
                             {name},
                             ticked(name) + " was stopped after doing 10,000 things that take no time"});
        }
        if (const std::string* fault = performer.brain ? performer.brain->fault() : nullptr) {
            found.push_back({Stall::Kind::brain, {name}, "the brain of " + ticked(name) + " has stopped: " + *fault});
        }
    }
    return found;
}

}  // namespace extkit::multitask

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

Point along(const Walk& walk, double share) {
    double left = walk.length * share;
    for (std::size_t i = 1; i < walk.path.size(); ++i) {
        const Curve leg = Curve::segment(walk.path[i - 1], walk.path[i]);
        if (left < leg.size) return leg.start + leg.along * left;
        left -= leg.size;
    }
    return walk.path.back();
}

}  // namespace

std::vector<Request> requests_of(const Performer& performer) {
    std::vector<Request> requests;
    requests.reserve(performer.active.size() + 1);
    for (const Activity& activity : performer.active) {
        if (!activity.lapsed) requests.push_back(request_of(activity));
    }
    return requests;
}

Director::Director(const Program& program, const Scene* scene, const SchedulerOptions& options)
    : program_(program),
      stage_(program, scene),
      search_(program, stage_, options.search_limit),
      planner_(search_),
      performers_(stage_.scene().actors.size()),
      nobody_(stage_.things.size()),
      event_limit_(std::max<std::size_t>(options.event_limit, 1)) {
    Random seeds(options.seed);
    for (const Actor& actor : stage_.scene().actors) add_performer(actor, seeds.next());
}

void Director::add_performer(const Actor& actor, std::uint64_t seed) {
    const Index thing = stage_.find(actor.name);
    Performer& performer = performer_of(thing);
    performer.model = &actor;
    performer.thing = thing;
    performer.stance.posture = program_.postures().find(actor.posture);
    performer.random = Random(seed);
    if (!actor.imposes.empty()) {
        PostureCollector collector(search_);
        search_.run({.actor = thing}, &collector);
        performer.stance.allowed = std::move(collector.found);
        performer.unsettled = true;
        nudge(performer);
    }
    if (!actor.brain.empty()) add_brain(performer);
}

std::span<const Event> Director::advance(double seconds) {
    events_.clear();
    if (seconds > 0 && std::isfinite(seconds)) clock_ = std::min(clock_ + seconds, longest_time);
    const double goal = instant(clock_);
    offer_releases();
    // A brain's timers can keep it busy without a single event.
    constexpr std::size_t appointments_per_event = 8;
    for (std::size_t kept = 0; !agenda_.empty() && agenda_.top().time <= goal; ++kept) {
        if (std::max(events_.size(), kept / appointments_per_event) >= event_limit_) {
            clock_ = now_;
            return events_;
        }
        const Appointment appointment = agenda_.top();
        agenda_.pop();
        now_ = appointment.time;
        keep(appointment);
        offer_releases();
    }
    now_ = goal;
    return events_;
}

void Director::keep(const Appointment& appointment) {
    Performer& performer = *appointment.performer;
    if (performer.runaway) return;
    if (appointment.kind != Appointment::Kind::wake) {
        if (appointment.kind == Appointment::Kind::order) obey(performer, appointment.interaction, appointment.cancel);
        run_brain(performer);
    } else if (appointment.number == performer.wake) {
        finish_deed(performer);
        think(performer);
    }
}

Performer* Director::find(std::string_view actor) {
    const Index thing = stage_.find(actor);
    return thing == none || thing < stage_.first_actor() ? nullptr : &performer_of(thing);
}

void Director::order(Performer& performer, InteractionId interaction, bool cancel, double time) {
    agenda_.push({instant(time), Appointment::Kind::order, ++counter_, &performer, interaction, cancel});
}

void Director::obey(Performer& performer, InteractionId interaction, bool cancel) {
    nudge(performer);
    if (!cancel) return performer.queue.push_back(interaction);
    for (Activity& activity : performer.active) {
        if (activity.id() == interaction) activity.stop({cancelled_reason()});
    }
    if (!performer.queue.empty() && performer.queue.front() == interaction) forget_head(performer);
    for (std::size_t dropped = std::erase(performer.queue, interaction); dropped > 0; --dropped) {
        emit(performer, EventKind::fail, program_.interaction_names[interaction]).because = {cancelled_reason()};
    }
}

void Director::move_object(Index object, Point position, double heading) {
    place(object, position, heading);
    for (const auto& waiter : waiters_) nudge(*waiter.second);
}

void Director::set_property(Index thing, std::string_view key, std::string_view value) {
    std::string& stored = stage_.things[thing].properties[std::string(key)];
    if (stored == value) return;
    stored = value;
    releases_.push_back({.name = program_.symbols.find(key)});
}

void Director::wake_at(Performer& performer, double time) {
    performer.wake = ++counter_;
    if (time != endless) agenda_.push({time, Appointment::Kind::wake, performer.wake, &performer});
}

void Director::nudge(Performer& performer) {
    if (!performer.deed) wake_at(performer, now_);
}

Event& Director::emit(const Performer& performer, EventKind kind, std::string_view interaction) {
    if (performer.brain && (kind == EventKind::start || kind == EventKind::end || kind == EventKind::fail)) {
        performer.brain->inbox.push_back(std::string(to_string(kind)) + "ed." + std::string(interaction));
    }
    events_.push_back({.time = now_, .kind = kind, .actor = performer.model->name, .interaction = interaction});
    return events_.back();
}

ActorState Director::state_of(const Performer& performer) const {
    const Thing& body = stage_.things[performer.thing];
    ActorState state{
        .position = body.position, .heading = body.heading, .posture = program_.postures()[performer.stance.posture]};
    for (const Activity& activity : performer.active) state.active.emplace_back(activity.interaction().name);
    for (const InteractionId id : performer.queue) state.queue.push_back(program_.interaction_names[id]);
    if (const auto& deed = performer.deed; deed && deed->walks() && now_ < deed->end) {
        state.position = along(deed->move->walk, (now_ - deed->start) / (deed->end - deed->start));
    }
    if (body.held_slot != none) {
        state.slot_kind = program_.symbols[stage_.slots[body.held_slot].kind];
        state.slot_object = stage_.things[stage_.slots[body.held_slot].object].name;
    }
    if (performer.brain) {
        const machine::Instance& brain = performer.brain->machine;
        for (const machine::StateId leaf : brain.active()) state.brain.push_back(brain.chart().name(leaf));
    }
    return state;
}

std::vector<Stall> Director::stalls() {
    std::vector<Stall> found;
    if (std::optional<Stall> stall = deadlock()) found.push_back(std::move(*stall));
    for (const Performer& performer : performers_) {
        const std::string& name = performer.model->name;
        if (performer.runaway) {
            found.push_back({Stall::Kind::runaway,
                             {name},
                             ticked(name) + " was stopped after doing 10,000 things that take no time"});
        }
        if (const machine::Fault* fault = performer.brain ? performer.brain->machine.fault() : nullptr) {
            found.push_back(
                {Stall::Kind::brain, {name}, "the brain of " + ticked(name) + " has stopped: " + fault->message});
        }
    }
    return found;
}

}  // namespace extkit::multitask

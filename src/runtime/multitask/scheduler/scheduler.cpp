#include "model/playbook_checks.hpp"
#include "runtime/multitask/scheduler/director.hpp"

namespace extkit::multitask {

namespace {

const Scene* scene_for(const Program& program, const Scenario* scenario, const SchedulerOptions& options,
                       std::string& error) {
    const Scene* scene = choose_scene(program, scenario ? scenario->scene : options.scene, error);
    if (!scenario && !options.scenario.empty() && program.problems.empty()) {
        error = "there is no scenario " + ticked(options.scenario);
    }
    if (!scene && error.empty()) error = "there is no scene";
    return error.empty() ? scene : nullptr;
}

}  // namespace

struct Scheduler::State {
    State(std::shared_ptr<const Program> shared, const SchedulerOptions& options)
        : program(std::move(shared)),
          scenario(options.scenario.empty() ? nullptr : named_or_only(program->playbook.scenarios, options.scenario)),
          scene(scene_for(*program, scenario, options, error)),
          director(*program, scene, options) {
        if (!scene || !scenario) return;
        for (const Order& one : scenario->orders) order(one.actor, one.interaction, one.cancel, one.time);
    }

    bool order(std::string_view actor, std::string_view interaction, bool cancel, double time) {
        Performer* performer = director.find(actor);
        const InteractionId id = program->interaction_names.find(interaction);
        if (!performer || id == none) return false;
        director.order(*performer, id, cancel, time);
        return true;
    }

    std::shared_ptr<const Program> program;
    std::string error;
    const Scenario* scenario;
    const Scene* scene;
    Director director;
};

std::string_view to_string(Cause cause) {
    switch (cause) {
        case Cause::conflict: return "conflict";
        case Cause::occupied: return "occupied";
        case Cause::requirement: return "requirement";
        case Cause::impossible: return "impossible";
        case Cause::unreachable: return "unreachable";
        case Cause::cancelled: return "cancelled";
        case Cause::moved: return "moved";
        case Cause::limit: return "limit";
    }
    return "";
}

std::string_view to_string(EventKind kind) {
    switch (kind) {
        case EventKind::start: return "start";
        case EventKind::step: return "step";
        case EventKind::wait: return "wait";
        case EventKind::end: return "end";
        case EventKind::fail: return "fail";
        case EventKind::walk: return "walk";
        case EventKind::posture: return "posture";
        case EventKind::call: return "call";
    }
    return "";
}

std::string_view to_string(Stall::Kind kind) {
    switch (kind) {
        case Stall::Kind::deadlock: return "deadlock";
        case Stall::Kind::runaway: return "runaway";
        case Stall::Kind::brain: return "brain";
    }
    return "";
}

Scheduler::Scheduler(const Definition& definition, const SchedulerOptions& options)
    : state_(std::make_unique<State>(definition.program_, options)) {}
Scheduler::Scheduler(Scheduler&& other) noexcept = default;
Scheduler& Scheduler::operator=(Scheduler&& other) noexcept = default;
Scheduler::~Scheduler() = default;

const std::string& Scheduler::error() const {
    return state_->error;
}

const Scene* Scheduler::scene() const {
    return state_->scene;
}

bool Scheduler::queue(std::string_view actor, std::string_view interaction) {
    return state_->order(actor, interaction, false, time());
}

bool Scheduler::cancel(std::string_view actor, std::string_view interaction) {
    return state_->order(actor, interaction, true, time());
}

bool Scheduler::move(std::string_view object, Point position, double heading) {
    const Stage& stage = state_->director.stage();
    const Index thing = stage.find(object);
    if (thing >= stage.first_actor() || !in_range(position) || !std::isfinite(heading)) return false;
    state_->director.move_object(thing, position, normal_heading(heading));
    return true;
}

bool Scheduler::set_property(std::string_view object, std::string_view key, std::string_view value) {
    const Index thing = state_->director.stage().find(object);
    if (thing != none) state_->director.set_property(thing, key, value);
    return thing != none;
}

bool Scheduler::send(std::string_view actor, std::string_view event) {
    Performer* performer = state_->director.find(actor);
    if (!performer || !performer->brain) return false;
    state_->director.send(*performer, std::string(event));
    return true;
}

std::span<const Event> Scheduler::advance(double seconds) {
    return state_->director.advance(seconds);
}

double Scheduler::time() const {
    return state_->director.time();
}

std::optional<ActorState> Scheduler::actor(std::string_view name) const {
    const Performer* performer = state_->director.find(name);
    return performer ? std::optional(state_->director.state_of(*performer)) : std::nullopt;
}

std::optional<std::string> Scheduler::property(std::string_view object, std::string_view key) const {
    const Stage& stage = state_->director.stage();
    const Index thing = stage.find(object);
    if (thing == none) return std::nullopt;
    const auto found = stage.things[thing].properties.find(key);
    return found == stage.things[thing].properties.end() ? std::nullopt : std::optional(found->second);
}

std::size_t Scheduler::searches_cut_short() const {
    return state_->director.searches_cut_short();
}

std::vector<Stall> Scheduler::stalls() {
    return state_->director.stalls();
}

}  // namespace extkit::multitask

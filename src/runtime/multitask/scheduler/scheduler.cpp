#include "model/playbook_checks.hpp"
#include "runtime/multitask/scheduler/director.hpp"
#include "runtime/multitask/snapshot/snapshot.hpp"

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

bool is_pose(Point position, double heading) {
    return in_range(position) && std::isfinite(heading);
}

}  // namespace

struct Scheduler::State {
    State(std::shared_ptr<const Program> shared, const SchedulerOptions& options)
        : program(std::move(shared)), host{options.search_limit, std::max<std::size_t>(options.event_limit, 1)} {
        const Scenario* scenario =
            options.scenario.empty() ? nullptr : named_or_only(program->playbook.scenarios, options.scenario);
        scene = scene_for(*program, scenario, options, error);
        director = std::make_unique<Director>(*program, scene, host);
        director->begin(scenario ? std::string_view(scenario->name) : "", options.seed);
        if (!scene || !scenario) return;
        for (const Order& one : scenario->orders) order(one.actor, one.interaction, one.targets, one.cancel, one.time);
    }

    bool order(std::string_view actor, std::string_view interaction, const std::vector<OrderTarget>& targets,
               bool cancel, double time) const {
        Performer* performer = director->find(actor);
        Queued request{program->interaction_names.find(interaction)};
        if (!performer || request.interaction == none) return false;
        const Stage& stage = director->stage();
        for (const OrderTarget& target : targets) {
            const Symbol name = program->symbols.find(target.name);
            const Index thing = stage.find(target.object);
            if (thing == none || thing == performer->thing || std::ranges::count(request.aims, name, &Aim::name) > 0)
                return false;
            if (!includes(stage.things[thing].names, name) && !stage.has_slot(thing, name)) return false;
            request.aims.push_back({name, stage.things[thing].name});
        }
        director->order(*performer, std::move(request), cancel, time);
        return true;
    }

    [[nodiscard]] std::vector<std::string_view> names(bool of_actors) const {
        std::vector<std::string_view> found;
        for (const Thing& thing : director->stage().things) {
            if (thing.model && thing.is_actor() == of_actors) found.push_back(thing.name);
        }
        return found;
    }

    /// `none` for an actor too.
    [[nodiscard]] Index find_object(std::string_view name) const {
        const Index thing = director->stage().find(name);
        return thing == none || director->stage().things[thing].is_actor() ? none : thing;
    }

    [[nodiscard]] Brain* find_brain(std::string_view actor) const {
        const Performer* performer = director->find(actor);
        return performer ? performer->brain.get() : nullptr;
    }

    std::shared_ptr<const Program> program;
    Host host;
    std::string error;
    const Scene* scene = nullptr;
    std::unique_ptr<Director> director;
};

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
    return state_->order(actor, interaction, {}, false, time());
}

bool Scheduler::queue(std::string_view actor, std::string_view interaction, const std::vector<OrderTarget>& targets) {
    return state_->order(actor, interaction, targets, false, time());
}

bool Scheduler::cancel(std::string_view actor, std::string_view interaction) {
    return state_->order(actor, interaction, {}, true, time());
}

bool Scheduler::move(std::string_view object, Point position, double heading) {
    const Index thing = state_->find_object(object);
    if (thing == none || !is_pose(position, heading)) return false;
    state_->director->move_object(thing, position, normal_heading(heading));
    return true;
}

bool Scheduler::set_property(std::string_view object, std::string_view key, std::string_view value) {
    const Index thing = state_->director->stage().find(object);
    if (thing != none) state_->director->set_property(thing, key, value);
    return thing != none;
}

bool Scheduler::send(std::string_view actor, std::string_view event) {
    Performer* performer = state_->director->find(actor);
    if (!performer || !performer->brain) return false;
    state_->director->send(*performer, {std::string(event)});
    return true;
}

bool Scheduler::set_variable(std::string_view actor, std::string_view variable, const machine::Value& value) {
    const Brain* brain = state_->find_brain(actor);
    const machine::Value* held = brain ? brain->machine.get(variable) : nullptr;
    const auto* number = std::get_if<double>(&value);
    if (!held || held->index() != value.index() || (number && !std::isfinite(*number))) return false;
    state_->director->send(*state_->director->find(actor), {std::string(variable), value});
    return true;
}

bool Scheduler::add(std::string_view name, std::string_view model, Point position, double heading) {
    const Declaration* found = ok() ? state_->program->find_model(*state_->scene, model) : nullptr;
    const bool usable = !name.empty() && name != self_name && state_->director->stage().find(name) == none;
    if (!found || !usable || !is_pose(position, heading)) return false;
    state_->director->add(name, *found, position, heading);
    return true;
}

bool Scheduler::remove(std::string_view name) {
    const Index thing = state_->director->stage().find(name);
    if (thing != none) state_->director->remove(thing);
    return thing != none;
}

bool Scheduler::add_wall(Point from, Point to) {
    const Segment wall = Segment::between(from, to);
    if (!ok() || !wall.is_sound() || has_wall(from, to) || state_->director->stage().walls.size() >= most_walls)
        return false;
    state_->director->add_wall(wall);
    return true;
}

bool Scheduler::remove_wall(Point from, Point to) {
    if (!has_wall(from, to)) return false;
    state_->director->remove_wall(Segment::between(from, to));
    return true;
}

bool Scheduler::has_wall(Point from, Point to) const {
    const Segment wall = Segment::between(from, to);
    return wall.is_sound() && state_->director->stage().walls.find(wall);
}

bool Scheduler::place(std::string_view actor, Point position, double heading) {
    Performer* performer = state_->director->find(actor);
    if (!performer || !is_pose(position, heading)) return false;
    state_->director->place_actor(*performer, position, normal_heading(heading));
    return true;
}

void Scheduler::on_route(Router router) {
    state_->host.router = std::move(router);
}

void Scheduler::let_host_finish(bool walks, bool steps) {
    state_->host.finishes_walks = walks;
    state_->host.finishes_steps = steps;
}

bool Scheduler::finish(std::string_view actor) {
    Performer* performer = state_->director->find(actor);
    return performer && state_->director->finish(*performer);
}

bool Scheduler::report_position(std::string_view actor, Point position) {
    Performer* performer = state_->director->find(actor);
    return performer && in_range(position) && state_->director->report_position(*performer, position);
}

void Scheduler::limit_work(std::size_t work) {
    state_->host.work_limit = work;
}

std::span<const Event> Scheduler::advance(double seconds) {
    return state_->director->advance(seconds);
}

double Scheduler::time() const {
    return state_->director->time();
}

std::optional<ActorState> Scheduler::actor(std::string_view name) const {
    const Performer* performer = state_->director->find(name);
    return performer ? std::optional(state_->director->state_of(*performer)) : std::nullopt;
}

std::optional<ObjectState> Scheduler::object(std::string_view name) const {
    const Index index = state_->find_object(name);
    if (index == none) return std::nullopt;
    const std::vector<Thing>& things = state_->director->stage().things;
    const Thing& thing = things[index];
    return ObjectState{state_->director->position_of(index), thing.heading,
                       thing.in_hand ? things[thing.carrier].name : "", thing.taken};
}

std::vector<std::string_view> Scheduler::actors() const {
    return state_->names(true);
}

std::vector<std::string_view> Scheduler::objects() const {
    return state_->names(false);
}

std::optional<machine::Value> Scheduler::variable(std::string_view actor, std::string_view name) const {
    const Brain* brain = state_->find_brain(actor);
    const machine::Value* value = brain ? brain->machine.get(name) : nullptr;
    if (!value) return std::nullopt;
    for (const Brain::Input& input : brain->inbox) {
        if (input.value && input.name == name) value = &*input.value;
    }
    return *value;
}

std::optional<std::string> Scheduler::property(std::string_view object, std::string_view key) const {
    const Stage& stage = state_->director->stage();
    const Index thing = stage.find(object);
    if (thing == none) return std::nullopt;
    const auto found = stage.things[thing].properties.find(key);
    return found == stage.things[thing].properties.end() ? std::nullopt : std::optional(found->second);
}

std::size_t Scheduler::searches_cut_short() const {
    return state_->director->searches_cut_short();
}

std::vector<Stall> Scheduler::stalls() {
    return state_->director->stalls();
}

Snapshot Scheduler::save() const {
    return ok() ? Snapshot(std::make_shared<const SavedWorld>(save_world(*state_->director))) : Snapshot();
}

Restored Scheduler::restore(const Snapshot& snapshot) {
    if (!ok()) return {error()};
    auto director = std::make_unique<Director>(*state_->program, state_->scene, state_->host);
    Restored restored = restore_world(snapshot.world(), *director);
    if (restored.ok()) state_->director = std::move(director);
    return restored;
}

}  // namespace extkit::multitask

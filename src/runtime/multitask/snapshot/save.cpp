#include "runtime/multitask/snapshot/fingerprint.hpp"
#include "runtime/multitask/snapshot/snapshot.hpp"

namespace extkit::multitask {

class Saver {
public:
    explicit Saver(const Director& director)
        : director_(director), program_(director.program_), stage_(director.stage_) {}

    [[nodiscard]] SavedWorld run() const {
        SavedWorld world{.scene = stage_.scene().name,
                         .scenario = std::string(director_.scenario_),
                         .clock = director_.clock_,
                         .now = director_.now_,
                         .counter = director_.counter_,
                         .seeds = director_.seeds_.state(),
                         .interactions = interaction_fingerprints(program_),
                         .blocks = block_fingerprints(program_, stage_.scene(), director_.scenario_)};
        for (Index thing = 0; thing < stage_.things.size(); ++thing) {
            if (stage_.things[thing].model) world.things.push_back(saved_thing(thing));
        }
        const Symbols& declared = program_.code_of(stage_.scene()).names;
        for (Index number = 0; number < declared.size(); ++number) {
            const Index thing = stage_.find(declared[number]);
            if (thing == none || stage_.things[thing].added) world.removed.emplace_back(declared[number]);
        }
        // While a portable thing has the name, the file says so, and an edit may unsay it.
        for (Symbol name = 0; name < program_.symbols.size(); ++name) {
            const auto is_portable = [this](Index thing) { return stage_.things[thing].is_portable(); };
            if (stage_.is_portable(name) && !stage_.things_called(name).any_near({}, endless, is_portable))
                world.portable_names.emplace_back(program_.symbols[name]);
        }
        const std::vector<Segment> walls = segments_of(stage_.scene().walls);
        world.added_walls = without(stage_.walls.items(), walls);
        world.removed_walls = without(walls, stage_.walls.items());
        save_what_is_pending(world);
        return world;
    }

private:
    static std::vector<SavedWall> without(const std::vector<Segment>& walls, const std::vector<Segment>& others) {
        std::vector<SavedWall> rest;
        for (const Segment& wall : walls) {
            if (!std::binary_search(others.begin(), others.end(), wall)) rest.push_back({wall.from, wall.to});
        }
        return rest;
    }

    void save_what_is_pending(SavedWorld& world) const {
        using Kind = Director::Appointment::Kind;
        for (const Director::Appointment& one : director_.agenda_) {
            if (one.kind == Kind::wake || !director_.performers_[one.actor]) continue;
            world.agenda.push_back({one.time, one.number, name_of(one.actor), {}, one.cancel});
            if (one.kind == Kind::order) world.agenda.back().request = saved(one.request);
        }
        std::sort(world.agenda.begin(), world.agenda.end(),
                  [](const auto& a, const auto& b) { return a.number < b.number; });
        for (const Director::Release& one : director_.releases_) {
            if (one.name == none) continue;
            world.releases.push_back({std::string(release_kinds[static_cast<std::size_t>(one.kind)]),
                                      std::string(program_.symbols[one.name]), name_if_any(one.thing),
                                      saved_slot(one.slot)});
        }
    }

    [[nodiscard]] std::string name_of(Index thing) const { return std::string(stage_.things[thing].name); }
    [[nodiscard]] std::optional<std::string> name_if_any(Index thing) const {
        return thing == none ? std::nullopt : std::optional(name_of(thing));
    }
    [[nodiscard]] std::vector<std::string> names_of(const std::vector<Index>& things) const {
        std::vector<std::string> names;
        names.reserve(things.size());
        for (const Index thing : things) names.push_back(name_of(thing));
        return names;
    }

    [[nodiscard]] std::optional<SavedSlot> saved_slot(Index index) const {
        if (index == none) return std::nullopt;
        const StageSlot& slot = stage_.slots[index];
        return SavedSlot{name_of(slot.object), std::string(program_.symbols[slot.kind]),
                         index - stage_.things[slot.object].first_slot};
    }

    [[nodiscard]] SavedHand saved_hand(Symbol item) const {
        return {std::string(stage_.item_name(item)), item != none && item >= program_.symbols.size()};
    }

    static SavedStep saved_step(const Interaction& interaction, std::size_t list, std::size_t index) {
        const std::vector<Step>& steps = *step_lists_of(interaction)[list];
        return {std::string(step_lists[list]), static_cast<std::uint32_t>(index),
                index < steps.size() ? steps[index].name : ""};
    }

    static SavedStep saved_step(const Interaction& interaction, const Step& step) {
        for (std::size_t list = 0; list < step_lists.size(); ++list) {
            const std::vector<Step>& steps = *step_lists_of(interaction)[list];
            for (std::size_t index = 0; index < steps.size(); ++index) {
                if (&steps[index] == &step) return saved_step(interaction, list, index);
            }
        }
        return {};
    }

    static std::vector<SavedReason> saved(const std::vector<Reason>& reasons) {
        std::vector<SavedReason> all;
        all.reserve(reasons.size());
        for (const Reason& one : reasons) {
            all.push_back({std::string(to_string(one.cause)),
                           std::string(one.actor),
                           std::string(one.interaction),
                           {one.parts.begin(), one.parts.end()},
                           one.message});
        }
        return all;
    }

    [[nodiscard]] SavedRequest saved(const Queued& request) const {
        SavedRequest kept{std::string(program_.interaction_names[request.interaction])};
        for (const Aim& aim : request.aims)
            kept.targets.push_back({std::string(program_.symbols[aim.name]), std::string(aim.thing)});
        return kept;
    }

    [[nodiscard]] SavedActivity saved(const Activity& activity) const {
        const Activity::Progress& progress = activity.progress();
        const Interaction& interaction = activity.interaction();
        SavedActivity kept{.request = saved(Queued{activity.id(), activity.aims}),
                           .next = saved_step(interaction, static_cast<std::size_t>(progress.phase), progress.next),
                           .rounds = progress.rounds,
                           .has_stepped = progress.has_stepped,
                           .places = names_of(activity.places),
                           .carries = names_of(activity.carries),
                           .placed = names_of(activity.placed),
                           .because = saved(activity.because),
                           .waiting_since = activity.waiting_since,
                           .turn = activity.turn,
                           .lapsed = activity.lapsed};
        for (std::size_t step = 0; step < progress.ready_at.size(); ++step) {
            if (progress.ready_at[step] > director_.now_)
                kept.cooldowns.push_back(
                    {saved_step(interaction, step_lists.size() - 1, step), progress.ready_at[step]});
        }
        for (const Binding& binding : activity.bindings)
            kept.bindings.push_back(
                {std::string(program_.symbols[binding.name]), name_if_any(binding.thing).value_or("")});
        for (const Symbol surface : activity.puts) kept.puts.emplace_back(program_.symbols[surface]);
        return kept;
    }

    [[nodiscard]] SavedMove saved(const Move& move) const {
        return {std::string(move.interaction),
                move.walk.path,
                move.walk.length,
                move.heading,
                move.fetches,
                std::string(move.walk.path.empty() ? program_.postures()[move.change.to] : ""),
                move.change.duration};
    }

    [[nodiscard]] SavedDeed saved_deed(const Performer& performer) const {
        const TimedAction& deed = *performer.deed;
        SavedDeed kept{deed.start, deed.end,     deed.open, {}, static_cast<std::uint32_t>(deed.activity),
                       {},         deed.reported};
        if (deed.step) kept.step = saved_step(performer.active[deed.activity].interaction(), *deed.step);
        if (deed.move) kept.move = saved(*deed.move);
        return kept;
    }

    static SavedBrain saved_brain(const Performer& performer) {
        const Brain& brain = *performer.brain;
        SavedBrain kept{
            .name = performer.model->brain, .machine = brain.machine.save(), .born = brain.born, .alarm = brain.alarm};
        if (const std::string* fault = brain.fault()) {
            kept.fault = *fault;
            for (const std::string_view state : brain.states()) kept.states.emplace_back(state);
        }
        for (const Brain::Input& input : brain.inbox) kept.inbox.push_back({input.name, input.value});
        return kept;
    }

    void save_holdings(const Performer& performer, SavedActor& kept) const {
        const Thing& body = stage_.things[performer.thing];
        kept.left = saved_hand(performer.stance.grip.left);
        kept.right = saved_hand(performer.stance.grip.right);
        kept.needed_slot = saved_slot(body.held_slot);
        kept.seat = saved_slot(body.seat);
        kept.asker = name_if_any(body.asker);
        kept.stays = body.stays;
        kept.places = names_of(performer.places);
        kept.followed = names_of(performer.followed);
        kept.carried = names_of(performer.carried);
        for (const Index thing : performer.carried) {
            if (stage_.things[thing].in_hand) kept.in_hand.push_back(name_of(thing));
        }
        for (const Promise& one : performer.promises) {
            kept.promises.push_back({name_of(one.thing), one.take, std::string(one.key), std::string(one.value),
                                     std::string(program_.interaction_names[one.interaction])});
        }
    }

    [[nodiscard]] SavedActor saved(const Performer& performer) const {
        const Head& head = performer.head;
        SavedActor kept{.posture = std::string(program_.postures()[performer.stance.posture]),
                        .random = performer.random.state(),
                        .head = {saved(head.reported),
                                 saved(head.lacks),
                                 {},
                                 head.ticket,
                                 !head.waits_for.empty(),
                                 {},
                                 head.put_off_at},
                        .unsettled = performer.unsettled,
                        .upset = performer.upset,
                        .wake = performer.wake,
                        .last_instant = performer.last_instant,
                        .acts_in_instant = static_cast<std::uint32_t>(performer.acts_in_instant),
                        .runaway = performer.runaway};
        if (!performer.stance.allowed.empty()) kept.allowed_postures = std::vector<std::string>();
        for (Index posture = 0; posture < performer.stance.allowed.size(); ++posture) {
            if (performer.stance.allowed[posture]) kept.allowed_postures->emplace_back(program_.postures()[posture]);
        }
        for (const Queued& request : performer.queue) kept.queue.push_back(saved(request));
        for (const auto& [what, from] : head.waits_for) {
            if (what != none) kept.head.waits_for.push_back({std::string(program_.symbols[what]), std::string(from)});
        }
        if (head.range != endless) kept.head.range = head.range;
        if (head.approach) kept.head.approach = saved(*head.approach);
        for (const Activity& activity : performer.active) kept.active.push_back(saved(activity));
        for (const Move& move : performer.moves) kept.moves.push_back(saved(move));
        if (performer.deed) kept.deed = saved_deed(performer);
        if (performer.halted) kept.halted = std::string(*performer.halted);
        if (performer.wake_time != endless && !performer.runaway) kept.wake_time = performer.wake_time;
        if (performer.brain) kept.brain = saved_brain(performer);
        save_holdings(performer, kept);
        return kept;
    }

    template <typename Model>
    static void save_differences(const Thing& thing, const Model& model, SavedThing& kept) {
        if (thing.added) kept.model = model.name;
        if (thing.added || thing.is_actor() || thing.position != model.position ||
            thing.heading != normal_heading(model.heading))
            kept.pose = SavedPose{thing.position, thing.heading};
        std::map<std::string_view, std::string_view> declared;
        for (const Property& property : model.properties) declared[property.key] = property.value;
        for (const auto& [key, value] : thing.properties) {
            const auto found = declared.find(key);
            if (found == declared.end() || found->second != value) kept.properties.push_back({key, value});
        }
    }

    [[nodiscard]] SavedThing saved_thing(Index index) const {
        const Thing& thing = stage_.things[index];
        SavedThing kept{.name = name_of(index), .fingerprint = fingerprint_of(program_, *thing.model)};
        if (const Object* object = thing.model->object) {
            save_differences(thing, *object, kept);
            if (thing.taken != object->taken) kept.taken = thing.taken;
        } else {
            save_differences(thing, *thing.model->actor, kept);
            kept.actor = saved(director_.performer_of(index));
        }
        return kept;
    }

    const Director& director_;
    const Program& program_;
    const Stage& stage_;
};

SavedWorld save_world(const Director& director) {
    return Saver(director).run();
}

const SavedWorld& Snapshot::world() const {
    static const SavedWorld empty;
    return world_ ? *world_ : empty;
}

std::string_view Snapshot::scene() const {
    return world().scene;
}

std::string_view Snapshot::scenario() const {
    return world().scenario;
}

}  // namespace extkit::multitask

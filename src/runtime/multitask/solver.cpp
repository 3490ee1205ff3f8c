#include "extkit/runtime/multitask_solver.hpp"
#include "model/playbook_checks.hpp"
#include "runtime/multitask/diagnosis.hpp"

namespace extkit::multitask {

namespace {

/// How many whole searches the conflicts of one answer may take. Past that, those found so far are given.
constexpr std::size_t searches_per_answer = 20;

double rounded_heading(const Region& region, Point position) {
    const double exact = region.heading_at(position).value_or(0);
    return region.heading_at(position, normal_heading(std::round(exact))).value_or(exact);
}

}  // namespace

struct Solver::State {
    State(std::shared_ptr<const Program> shared, const SolverOptions& options)
        : program(std::move(shared)),
          scene(choose_scene(*program, options.scene, error)),
          stage(*program, scene),
          search(*program, stage, options.search_limit) {
        requests.reserve(256);
        const std::vector<Actor>& actors = stage.scene().actors;
        actor = named_or_only(actors, options.actor);
        if (actor) actor_id = stage.find(actor->name);
        if (!actor && !options.actor.empty() && error.empty()) error = "there is no actor " + ticked(options.actor);
    }

    Verdict fits(std::span<const InteractionId> ids, std::optional<Point> at = {}) {
        if (!error.empty()) return Verdict::undecided;
        requests.clear();
        for (const InteractionId id : ids) {
            if (id >= program->interactions.size()) return Verdict::undecided;
            requests.push_back({id});
        }
        return search.run({requests, actor_id, at});
    }

    [[nodiscard]] std::string name_of(InteractionId id) const { return std::string(program->interaction_names[id]); }

    void add_channels(Witness& witness) const {
        for (Index about = aspect::posture; about < program->aspects.size(); ++about) {
            const ChannelTable& channel = program->channel(about);
            if (!search.constrains(channel)) continue;
            Index value = 0;
            while (!search.allows(channel, value)) ++value;
            witness.channels.emplace(program->aspects[about], channel.values[value]);
        }
        if (!search.gaze().empty()) witness.channels.emplace("gaze", search.gaze());
    }

    /// Returns the witness for the state that the search has just found.
    Witness witness(std::span<const InteractionId> ids) {
        Witness found;
        add_channels(found);
        found.left = stage.item_name(search.hands().example().left);
        found.right = stage.item_name(search.hands().example().right);
        found.position = search.pin() ? search.point() : search.region().inner_point(search.point(), search.budget());
        found.heading = rounded_heading(search.region(), found.position);
        if (search.slot() != none) {
            const StageSlot& slot = stage.slots[search.slot()];
            found.slot_kind = program->symbols[slot.kind];
            found.slot_object = stage.things[slot.object].name;
            found.heading = stage.things[slot.object].heading;
        }
        for (const Binding& binding : search.bindings()) {
            if (binding.owner >= ids.size()) continue;
            found.targets.push_back({name_of(ids[binding.owner]), std::string(program->symbols[binding.name]),
                                     std::string(stage.things[binding.thing].name)});
        }
        return found;
    }

    /// Adds the conflict if there is one.
    bool add_conflict(const std::vector<InteractionId>& ids, std::vector<Conflict>& conflicts) {
        if (fits(ids) != Verdict::incompatible) return false;
        Conflict& conflict = conflicts.emplace_back();
        for (const InteractionId id : ids) conflict.interactions.push_back(name_of(id));
        Diagnosis diagnosis(search, {requests, actor_id});
        for (const std::string_view part : diagnosis.parts()) conflict.parts.emplace_back(part);
        diagnosis.add_clashes(conflict);
        return true;
    }

    std::vector<Conflict> conflicts(std::span<const InteractionId> ids) {
        const std::size_t work_before = search.work();
        const auto may_go_on = [&] {
            return search.may_go_on((search.work() - work_before) / searches_per_answer < search.limit());
        };
        std::vector<Conflict> found;
        std::vector<InteractionId> rest;
        for (const InteractionId id : ids) {
            if (!may_go_on() || !add_conflict({id}, found)) rest.push_back(id);
        }
        const std::size_t singles = found.size();
        for (std::size_t i = 0; i < rest.size(); ++i) {
            for (std::size_t j = i + 1; j < rest.size() && may_go_on(); ++j) add_conflict({rest[i], rest[j]}, found);
        }
        if (found.size() > singles || fits(rest) != Verdict::incompatible) return found;
        for (std::size_t i = rest.size(); i-- > 0 && may_go_on();) {
            std::vector<InteractionId> fewer = rest;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
            if (fits(fewer) == Verdict::incompatible) rest = std::move(fewer);
        }
        add_conflict(rest, found);
        return found;
    }

    [[nodiscard]] bool is_met(const Setting& requirement) const {
        const Symbol name = program->symbols.find(requirement.object);
        if (stage.means_self(name) && actor) return stage.has(actor_id, requirement);
        const Matches& things = stage.means_self(name) ? stage.actors() : stage.things_called(name);
        for (std::size_t i = 0; i < things.size(); ++i) {
            if (stage.has(things[i], requirement)) return true;
        }
        return false;
    }

    std::shared_ptr<const Program> program;
    std::string error;
    const Scene* scene;
    const Actor* actor = nullptr;
    Index actor_id = none;
    Stage stage;
    Search search;
    std::vector<Request> requests;
};

std::string_view to_string(Verdict verdict) {
    switch (verdict) {
        case Verdict::compatible: return "compatible";
        case Verdict::incompatible: return "incompatible";
        case Verdict::undecided: return "undecided";
    }
    return "";
}

Solver::Solver(const Definition& definition, const SolverOptions& options)
    : state_(std::make_unique<State>(definition.program_, options)) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

const std::string& Solver::error() const {
    return state_->error;
}

const Scene* Solver::scene() const {
    return state_->scene;
}

const Actor* Solver::actor() const {
    return state_->actor;
}

Verdict Solver::fits(std::span<const InteractionId> interactions) {
    return state_->fits(interactions);
}

Verdict Solver::fits_at(std::span<const InteractionId> interactions, Point position) {
    const bool finite = std::isfinite(position.x) && std::isfinite(position.y);
    return finite ? state_->fits(interactions, position) : Verdict::undecided;
}

std::size_t Solver::searches_cut_short() const {
    return state_->search.cut_short();
}

Answer Solver::explain(std::span<const InteractionId> interactions) {
    Answer answer{.verdict = fits(interactions)};
    if (answer.verdict == Verdict::undecided) return answer;
    if (answer.verdict == Verdict::compatible) {
        answer.witness = state_->witness(interactions);
    } else {
        answer.conflicts = state_->conflicts(interactions);
    }
    for (const InteractionId id : interactions) {
        for (const Setting& requirement : state_->program->playbook.interactions[id].requirements) {
            if (!state_->is_met(requirement)) answer.unmet.push_back({state_->name_of(id), requirement});
        }
    }
    return answer;
}

}  // namespace extkit::multitask

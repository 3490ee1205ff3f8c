#include "runtime/multitask/program.hpp"

#include <algorithm>
#include <unordered_set>

#include "model/machine_actions.hpp"
#include "model/plane.hpp"
#include "model/playbook_checks.hpp"
#include "model/playbook_walk.hpp"

namespace extkit::multitask {

namespace {

void drop_repeats(std::vector<Symbol>& symbols) {
    std::sort(symbols.begin(), symbols.end());
    symbols.erase(std::unique(symbols.begin(), symbols.end()), symbols.end());
}

/// Recurses over parts, which `validate` has shown to be shallow and free of cycles.
class Compiler {
public:
    explicit Compiler(Program& program) : program_(program), playbook_(program.playbook) {}

    void run() {
        program_.aspects = {"hands", "place", "facing", "surface", "gaze"};
        channel_named("posture");
        posture("stand");
        program_.self = program_.symbols.add(self_name);
        find_portables();
        for (const Constraint& constraint : playbook_.constraints) constraints_[constraint.name].source = &constraint;
        for (const Interaction& interaction : playbook_.interactions) compile(interaction);
        for (const Scene& scene : playbook_.scenes) compile(scene);
        compile_postures();
        lay_out_channels();
    }

private:
    struct Shared {
        const Constraint* source = nullptr;
        Index clause = none;
    };

    void find_portables() {
        for (const Scene& scene : playbook_.scenes) {
            for (const Object& object : scene.objects) {
                if (!object.portable) continue;
                portables_.insert(object.name);
                portables_.insert(object.tags.begin(), object.tags.end());
            }
        }
    }

    Index add(const Clause& clause) {
        program_.clauses.push_back(clause);
        return static_cast<Index>(program_.clauses.size() - 1);
    }

    Index group(Op op, const std::vector<Index>& children) {
        if (children.size() == 1) return children.front();
        Clause clause{.op = op,
                      .first = static_cast<Index>(program_.children.size()),
                      .count = static_cast<Index>(children.size())};
        for (const Index child : children) {
            program_.children.push_back(child);
            clause.reach |= program_.clauses[child].reach;
        }
        return add(clause);
    }

    Index compile(Op op, const std::vector<Part>& parts) {
        std::vector<Index> children;
        children.reserve(parts.size());
        for (const Part& part : parts) {
            children.push_back(
                std::visit([this, &part](const auto& what) { return this->leaf(what, part); }, part.what));
        }
        return group(op, children);
    }

    Index world(Op op, Index about, std::string_view object, const Part& part) {
        const bool may_be_nameless = op == Op::circle || op == Op::facing || op == Op::polygon;
        const Symbol name = may_be_nameless && object.empty() ? none : program_.symbols.add(object);
        // The object of a slot can impose anything.
        return add({.op = op,
                    .aspect = about,
                    .name = name,
                    .reach = op == Op::slot ? reach_all : reach_world,
                    .part = &part});
    }

    Index leaf(const Any& any, const Part& /*part*/) { return compile(Op::any, any.parts); }
    Index leaf(const All& all, const Part& /*part*/) { return compile(Op::all, all.parts); }
    Index leaf(const Circle& what, const Part& part) { return world(Op::circle, aspect::place, what.object, part); }
    Index leaf(const Polygon& /*what*/, const Part& part) { return world(Op::polygon, aspect::place, "", part); }
    Index leaf(const Slot& what, const Part& part) { return world(Op::slot, aspect::place, what.kind, part); }
    Index leaf(const Sight& what, const Part& part) { return world(Op::sight, aspect::place, what.object, part); }
    Index leaf(const Facing& what, const Part& part) { return world(Op::facing, aspect::facing, what.object, part); }
    Index leaf(const Surface& what, const Part& part) { return world(Op::surface, aspect::surface, what.object, part); }

    Index leaf(const Cone& cone, const Part& part) {
        const Index clause = world(Op::cone, aspect::place, cone.object, part);
        program_.clauses[clause].axis = direction(cone.angle / 2);
        return clause;
    }

    Index leaf(const Hold& hold, const Part& part) {
        const Symbol item = program_.symbols.add(hold.item);
        const Reach reach = portables_.contains(hold.item) ? reach_hands | reach_world : reach_hands;
        return add({.op = Op::hold, .aspect = aspect::hands, .name = item, .reach = reach, .part = &part});
    }

    Index leaf(const Free& /*what*/, const Part& part) {
        return add({.op = Op::free, .aspect = aspect::hands, .reach = reach_hands, .part = &part});
    }

    Index leaf(const Use& use, const Part& /*part*/) {
        Shared& shared = constraints_.at(use.constraint);
        if (shared.clause == none) shared.clause = compile(Op::all, shared.source->parts);
        return shared.clause;
    }

    Index leaf(const Channel& channel, const Part& part) {
        if (channel.name == "gaze") {
            // This cannot be a bit set, since two words can mean one object, and one word can mean several.
            std::vector<Index> targets;
            targets.reserve(channel.values.size());
            for (const std::string& value : channel.values)
                targets.push_back(world(Op::gaze, aspect::gaze, value, part));
            return group(Op::any, targets);
        }
        const Index about = channel_named(channel.name);
        for (const std::string& value : channel.values) program_.channels[about - aspect::posture].values.add(value);
        return add({.op = Op::channel, .aspect = about, .reach = reach_of_channel(about), .part = &part});
    }

    Index channel_named(std::string_view name) {
        const Index number = channels_.add(name);
        if (number == program_.channels.size()) {
            program_.channels.emplace_back();
            program_.aspects.push_back(name);
        }
        return aspect::posture + number;
    }

    Index posture(std::string_view name) { return program_.channels.front().values.add(name); }

    void compile_transfers(const Interaction& interaction, InteractionCode& code) {
        std::unordered_set<Symbol> put_on;
        for_each_transfer(interaction, [&](const Transfer& transfer) {
            const Symbol surface = program_.symbols.add(transfer.object);
            code.acts_on.push_back(surface);
            if (transfer.take) code.takes.push_back(surface);
            if (transfer.take || !put_on.insert(surface).second) return;
            program_.put_parts.push_back({Surface{transfer.object}, transfer.origin});
            code.puts.push_back(world(Op::put, aspect::surface, transfer.object, program_.put_parts.back()));
            code.waits_for.push_back({surface, surface});
        });
        program_.has_takes = program_.has_takes || !code.takes.empty();
        if (code.puts.empty()) return;
        std::vector<const Step*> steps;
        for_each_step(interaction, [&](const Step& step) { steps.push_back(&step); });
        code.first_puts = program_.next_puts(steps, interaction.loop);
    }

    void compile(const Interaction& interaction) {
        program_.interaction_names.add(interaction.name);
        InteractionCode code{.parts = compile(Op::all, interaction.parts)};
        std::vector<Index> requirements;
        for (const Setting& setting : interaction.requirements) {
            const Symbol object = program_.symbols.add(setting.object);
            requirements.push_back(
                add({.op = Op::require, .name = object, .reach = reach_world, .requirement = &setting}));
            code.acts_on.push_back(object);
            code.waits_for.push_back({program_.symbols.add(setting.key), object});
        }
        code.requirements = group(Op::all, requirements);
        for_each_set(interaction, [&](const Setting& setting) {
            code.acts_on.push_back(program_.symbols.add(setting.object));
            code.sets = true;
        });
        compile_transfers(interaction, code);
        std::vector<Index> leaves;
        program_.collect_leaves(code.parts, leaves);
        for (const Index index : leaves) {
            const Clause& clause = program_.clauses[index];
            const bool portable = clause.op == Op::hold && (clause.reach & reach_world) != 0;
            if (portable) code.holds.push_back(clause.name);
            if (portable || clause.op == Op::slot || clause.op == Op::surface)
                code.waits_for.push_back({clause.name, clause.name});
            const bool spatial = clause.aspect == aspect::place || clause.aspect == aspect::facing;
            if (spatial && clause.op != Op::slot) code.follows.push_back(clause.name);
        }
        drop_repeats(code.acts_on);
        drop_repeats(code.follows);
        drop_repeats(code.holds);
        program_.interactions.push_back(std::move(code));
    }

    template <typename Thing>
    Index compile(const Thing& thing, SceneCode& code) {
        code.names.add(thing.name);
        program_.symbols.add(thing.name);
        for (const std::string& tag : thing.tags) program_.symbols.add(tag);
        return thing.imposes.empty() ? none : compile(Op::all, thing.imposes);
    }

    void compile(const Scene& scene) {
        SceneCode code;
        for (const Object& object : scene.objects) {
            code.things.push_back({.object = &object, .imposes = compile(object, code)});
            for (const ObjectSlot& slot : object.slots) program_.symbols.add(slot.kind);
        }
        for (const Actor& actor : scene.actors) {
            code.things.push_back({.actor = &actor, .imposes = compile(actor, code)});
            posture(actor.posture);
        }
        program_.scenes.push_back(std::move(code));
    }

    void compile_postures() {
        if (!playbook_.postures) return;
        for (const PostureChange& change : *playbook_.postures) {
            const Index from = posture(change.from);
            const Index to = posture(change.to);
            program_.posture_edges.resize(program_.postures().size());
            program_.posture_edges[from].push_back({to, change.duration});
        }
        program_.posture_edges.resize(program_.postures().size());
    }

    /// Runs last, when every value of every channel is known.
    void lay_out_channels() {
        for (ChannelTable& table : program_.channels) {
            table.first_word = program_.channel_words;
            program_.channel_words += table.words();
        }
        for (Clause& clause : program_.clauses) {
            if (clause.op != Op::channel) continue;
            const ChannelTable& table = program_.channel(clause.aspect);
            clause.first = static_cast<Index>(program_.masks.size());
            clause.count = table.words();
            program_.masks.resize(clause.first + clause.count);
            for (const std::string& value : std::get<Channel>(clause.part->what).values) {
                const Index bit = table.values.find(value);
                program_.masks[clause.first + bit / 64] |= std::uint64_t{1} << bit % 64;
            }
        }
    }

    Program& program_;
    const Playbook& playbook_;
    Symbols channels_;
    std::unordered_set<std::string_view> portables_;
    std::unordered_map<std::string_view, Shared> constraints_;
};

}  // namespace

Program::Program(Playbook source) : playbook(std::move(source)), problems(validate(playbook)) {
    for (const machine::Machine& brain : playbook.brains) {
        const machine::Chart& chart = brains.emplace(brain.name, machine::Chart(brain)).first->second;
        for (const machine::Problem& problem : chart.problems()) {
            problems.push_back({Problem::Kind::bad_brain, problem.message, problem.origin});
        }
        machine::for_each_action(brain, [this](const machine::Action& action) {
            if (action.kind == machine::Action::Kind::call) written_arguments.emplace(action.name, action.arguments);
        });
    }
    if (problems.empty()) Compiler(*this).run();
}

void Program::collect_leaves(Index root, std::vector<Index>& leaves) const {
    if (root == none) return;
    const Clause& clause = clauses[root];
    if (clause.op != Op::all && clause.op != Op::any) return leaves.push_back(root);
    for (const Index child : children_of(clause)) collect_leaves(child, leaves);
}

const Declaration* Program::find_model(const Scene& scene, std::string_view name) const {
    const auto in = [name](const SceneCode& code) {
        const Index found = code.names.find(name);
        return found == none ? nullptr : &code.things[found];
    };
    const Declaration* model = in(code_of(scene));
    for (std::size_t i = 0; !model && i < scenes.size(); ++i) model = in(scenes[i]);
    return model;
}

std::vector<Symbol> Program::next_puts(std::span<const Step* const> steps, std::span<const Step> loop) const {
    std::vector<Symbol> puts;
    std::vector<Symbol> takes;
    for (const Step* step : steps) {
        const bool drawn = std::ranges::any_of(loop, [step](const Step& one) { return &one == step; });
        const std::size_t earlier_takes = takes.size();
        for (const Transfer& transfer : step->transfers) {
            const Symbol surface = symbols.find(transfer.object);
            if (std::ranges::find(takes, surface) == takes.end()) (transfer.take ? takes : puts).push_back(surface);
        }
        // A step that is drawn by chance may not come first.
        if (drawn) takes.resize(earlier_takes);
    }
    drop_repeats(puts);
    return puts;
}

Definition::Definition(Playbook playbook) : program_(std::make_shared<const Program>(std::move(playbook))) {}

std::span<const Problem> Definition::problems() const {
    return program_->problems;
}

const Playbook& Definition::playbook() const {
    return program_->playbook;
}

std::optional<InteractionId> Definition::find(std::string_view interaction) const {
    const Index id = program_->interaction_names.find(interaction);
    return id == none ? std::nullopt : std::optional(id);
}

}  // namespace extkit::multitask

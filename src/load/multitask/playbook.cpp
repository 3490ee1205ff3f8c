#include "load/multitask/playbook.hpp"

#include <map>
#include <unordered_set>

#include "base/names.hpp"
#include "base/suggest.hpp"
#include "diagnostics/rules/interactions.hpp"
#include "document/reporting.hpp"
#include "extkit/runtime/multitask.hpp"
#include "load/gaps.hpp"
#include "load/machine/machine.hpp"
#include "load/multitask/playbook_parts.hpp"

namespace extkit {

namespace {

using multitask::PartsReader;
using multitask::Playbook;
using multitask::Problem;

constexpr std::string_view top_keys[] = {"Constraint", "Interaction", "Postures", "Scene", "Scenario"};

void read_postures(PartsReader& parts, Node block, Playbook& playbook) {
    parts.reader().count(block, 0, 0, "{Postures CHANGE...}");
    if (!playbook.postures) playbook.postures.emplace();
    for (const Node inner : block.blocks()) {
        constexpr std::string_view keys[] = {"Change"};
        if (!inner.is("change")) {
            parts.reject(inner, keys);
        } else if (parts.is_leaf(inner, 3, 3, R"({Change "from" "to" seconds})")) {
            const std::optional<std::string> from = parts.word(inner.value(0));
            const std::optional<std::string> to = parts.word(inner.value(1));
            const std::optional<double> duration = parts.reader().number(inner.value(2));
            if (from && to && duration) playbook.postures->push_back({*from, *to, *duration, inner.id()});
        }
    }
}

void read_block(PartsReader& parts, Node block, Playbook& playbook) {
    if (block.is("constraint")) {
        const std::optional<std::string> name = parts.declared_name(block, R"({Constraint "name" PART...})");
        if (!name) return;
        playbook.constraints.push_back({.name = *name, .origin = block.id()});
        parts.read_parts(block, playbook.constraints.back().parts);
    } else if (block.is("interaction")) {
        if (auto interaction = read_interaction(parts, block)) playbook.interactions.push_back(std::move(*interaction));
    } else if (block.is("postures")) {
        read_postures(parts, block, playbook);
    } else if (block.is("scene")) {
        if (auto scene = read_scene(parts, block)) playbook.scenes.push_back(std::move(*scene));
    } else if (block.is("scenario")) {
        if (auto scenario = read_scenario(parts, block)) playbook.scenarios.push_back(std::move(*scenario));
    } else if (block.value(0) && !closest(block.key(), top_keys).empty()) {
        // Other blocks may share the file, so only a near miss is taken for a mistake.
        parts.reject(block, top_keys);
    }
}

/// Gives the names of all the machines, if any actor has a brain.
std::vector<std::string> read_brains(Reader& reader, Playbook& playbook) {
    std::unordered_set<std::string> wanted;
    for (const multitask::Scene& scene : playbook.scenes) {
        for (const multitask::Actor& actor : scene.actors) {
            if (!actor.brain.empty()) wanted.insert(actor.brain);
        }
    }
    std::vector<std::string> names;
    if (wanted.empty()) return names;
    for (machine::Machine& machine : read_machines(reader)) {
        names.push_back(machine.name);
        if (wanted.erase(machine.name) > 0) playbook.brains.push_back(std::move(machine));
    }
    return names;
}

const Rule& rule_for(Problem::Kind kind) {
    switch (kind) {
        case Problem::Kind::unknown_constraint: return interaction_rule("unknown-constraint");
        case Problem::Kind::unknown_interaction: return interaction_rule("unknown-interaction");
        case Problem::Kind::unknown_scene: return interaction_rule("unknown-scene");
        case Problem::Kind::unknown_actor: return interaction_rule("unknown-actor");
        case Problem::Kind::unknown_brain: return interaction_rule("unknown-brain");
        case Problem::Kind::duplicate_name: return interaction_rule("duplicate-playbook-name");
        case Problem::Kind::cycle: return interaction_rule("constraint-cycle");
        case Problem::Kind::bad_geometry: return interaction_rule("bad-geometry");
        case Problem::Kind::bad_target: return interaction_rule("bad-target");
        default: return interaction_rule("malformed-playbook");
    }
}

/// The names among which an unknown one was looked for.
std::vector<std::string_view> names_for(const Problem& problem, const Playbook& playbook,
                                        const std::vector<std::string>& machines) {
    switch (problem.kind) {
        case Problem::Kind::unknown_constraint: return names_of(playbook.constraints);
        case Problem::Kind::unknown_interaction: return names_of(playbook.interactions);
        case Problem::Kind::unknown_scene: return names_of(playbook.scenes);
        case Problem::Kind::unknown_brain: return std::vector<std::string_view>(machines.begin(), machines.end());
        default: break;
    }
    for (const multitask::Scene& scene : playbook.scenes) {
        if (scene.origin == problem.related) return names_of(scene.actors);
    }
    return {};
}

void suggest_target(Reader::Report& report, const Problem& problem, const Playbook& playbook) {
    const auto scene = std::ranges::find(playbook.scenes, problem.related, &multitask::Scene::origin);
    if (scene == playbook.scenes.end()) return;
    std::vector<std::string_view> names = names_of(scene->objects);
    for (const multitask::Actor& actor : scene->actors) names.emplace_back(actor.name);
    if (std::ranges::find(names, problem.name) == names.end()) report.suggest(names);
}

bool is_unknown_name(Problem::Kind kind) {
    using Kind = Problem::Kind;
    return kind == Kind::unknown_constraint || kind == Kind::unknown_interaction || kind == Kind::unknown_scene ||
           kind == Kind::unknown_actor || kind == Kind::unknown_brain;
}

Node place_of(const Document& document, const Problem& problem) {
    const Node block = document.node(problem.origin);
    const Node inner = block.is("scenario") && problem.kind == Problem::Kind::unknown_scene ? block["scene"] : Node();
    return problem.name.empty() ? block : value_named(inner ? inner : block, problem.name);
}

/// All uses of one unknown name make one finding.
void report_problems(Reader& reader, const Playbook& playbook, const std::vector<std::string>& machines,
                     bool names_may_be_missing) {
    std::map<std::pair<Problem::Kind, std::string>, Reader::Report> unknown;
    std::size_t suggested = 0;
    for (const Problem& problem : validate(playbook)) {
        const bool is_name = is_unknown_name(problem.kind);
        if ((is_name || problem.kind == Problem::Kind::bad_target) && names_may_be_missing) continue;
        const Node at = place_of(reader.document(), problem);
        if (const auto reported = unknown.find({problem.kind, problem.name}); reported != unknown.end()) {
            reported->second.note(at, "it is also named here");
            continue;
        }
        Reader::Report report = raise(reader, rule_for(problem.kind), at, problem.message);
        if (problem.kind == Problem::Kind::duplicate_name)
            report.note(reader.document().node(problem.related), "the other is here");
        if (problem.kind == Problem::Kind::bad_target && suggested++ < most_suggestions)
            suggest_target(report, problem, playbook);
        if (!is_name || problem.name.empty()) continue;
        if (unknown.size() < most_suggestions) report.suggest(names_for(problem, playbook, machines));
        unknown.emplace(std::pair(problem.kind, problem.name), report);
    }
}

bool holds_any(Node block, std::initializer_list<std::string_view> keys) {
    return std::any_of(keys.begin(), keys.end(), [block](std::string_view key) { return bool(block[key]); });
}

}  // namespace

bool has_playbook(const Document& document) {
    const auto is_ours = [](Node block) {
        if (block.is("interaction") || block.is("constraint")) {
            return block.value(0) || holds_any(block, {"posture", "hold", "use", "begin", "repeat", "loop"});
        }
        if (block.is("scene")) return holds_any(block, {"floor", "wall", "object", "actor"});
        if (block.is("scenario")) return holds_any(block, {"scene", "queue", "at"});
        return block.is("postures") && holds_any(block, {"change"});
    };
    const NodeRange blocks = document.root().blocks();
    return std::any_of(blocks.begin(), blocks.end(), is_ours);
}

Node value_named(Node block, std::string_view name) {
    for (const Node value : block.values()) {
        if (value.text() == name) return value;
    }
    return block;
}

Playbook read_playbook(Reader& reader, Reader& machine_reader, bool names_may_be_missing) {
    PartsReader parts(reader);
    Playbook playbook;
    for (const Node block : reader.document().root().blocks()) read_block(parts, block, playbook);
    const std::vector<std::string> machines = read_brains(machine_reader, playbook);
    report_problems(reader, playbook, machines, names_may_be_missing || parts.lost_a_name());
    return playbook;
}

Loaded<Playbook> load_playbook(const Document& document) {
    Reader reader(document);
    Playbook playbook = read_playbook(reader, reader, !document.ok());
    Loaded<Playbook> loaded = reader.finish(std::move(playbook));
    if (!loaded.ok() || document.findings().empty()) return loaded;
    if (const multitask::Definition definition(loaded.value); !definition.ok()) {
        const multitask::Problem& problem = definition.problems().front();
        loaded.findings.push_back(refusal(document, rule_for(problem.kind), problem.origin, problem.message));
    }
    return loaded;
}

}  // namespace extkit

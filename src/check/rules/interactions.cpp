// Checks of a runnable playbook: interactions that can never run, and names that refer to nothing.

#include "check/rules/interactions.hpp"

#include <map>
#include <set>

#include "base/names.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/interactions.hpp"
#include "document/reporting.hpp"
#include "extkit/runtime/multitask_solver.hpp"
#include "load/gaps.hpp"
#include "load/multitask/playbook.hpp"
#include "model/machine_actions.hpp"
#include "model/plane.hpp"
#include "model/playbook_walk.hpp"

namespace extkit {

namespace {

using namespace multitask;
using Names = std::set<std::string_view>;

/// Makes one finding of all the mentions of one name.
class Mentions {
public:
    Mentions(Reader& reader, const Rule& rule, const Names& known) : reader_(reader), rule_(rule), known_(known) {}

    /// Gives the finding, if this is the first mention of a name that is not known.
    std::optional<Reader::Report> check(const std::string& name, Origin origin, const std::string& complaint) {
        if (known_.contains(name)) return std::nullopt;
        const Node at = value_named(reader_.document().node(origin), name);
        if (const auto reported = reported_.find(name); reported != reported_.end()) {
            reported->second.note(at, "it is also named here");
            return std::nullopt;
        }
        Reader::Report report = raise(reader_, rule_, at, complaint);
        if (reported_.size() < most_suggestions) report.suggest(std::vector(known_.begin(), known_.end()));
        return reported_.emplace(name, report).first->second;
    }

private:
    Reader& reader_;
    const Rule& rule_;
    const Names& known_;
    std::map<std::string, Reader::Report> reported_;
};

template <typename Visit>
void for_each_thing(const Playbook& playbook, Visit visit) {
    for (const Scene& scene : playbook.scenes) {
        for (const Object& object : scene.objects) visit(object);
        for (const Actor& actor : scene.actors) visit(actor);
    }
}

/// Gives the names that it has reported.
Names check_objects(Reader& reader, const Playbook& playbook) {
    Names names;
    Names kinds;
    for_each_thing(playbook, [&](const auto& thing) {
        names.insert(thing.name);
        names.insert(thing.tags.begin(), thing.tags.end());
    });
    for (const Scene& scene : playbook.scenes) {
        for (const Object& object : scene.objects) {
            for (const ObjectSlot& slot : object.slots) kinds.insert(slot.kind);
        }
    }
    Names unknown;
    Mentions objects(reader, interaction_rule("unknown-object"), names);
    Mentions slots(reader, interaction_rule("unknown-object"), kinds);
    const auto check_object = [&](const std::string& name, Origin origin) {
        if (objects.check(name, origin, "no scene has an object " + code(name))) unknown.insert(name);
    };
    for_each_part(playbook, [&](const Part& part) {
        if (const std::string* object = object_of(part)) check_object(*object, part.origin);
        const auto* slot = std::get_if<Slot>(&part.what);
        if (slot && slots.check(slot->kind, part.origin, "no scene has a slot of the kind " + code(slot->kind))) {
            unknown.insert(slot->kind);
        }
    });
    for (const Interaction& interaction : playbook.interactions) {
        for (const Setting& setting : interaction.requirements) check_object(setting.object, setting.origin);
        for_each_set(interaction, [&](const Setting& setting) { check_object(setting.object, setting.origin); });
    }
    return unknown;
}

void check_requirements(Reader& reader, const Playbook& playbook, const Names& unknown) {
    // By key and value only, since several names can mean one object.
    std::set<std::pair<std::string_view, std::string_view>> set;
    std::set<std::tuple<std::string_view, std::string_view, std::string_view>> given;
    for (const Interaction& interaction : playbook.interactions) {
        for_each_set(interaction, [&](const Setting& setting) { set.emplace(setting.key, setting.value); });
    }
    for_each_thing(playbook, [&](const auto& thing) {
        for (const Property& property : thing.properties) {
            given.emplace(thing.name, property.key, property.value);
            for (const std::string& tag : thing.tags) given.emplace(tag, property.key, property.value);
        }
    });
    for (const Interaction& interaction : playbook.interactions) {
        for (const Setting& wanted : interaction.requirements) {
            if (unknown.contains(wanted.object) || set.contains({wanted.key, wanted.value})) continue;
            if (!given.emplace(wanted.object, wanted.key, wanted.value).second) continue;
            raise(reader, interaction_rule("unmet-requirement"), reader.document().node(wanted.origin),
                  Message("nothing sets `{}` of `{}` to `{}`, so `{}` can never start", wanted.key, wanted.object,
                          wanted.value, interaction.name));
        }
    }
}

Names reachable_postures(const Playbook& playbook, const std::vector<PostureChange>& changes) {
    Names reached;
    for (const Scene& scene : playbook.scenes) {
        for (const Actor& actor : scene.actors) reached.insert(actor.posture);
    }
    if (reached.empty()) reached.insert("stand");
    std::multimap<std::string_view, std::string_view> edges;
    for (const PostureChange& change : changes) edges.emplace(change.from, change.to);
    for (std::vector open(reached.begin(), reached.end()); !open.empty();) {
        const auto [first, last] = edges.equal_range(open.back());
        open.pop_back();
        for (auto edge = first; edge != last; ++edge) {
            if (reached.insert(edge->second).second) open.push_back(edge->second);
        }
    }
    return reached;
}

void check_postures(Reader& reader, const Playbook& playbook) {
    if (!playbook.postures) return;
    const Names reached = reachable_postures(playbook, *playbook.postures);
    const Node table = reader.document().root()["postures"];
    Mentions postures(reader, interaction_rule("unreachable-posture"), reached);
    const auto check = [&](const std::string& posture, Origin origin) {
        auto report = postures.check(
            posture, origin, "posture " + code(posture) + " cannot be reached: no chain of changes leads to it");
        if (report) report->note(table, "the allowed changes are listed here");
    };
    for_each_part(playbook, [&](const Part& part) {
        const auto* channel = std::get_if<Channel>(&part.what);
        if (!channel || channel->name != "posture") return;
        for (const std::string& posture : channel->values) check(posture, part.origin);
    });
    // Without actors, the one who will start in such a posture may be in another file.
    if (playbook.scenes.empty()) return;
    for (const PostureChange& change : *playbook.postures) check(change.from, change.origin);
}

void check_floor(Reader& reader, const Scene& scene) {
    if (!scene.floor) return;
    const Floor& floor = *scene.floor;
    const auto check = [&](Point point, Origin origin, const std::string& what) {
        const auto between = [](double value, double a, double b) {
            return value >= std::min(a, b) - 1e-7 && value <= std::max(a, b) + 1e-7;
        };
        if (between(point.x, floor.from.x, floor.to.x) && between(point.y, floor.from.y, floor.to.y)) return;
        raise(reader, interaction_rule("off-the-floor"), reader.document().node(origin),
              Message("{} is outside the floor", what))
            .note(reader.document().node(floor.origin), "the floor is here");
    };
    for (const Actor& actor : scene.actors) check(actor.position, actor.origin, "actor " + code(actor.name));
    for (const Object& object : scene.objects) {
        for (const ObjectSlot& slot : object.slots) {
            check(object.position + turned(slot.offset, direction(object.heading)), slot.origin,
                  "this slot of " + code(object.name));
        }
    }
}

void check_orders(Reader& reader, const Scenario& scenario) {
    std::set<double> reported;
    for (const Order& order : scenario.orders) {
        if (order.time <= scenario.duration || !reported.insert(order.time).second) continue;
        raise(reader, interaction_rule("late-order"), reader.document().node(order.origin),
              Message("scenario `{}` is over before this order is given", scenario.name));
    }
}

void check_brain_events(Reader& reader, const Playbook& playbook) {
    const std::vector<std::string_view> interactions = names_of(playbook.interactions);
    const auto check = [&](const machine::Reference& event) {
        const std::vector<std::string_view> words = split(event.name, ".");
        if (words.size() < 2 || words[1] == "*" ||
            (words[0] != "started" && words[0] != "ended" && words[0] != "failed"))
            return;
        const auto is_meant = [&](std::string_view name) { return name.substr(0, name.find('.')) == words[1]; };
        if (std::any_of(interactions.begin(), interactions.end(), is_meant)) return;
        std::vector<std::string> events;
        events.reserve(interactions.size());
        for (const std::string_view name : interactions)
            events.push_back(std::string(words[0]) + "." + std::string(name));
        raise(reader, interaction_rule("unknown-interaction"), reader.document().node(event.origin),
              Message("the actor never sends `{}`: there is no interaction `{}`", event.name, words[1]))
            .severity(Severity::warning)
            .suggest(events);
    };
    for (const machine::Machine& brain : playbook.brains) {
        for (const machine::State& state : brain.states) {
            for (const machine::Transition& transition : state.transitions) {
                std::for_each(transition.events.begin(), transition.events.end(), check);
            }
        }
    }
}

/// The one of `words` that `word` is a misspelling or the stem of. Empty if there is none, or `word` is right.
std::string_view word_meant(std::string_view word, std::span<const std::string_view> words) {
    constexpr std::size_t shortest_stem = 3;
    if (std::ranges::find(words, word) != words.end()) return {};
    for (const std::string_view each : words) {
        if (word.size() >= shortest_stem && each.starts_with(lower(word))) return each;
    }
    return closest(word, words);
}

/// Any other call or event may be the host's, so only a near miss before the name of an interaction is reported.
void check_brain_words(Reader& reader, const machine::Machine& brain, const Names& interactions) {
    static constexpr std::string_view orders[] = {"queue", "cancel"};
    static constexpr std::string_view outcomes[] = {"started", "ended", "failed"};
    const auto report = [&](Origin origin, const std::string& name, const char* complaint, const std::string& meant) {
        raise(reader, interaction_rule("misspelt-brain-word"), value_named(reader.document().node(origin), name),
              Message("{}`{}`; did you mean `{}`?", complaint, name, meant));
    };
    Names own_events;
    machine::for_each_action(brain, [&](const machine::Action& action) {
        using Kind = machine::Action::Kind;
        if (action.kind == Kind::raise || action.kind == Kind::send) own_events.insert(action.name);
        if (action.kind != Kind::call || action.arguments.empty()) return;
        const auto* first = std::get_if<std::string>(&action.arguments.front());
        if (first == nullptr || !interactions.contains(*first)) return;
        if (const std::string_view meant = word_meant(action.name, orders); !meant.empty())
            report(action.origin, action.name, "the actor takes no order ", std::string(meant));
    });
    for (const machine::State& state : brain.states) {
        for (const machine::Transition& transition : state.transitions) {
            for (const machine::Reference& event : transition.events) {
                const std::string_view name = event.name;
                const std::size_t dot = name.find('.');
                if (dot == std::string_view::npos || own_events.contains(name)) continue;
                const std::string_view meant = word_meant(name.substr(0, dot), outcomes);
                if (meant.empty() || !interactions.contains(name.substr(dot + 1))) continue;
                report(event.origin, event.name, "the actor never sends ", std::string(meant).append(name.substr(dot)));
            }
        }
    }
}

/// For each interaction, the conflict that it has with itself in the first scene, if it has one in every scene.
std::vector<std::optional<Conflict>> lone_conflicts(const Definition& definition) {
    const Playbook& playbook = definition.playbook();
    std::vector<std::string_view> scenes = names_of(playbook.scenes);
    if (scenes.empty()) scenes.emplace_back();
    std::vector<std::optional<Conflict>> conflicts(playbook.interactions.size());
    for (const std::string_view scene : scenes) {
        Solver solver(definition, {.scene = std::string(scene)});
        const bool first = scene == scenes.front();
        for (InteractionId id = 0; id < conflicts.size(); ++id) {
            if (!first && !conflicts[id]) continue;
            if (solver.fits({&id, 1}) != Verdict::incompatible) {
                conflicts[id].reset();
            } else if (first) {
                conflicts[id] = solver.explain({&id, 1}).conflicts.at(0);
            }
        }
    }
    return conflicts;
}

void check_possible(Reader& reader, Playbook playbook, const Names& unknown) {
    const std::vector<std::string> excused(unknown.begin(), unknown.end());
    if (playbook.scenes.empty()) {
        // Another file may give the objects.
        for_each_part(playbook, [](Part& part) {
            if (object_of(part) || std::holds_alternative<Slot>(part.what)) part.what = All{};
        });
    }
    const Definition definition(std::move(playbook));
    const std::vector<std::optional<Conflict>> conflicts = lone_conflicts(definition);
    std::map<std::vector<Origin>, Reader::Report> reported;
    for (std::size_t id = 0; id < conflicts.size(); ++id) {
        const std::optional<Conflict>& conflict = conflicts[id];
        if (!conflict || std::ranges::find_first_of(conflict->missing, excused) != conflict->missing.end()) continue;
        const Interaction& interaction = definition.playbook().interactions[id];
        const Node at = reader.document().node(interaction.origin);
        std::vector<Origin> origins;
        origins.reserve(conflict->clashes.size());
        for (const Clash& clash : conflict->clashes) origins.push_back(clash.origin);
        if (const auto same = reported.find(origins); same != reported.end()) {
            same->second.note(at, "nor can " + code(interaction.name) + ", for the same reason");
            continue;
        }
        const std::vector<std::string_view> parts(conflict->parts.begin(), conflict->parts.end());
        Reader::Report report = raise(reader, interaction_rule("impossible-interaction"), at,
                                      Message("`{}` can never run: nothing satisfies {}{}", interaction.name,
                                              origins.size() == 1 ? "its part" : "all its parts",
                                              parts.empty() ? "" : " for " + listed(parts, "and")));
        for (const Clash& clash : conflict->clashes) {
            report.note(reader.document().node(clash.origin),
                        clash.imposed ? code(clash.owner) + " imposes this" : "it needs this");
        }
        reported.emplace(std::move(origins), report);
    }
}

}  // namespace

void check_interactions(Reader& reader, bool incomplete) {
    if (!has_playbook(reader.document())) return;
    // The statechart rules report the mistakes inside a brain.
    Reader machine_reader(reader.document());
    const std::size_t errors_before = error_count(reader);
    const bool gaps = incomplete || has_gaps(reader.document());
    const Playbook playbook = read_playbook(reader, machine_reader, gaps);
    if (gaps || error_count(reader) > errors_before) return;

    Names unknown;
    if (!playbook.scenes.empty()) {
        unknown = check_objects(reader, playbook);
        check_requirements(reader, playbook, unknown);
    }
    check_postures(reader, playbook);
    for (const Scene& scene : playbook.scenes) check_floor(reader, scene);
    for (const Scenario& scenario : playbook.scenarios) check_orders(reader, scenario);
    check_brain_events(reader, playbook);
    const std::vector<std::string_view> names = names_of(playbook.interactions);
    const Names interactions(names.begin(), names.end());
    for (const machine::Machine& brain : playbook.brains) check_brain_words(reader, brain, interactions);
    check_possible(reader, playbook, unknown);
}

}  // namespace extkit

// Checks of a runnable playbook: interactions that can never run, and names that refer to nothing.

#include "check/rules/interactions/interactions.hpp"

#include <map>
#include <set>

#include "base/names.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "check/rules/interactions/review.hpp"
#include "diagnostics/rules/interactions.hpp"
#include "document/reporting.hpp"
#include "extkit/runtime/multitask_solver.hpp"
#include "load/gaps.hpp"
#include "load/multitask/playbook.hpp"
#include "model/plane.hpp"
#include "model/playbook_checks.hpp"
#include "model/playbook_walk.hpp"

namespace extkit {

namespace {

using namespace multitask;

/// Makes one finding of all the mentions of one name.
class Mentions {
public:
    Mentions(Reader& reader, const Rule& rule, const NameSet& known) : reader_(reader), rule_(rule), known_(known) {}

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
    const NameSet& known_;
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
NameSet check_objects(Reader& reader, const Playbook& playbook) {
    NameSet names;
    NameSet kinds;
    for_each_thing(playbook, [&](const auto& thing) {
        names.insert(thing.name);
        names.insert(thing.tags.begin(), thing.tags.end());
    });
    for (const Scene& scene : playbook.scenes) {
        for (const Object& object : scene.objects) {
            for (const ObjectSlot& slot : object.slots) kinds.insert(slot.kind);
        }
    }
    NameSet unknown;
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
        const auto check_setting = [&](const Setting& setting) {
            if (setting.object != self_name) check_object(setting.object, setting.origin);
        };
        std::ranges::for_each(interaction.requirements, check_setting);
        for_each_set(interaction, check_setting);
        for_each_transfer(interaction,
                          [&](const Transfer& transfer) { check_object(transfer.object, transfer.origin); });
    }
    return unknown;
}

void check_requirements(Reader& reader, const Playbook& playbook, const NameSet& unknown) {
    // By key and value only, since several names can mean one object.
    std::set<std::pair<std::string_view, std::string_view>> set;
    std::set<std::tuple<std::string_view, std::string_view, std::string_view>> given;
    for (const Interaction& interaction : playbook.interactions) {
        for_each_set(interaction, [&](const Setting& setting) { set.emplace(setting.key, setting.value); });
    }
    for_each_thing(playbook, [&](const auto& thing) {
        for (const Property& property : thing.properties) {
            given.emplace(thing.name, property.key, property.value);
            if (std::is_same_v<decltype(thing), const Actor&>) given.emplace(self_name, property.key, property.value);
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

NameSet reachable_postures(const Playbook& playbook, const std::vector<PostureChange>& changes) {
    NameSet reached;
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
    const NameSet reached = reachable_postures(playbook, *playbook.postures);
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

/// A `Take` can free the places that are taken at the start, and a `Put` without a surface has been reported.
void allow_for_transfers(Playbook& playbook, const NameSet& unknown) {
    std::set<std::string> cleared;
    for (Interaction& interaction : playbook.interactions) {
        for_each_transfer(interaction, [&](const Transfer& transfer) {
            if (transfer.take) cleared.insert(transfer.object);
        });
        for_each_step(interaction, [&](Step& step) {
            std::erase_if(step.transfers,
                          [&](const Transfer& one) { return playbook.scenes.empty() || unknown.contains(one.object); });
        });
    }
    for (Scene& scene : playbook.scenes) {
        for (Object& object : scene.objects) {
            if (std::ranges::any_of(cleared, [&](const std::string& name) { return answers_to(object, name); }))
                object.taken = 0;
        }
    }
}

void check_possible(Reader& reader, Playbook playbook, const NameSet& unknown) {
    const std::vector<std::string> excused(unknown.begin(), unknown.end());
    allow_for_transfers(playbook, unknown);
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

    NameSet unknown;
    if (!playbook.scenes.empty()) {
        unknown = check_objects(reader, playbook);
        check_requirements(reader, playbook, unknown);
        check_transfers(reader, playbook, unknown);
    }
    check_postures(reader, playbook);
    for (const Scene& scene : playbook.scenes) check_floor(reader, scene);
    for (const Scenario& scenario : playbook.scenarios) check_orders(reader, scenario);
    check_targets(reader, playbook);
    check_brains(reader, playbook);
    check_possible(reader, playbook, unknown);
}

}  // namespace extkit

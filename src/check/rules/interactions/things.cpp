// Targets that have no effect, and things that are put where there is no surface.

#include <map>

#include "check/rules/interactions/review.hpp"
#include "diagnostics/rules/interactions.hpp"
#include "document/reporting.hpp"
#include "load/multitask/playbook.hpp"
#include "model/playbook_walk.hpp"

namespace extkit::multitask {

namespace {

/// All the names of things and kinds of slot that it uses, also through constraints.
NameSet names_used_by(const Interaction& interaction, const Playbook& playbook) {
    NameSet names;
    NameSet constraints;
    std::vector<const std::vector<Part>*> open{&interaction.parts};
    const auto add = [&](const Part& part) {
        if (const std::string* object = object_of(part)) names.insert(*object);
        if (const auto* slot = std::get_if<Slot>(&part.what)) names.insert(slot->kind);
        if (const auto* hold = std::get_if<Hold>(&part.what)) names.insert(hold->item);
        if (const auto* channel = std::get_if<Channel>(&part.what); channel && channel->name == "gaze")
            names.insert(channel->values.begin(), channel->values.end());
        if (const auto* use = std::get_if<Use>(&part.what); use && constraints.insert(use->constraint).second)
            open.push_back(&std::ranges::find(playbook.constraints, use->constraint, &Constraint::name)->parts);
    };
    for (std::size_t next = 0; next < open.size();) for_each_part_in(*open[next++], add);
    for (const Setting& setting : interaction.requirements) names.insert(setting.object);
    for_each_set(interaction, [&](const Setting& setting) { names.insert(setting.object); });
    for_each_transfer(interaction, [&](const Transfer& transfer) { names.insert(transfer.object); });
    return names;
}

}  // namespace

void check_targets(Reader& reader, const Playbook& playbook) {
    std::map<std::string_view, NameSet> used;
    std::set<std::pair<std::string_view, std::string_view>> reported;
    const auto check = [&](const std::string& interaction, const OrderTarget& target) {
        const auto [entry, is_new] = used.try_emplace(interaction);
        NameSet& names = entry->second;
        if (is_new)
            names = names_used_by(*std::ranges::find(playbook.interactions, interaction, &Interaction::name), playbook);
        if (names.contains(target.name) || !reported.emplace(interaction, target.name).second) return;
        raise(reader, interaction_rule("bad-target"), value_named(reader.document().node(target.origin), target.name),
              Message("`{}` never uses the name `{}`, so this target changes nothing", interaction, target.name))
            .severity(Severity::warning);
    };
    for (const Scenario& scenario : playbook.scenarios) {
        for (const Order& order : scenario.orders) {
            for (const OrderTarget& target : order.targets) check(order.interaction, target);
        }
    }
}

void check_transfers(Reader& reader, const Playbook& playbook, NameSet& excused) {
    NameSet surfaces;
    for (const Scene& scene : playbook.scenes) {
        for (const Object& object : scene.objects) {
            if (object.places == 0) continue;
            surfaces.insert(object.name);
            surfaces.insert(object.tags.begin(), object.tags.end());
        }
    }
    for (const Interaction& interaction : playbook.interactions) {
        for_each_transfer(interaction, [&](const Transfer& transfer) {
            if (surfaces.contains(transfer.object) || !excused.insert(transfer.object).second) return;
            raise(reader, interaction_rule("no-surface"),
                  value_named(reader.document().node(transfer.origin), transfer.object),
                  Message("`{}` has no surface to {}", transfer.object, transfer.take ? "take from" : "put on"));
        });
    }
}

}  // namespace extkit::multitask

#include "runtime/multitask/reasons.hpp"

#include <algorithm>

#include "model/playbook_checks.hpp"
#include "runtime/multitask/diagnosis.hpp"

namespace extkit::multitask {

namespace {

template <typename Text>
std::string joined(const std::vector<Text>& names, std::string_view last_joint, bool quoted = false) {
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) text += i + 1 == names.size() ? last_joint : ", ";
        text += quoted ? ticked(names[i]) : std::string(names[i]);
    }
    return text;
}

std::string over(const std::vector<std::string_view>& parts) {
    return parts.empty() ? "" : " over " + joined(parts, " and ");
}

std::string for_interaction(std::string_view interaction) {
    return interaction.empty() ? "" : " for " + ticked(interaction);
}

std::string is_itself(std::string_view name) {
    return ticked(name) + " is the actor itself, and an actor cannot be its own object";
}

/// Why `name` gives `actor` no object.
std::string lacking(const Search& search, Index actor, const std::string& name) {
    const auto is_it = [&](Symbol own) { return search.program().symbols[own] == name; };
    const bool is_own = actor != none && std::ranges::any_of(search.stage().things[actor].names, is_it);
    return is_own ? is_itself(name) : "the scene has no " + ticked(name);
}

/// What is wrong with the targets of the last request, if anything.
std::optional<Reason> target_reason(const Search& search, const Query& query) {
    const Stage& stage = search.stage();
    for (const Aim& aim : query.requests.empty() ? std::span<const Aim>() : query.requests.back().aims) {
        const Index thing = stage.find(aim.thing);
        if (thing == none) return removed_reason(aim.thing);
        if (includes(stage.things[thing].names, aim.name) || stage.has_slot(thing, aim.name)) continue;
        return Reason{.cause = Cause::changed,
                      .message = ticked(aim.thing) + " is no longer a " + ticked(search.program().symbols[aim.name])};
    }
    return std::nullopt;
}

Reason impossible_reason(Search& search, const Query& query) {
    if (std::optional<Reason> reason = target_reason(search, query)) return std::move(*reason);
    Diagnosis diagnosis(search, query);
    Conflict conflict;
    diagnosis.add_clashes(conflict);
    Reason reason{.cause = Cause::impossible, .parts = diagnosis.parts()};
    const auto imposed = std::find_if(conflict.clashes.begin(), conflict.clashes.end(),
                                      [](const Clash& clash) { return clash.imposed; });
    if (!conflict.missing.empty()) {
        reason.message = "the scene has no " + joined(conflict.missing, " or ", true);
    } else if (!conflict.oneself.empty()) {
        reason.message = is_itself(conflict.oneself.front());
    } else if (imposed != conflict.clashes.end()) {
        reason.message = "it clashes" + over(reason.parts) + " with what " + ticked(imposed->owner) + " imposes";
    } else if (reason.parts == std::vector<std::string_view>{"surface"}) {
        reason.message = "the surface has no place that can be free";
    } else {
        reason.message = "nothing in the scene satisfies its parts" +
                         (reason.parts.empty() ? "" : " for " + joined(reason.parts, " and "));
    }
    return reason;
}

}  // namespace

Reason cancelled_reason() {
    return {.cause = Cause::cancelled, .message = "it was cancelled"};
}

Reason crowded_reason() {
    return {.cause = Cause::limit, .message = "the actor has as many active interactions as it can have"};
}

Reason unknown_reason() {
    return {.cause = Cause::impossible, .message = "there is no interaction of that name"};
}

Reason removed_reason(std::string_view thing) {
    return {.cause = Cause::changed, .message = ticked(thing) + " has been removed"};
}

Reason blocked_reason(const Activity& blocker, std::vector<std::string_view> parts) {
    const Interaction& interaction = blocker.interaction();
    const char* excuse = interaction.must_run       ? "must run"
                         : interaction.loop.empty() ? "has steps left"
                                                    : "has not had a turn of its loop";
    std::string message = ticked(interaction.name) + " is in the way" + over(parts) + ", and " + excuse;
    return {Cause::conflict, {}, interaction.name, std::move(parts), std::move(message)};
}

Reason displaced_reason(const Interaction& newcomer, std::vector<std::string_view> parts) {
    std::string message = "it makes way for " + ticked(newcomer.name) + over(parts);
    return {Cause::conflict, {}, newcomer.name, std::move(parts), std::move(message)};
}

Reason obstacle_reason(Search& search, const Query& query, const Stance& stance, Obstacle obstacle) {
    const std::string posture = ticked(search.program().postures()[stance.posture]);
    switch (obstacle) {
        case Obstacle::constraints: break;
        case Obstacle::posture:
            return {Cause::unreachable,
                    {},
                    {},
                    {"posture"},
                    "no chain of changes leads from " + posture + " to a posture that it allows"};
        case Obstacle::cannot_stand:
            return {Cause::unreachable,
                    {},
                    {},
                    {"posture", "place"},
                    "the actor would have to walk, and cannot get from " + posture + " to `stand`"};
        case Obstacle::walls:
            return {Cause::unreachable, {}, {}, {"place"}, "walls block every way to a place where it holds"};
        case Obstacle::limit:
            return {.cause = Cause::limit,
                    .message = "the search for a state reached its limit of " + std::to_string(search.limit())};
    }
    return impossible_reason(search, query);
}

Reason slot_reason(const Search& search, const StageSlot& slot, std::string_view interaction) {
    const std::vector<Thing>& things = search.stage().things;
    const std::string_view holder = things[slot.holder].name;
    return {Cause::occupied,
            holder,
            interaction,
            {"place"},
            "no " + ticked(search.program().symbols[slot.kind]) + " that would do is free: " + ticked(holder) +
                " has the one at " + ticked(things[slot.object].name) + for_interaction(interaction)};
}

Reason surface_reason(const Stage& stage, Index object, Index holder, std::string_view interaction) {
    const std::string_view name = stage.things[holder].name;
    return {Cause::occupied,
            name,
            interaction,
            {"surface"},
            "no place on " + ticked(stage.things[object].name) + " is free: " + ticked(name) + " has one" +
                for_interaction(interaction)};
}

Reason carried_reason(const Stage& stage, Index thing, std::string_view interaction) {
    const Thing& item = stage.things[thing];
    const std::string_view carrier = stage.things[item.carrier].name;
    return {Cause::occupied,
            carrier,
            interaction,
            {"hands"},
            ticked(carrier) + (item.in_hand ? " has " : " is fetching ") + ticked(item.name) +
                for_interaction(interaction)};
}

Reason take_reason(const Search& search, const Promise& take) {
    const std::string_view actor = search.stage().things[take.actor].name;
    const std::string_view interaction = search.program().interaction_names[take.interaction];
    return {Cause::occupied,
            actor,
            interaction,
            {"surface"},
            "no place on " + ticked(search.stage().things[take.thing].name) + " is free, until " + ticked(actor) +
                " clears one in " + ticked(interaction)};
}

Reason requirement_reason(const Search& search, const Setting& requirement, Index thing, Index actor) {
    Reason reason{.cause = Cause::requirement, .parts = {"requires"}};
    if (thing == none || (thing == actor && requirement.object != self_name)) {
        reason.message = lacking(search, actor, requirement.object);
        return reason;
    }
    const Stage& stage = search.stage();
    const auto& properties = stage.things[thing].properties;
    const auto value = properties.find(requirement.key);
    reason.message = ticked(requirement.key) + " of " + ticked(stage.things[thing].name) + " is " +
                     (value == properties.end() ? "unset" : ticked(value->second)) + ", not " +
                     ticked(requirement.value);
    const Promise* promise = stage.find_promise({thing, false, requirement.key, requirement.value});
    if (!promise) {
        reason.message += ", and no step still to come sets it";
        return reason;
    }
    reason.actor = stage.things[promise->actor].name;
    reason.interaction = search.program().interaction_names[promise->interaction];
    reason.message += ", until " + ticked(reason.actor) + " sets it in " + ticked(reason.interaction);
    return reason;
}

}  // namespace extkit::multitask

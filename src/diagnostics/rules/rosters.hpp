#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

inline constexpr Rule roster_rules[] = {
    {.name = "unpriced-breed",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "add a card with `{breed}` that is named for it, in a file that this roster includes",
     .explanation = "A squad has a member for whom its roster has no card, so he adds nothing to its price or its "
                    "command points. It is a note if the squad has a fixed price.",
     .example = R"(; file: mod/resource/set/multiplayer/units/common.set
{units
	{"mp/scout" {breed} {cost 10}}
	{"patrol" {content "mp/scout:2 mp/medic:1"} {squad_cost_factor 1}}
})",
     .inferred = true},
    {.name = "duplicate-card",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "the game merges them into one card; rename one, or remove it",
     .explanation = "One file has two cards of the same name. A card in another file is taken for a deliberate "
                    "change of the first, and is not reported.",
     .example = R"(; file: mod/resource/set/multiplayer/units/common.set
{units {"jeep" {cost 50}} {"jeep" {cost 80}}})"},
    {.name = "card-without-army",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "add the name of a file in set/multiplayer/armies/ to its `tags`",
     .explanation = "A card has a button, but none of its tags is an army, so nobody can buy it.",
     .example = R"(; file: mod/resource/set/multiplayer/armies/blue.set
{army {id 1}}
; file: mod/resource/set/multiplayer/units/common.set
{units {"jeep" {tags "all bleu"} {button "cars"}}})"},
    {.name = "unknown-button",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "the unit is free; use a button of a budget in set/multiplayer/games/, or add it to one",
     .explanation = "No budget of any game mode lists a card's button, so nothing is charged for the unit.",
     .example = R"(; file: mod/resource/set/multiplayer/games/duel.set
{game {presets {"all" {common {budgets {vehicle {buttons "cars tanks"}}}}}}}
; file: mod/resource/set/multiplayer/units/common.set
{units {"jeep" {button "crs"}}})"},
    {.name = "unknown-army",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "an army is known by the name of its file in set/multiplayer/armies/",
     .explanation = "An alliance, a conquest matchup or the name of a research tree has an army that no layer has. "
                    "What the game then does is not known.",
     .example = R"(; file: mod/resource/set/multiplayer/armies/blue.set
{army {id 1}}
; file: mod/resource/set/multiplayer/games/duel.set
{game {teamSettings {alliances {"West" {armies "bleu"}}}}})",
     .inferred = true},
    {.name = "duplicate-army-id",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "give each army a number of its own, or hide one with an id below 0",
     .explanation = "Two armies have the same `id`. What the game then does is not known.",
     .example = R"(; file: base/resource/set/multiplayer/armies/blue.set
{army {id 1}}
; file: mod/resource/set/multiplayer/armies/red.set
{army {id 1} {title "red"}})",
     .inferred = true},
    {.name = "army-id-too-high",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "use a lower number that no other army has",
     .explanation = "Gates of Hell probably stops at an army whose `id` is above 99.",
     .example = R"(; file: mod/extkit.ext
{Project {Game goh}}
; file: mod/resource/set/multiplayer/armies/red.set
{army {id 100}})",
     .inferred = true},
    {.name = "malformed-preset",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "the game reads only a part of this value",
     .explanation = "A string in a preset is not in the form that the game reads: `unitLimits` has a comma, a "
                    "`unitset` only leaves tags out, or the rows of `payback` lack tabs or differ in length.",
     .example = R"(; file: mod/resource/set/multiplayer/games/duel.set
{game {presets {"all" {common {unitLimits "sniper=2,officer=1"}}}}})"},
    {.name = "unread-key",
     .severity = Severity::note,
     .effect = Effect::silent,
     .help = "it has no effect, and can be removed",
     .explanation = "A card or a game mode has a key that the game never reads.",
     .example = R"(; file: mod/resource/set/multiplayer/games/duel.set
{game {teamSettings {teams {"a" {maxTeamPlayers 4}}}}})"},
    {.name = "unknown-research",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "a node can require only other nodes of its tree, and never unlocks otherwise",
     .explanation = "A node of a research tree requires one that the tree lacks, or is a unit for which the "
                    "conquest's roster has no card.",
     .example = R"(; file: mod/resource/set/dynamic_campaign/unit_research_red.set
{tech "radios" requires "" costs 1}
{tech "radar" requires "raidos" costs 2})",
     .inferred = true},
    {.name = "research-cycle",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "none of them can be unlocked; remove one of the requirements",
     .explanation = "A node of a research tree requires itself, directly or through others.",
     .example = R"(; file: mod/resource/set/dynamic_campaign/unit_research_red.set
{tech "radios" requires "radar" costs 1}
{tech "radar" requires "radios" costs 2})",
     .inferred = true},
    {.name = "research-overlap",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "one is drawn over the other; move one of them",
     .explanation = "Two nodes of a research tree have the same position.",
     .example = R"(; file: mod/resource/set/dynamic_campaign/unit_research_red.set
{tech "radios" requires "" costs 1 position 0 0}
{tech "radar" requires "radios" costs 2 position 0 0})",
     .inferred = true},
    {.name = "missing-picture",
     .severity = Severity::note,
     .effect = Effect::silent,
     .help = "the game shows a stub; add the picture below interface/, alone or as the frames `_00` to `_03`",
     .explanation = "No layer has the icon of a card or of its category, the flag of an army, or the portrait or "
                    "icon of a breed.",
     .example = R"(; file: base/resource/interface/scene/unit_icon/jeep_00.tga
; file: mod/resource/set/multiplayer/units/common.set
{units {"buggy" {button "cars"}}})"},
};

consteval const Rule& roster_rule(std::string_view name) {
    return rule_in(roster_rules, name);
}

}  // namespace extkit

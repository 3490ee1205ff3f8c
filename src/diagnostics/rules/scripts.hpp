#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

inline constexpr Rule script_rules[] = {
    {.name = "unknown-script-event",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "check the spelling; an event of your own goes in quotes",
     .explanation = "A handler answers a bare event that the game does not have.",
     .example = R"(; file: mod/resource/set/interaction_entity/entity.set
{entities {"door"
	{on spwan {delete}}
}})"},
    {.name = "unknown-action",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "check the spelling, and that the braces before it close where they should",
     .explanation = "A handler holds an action that the game does not have.",
     .example = R"(; file: mod/resource/set/interaction_entity/entity.set
{entities {"door"
	{on spawn {delte}}
}})",
     .game_message = "unknown action"},
    {.name = "unknown-condition",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "check the spelling; a flag goes in quotes, and there is no `and`, `or` or `else if`",
     .explanation = "An `if` or an `else` tests a condition that neither extkit nor the lowest layer knows.",
     .example = R"(; file: mod/resource/set/interaction_entity/entity.set
{entities {"door"
	{on spawn {if dead {delete} else burnned {hide}}}
}})",
     .game_message = "unknown condition",
     .inferred = true},
    {.name = "duplicate-handler",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "move the actions of both into one handler",
     .explanation = "One block of a script answers the same event twice.",
     .example = R"(; file: mod/resource/set/interaction_entity/entity.set
{entities {"door"
	{on spawn {hide}} {on spawn {delete}}
}})",
     .game_message = "event already defined"},
    {.name = "invalid-action",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "correct its values",
     .explanation = "A script has a form that the game refuses: a `kill_delay` with an empty name, a `hit_side` with a "
                    "number, an event that lacks its `on` or `off`, or rows of `explode_inventory` that do not rise.",
     .example = R"(; file: mod/resource/set/interaction_entity/entity.set
{entities {"door"
	{on engine {hide}}
}})"},
    {.name = "dead-action",
     .severity = Severity::note,
     .effect = Effect::silent,
     .help = "remove it, or move the test to where the hit is still known",
     .explanation =
         "The game reads this part of a script and does nothing with it, or it tests a hit that is not known there.",
     .example = R"(; file: mod/resource/set/interaction_entity/entity.set
{entities {"door"
	{on pierce {delay 1 {if volume "lock" {delete}}}}
}})"},
    {.name = "unknown-handler",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "check the spelling, or add a handler of that name",
     .explanation = "A script calls a handler that no block has, so nothing happens.",
     .example = R"(; file: base/resource/set/interaction_entity/entity.set
{entities}
; file: mod/resource/set/interaction_entity/entity.set
{entities {"door"
	{on "open" {hide}} {on spawn {call "opne"}}
}})"},
    {.name = "unset-flag",
     .severity = Severity::note,
     .effect = Effect::silent,
     .help = "check the spelling, or `set` it somewhere",
     .explanation = "A script tests a flag that no script sets, so it is always false.",
     .example = R"(; file: base/resource/set/interaction_entity/entity.set
{entities}
; file: mod/resource/set/interaction_entity/entity.set
{entities {"door"
	{on spawn {set "open" 1}} {on blast {if "opne" {delete}}}
}})"},
    {.name = "too-many-script-names",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "reuse a name, or use tags instead",
     .explanation = "All scripts together may name 32 ables and, in Assault Squad 2, 128 flags; there one entity may "
                    "also have at most 255 events.",
     .example = R"(; file: mod/resource/set/interaction_entity/entity.set
{entities {"door"
	(define "four" {able "%0a" 1} {able "%0b" 1} {able "%0c" 1} {able "%0d" 1})
	(define "twelve" ("four" args %0a) ("four" args %0b) ("four" args %0c))
	{on spawn ("twelve" args a) ("twelve" args b) ("twelve" args c)}
}})",
     .game_message = "Number of tagged flags overflow"},
    {.name = "unhandled-call",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "add the handler to this block, or give the entity the props of a block that has it",
     .explanation = "A script calls a handler that exists, but not for any entity that the calling block applies to.",
     .example = R"(; file: base/resource/entity/wall/wall.def
{game_entity}
; file: mod/resource/entity/door/door.def
{actor}
; file: mod/resource/set/interaction_entity/entity.set
{entities {"door"
	{on spawn {call "open"}}}
	{"chest" {on "open" {hide}}
}})",
     .inferred = true},
    {.name = "missing-part",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "check the name against the entity's `.def` and its model",
     .explanation = "A script names a place, a bone or a sequence that no entity of its block has.",
     .example = R"(; file: base/resource/entity/wall/wall.def
{game_entity}
; file: mod/resource/entity/door/door.def
{actor}
; file: mod/resource/set/interaction_entity/entity.set
{entities {"door"
	{on spawn {with_linked_entity "guard" {delete}}}
}})",
     .inferred = true},
    {.name = "missing-wreck",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "add an entity of that name; a renamed copy of a vehicle needs a renamed copy of its wreck",
     .explanation =
         "A script swaps an entity's model for that of its own name plus a suffix, and there is no such entity.",
     .example = R"(; file: base/resource/entity/wall/wall.def
{game_entity}
; file: mod/resource/entity/door/door.def
{actor}
; file: mod/resource/set/interaction_entity/entity.set
{entities {"door"
	{on blast {set_skeleton "_x"}}
}})",
     .inferred = true},
};

consteval const Rule& script_rule(std::string_view name) {
    return rule_in(script_rules, name);
}

}  // namespace extkit

#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

inline constexpr Rule mission_rules[] = {
    {.name = "unknown-command",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "check the spelling",
     .explanation = "A mission has a command or a term that the engine does not know, so the map does not load.",
     .example = R"(; file: mod/resource/map/single/ford/0.mi
{mission {Helpers
	{triggers {"start" {actions {"dealy" {time 1}}}}}}})",
     .game_message = "Unknown thread statement|Unknown condition term"},
    {.name = "undeclared-variable",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "check the spelling, or add it to `vars`",
     .explanation =
         "A mission uses a variable that it does not declare. Setting it does nothing, and comparing it gives false.",
     .example = R"(; file: mod/resource/map/single/ford/0.mi
{mission {Helpers {vars {"wave"}}
	{triggers {"start" {actions {"set_i" {var "waves$"} {op "+"} {value 1}}}}}}})"},
    {.name = "unknown-trigger",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "check the spelling; the name includes its folders, as in `attack/start`",
     .explanation = "A mission names a trigger or a function that it does not have.",
     .example = R"(; file: mod/resource/map/single/ford/0.mi
{mission {Helpers
	{triggers {"start" {actions {"trigger" {name "strat"}}}}}}})"},
    {.name = "undeclared-event",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "check the spelling, or declare it with `event` in `Helpers`",
     .explanation = "A mission sets or tests an event that it does not declare. The test is probably always false.",
     .example = R"(; file: mod/resource/map/single/ford/0.mi
{mission {Helpers {event "alarm"}
	{triggers {"start" {actions {"event" {event "alram"}}}}}}})",
     .inferred = true},
    {.name = "unknown-zone",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "check the spelling, or add the zone",
     .explanation = "A mission names a zone that it does not have. In a shared include, it is enough that one of the "
                    "missions has it.",
     .example = R"(; file: mod/resource/map/single/ford/0.mi
{mission {Helpers {zone "circle" {Name "yard"} {Radius 400}}
	{triggers {"start" {actions {"delete" {selector {zone "yrad"}}}}}}}})",
     .inferred = true},
    {.name = "unknown-waypoint",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "check the name, or add the waypoint",
     .explanation = "A mission names a waypoint that it does not have. In a shared include, it is enough that one of "
                    "the missions has it.",
     .example = R"(; file: mod/resource/map/single/ford/0.mi
{mission {Helpers {waypoints {"1" {position 0 0 0}}}
	{triggers {"start" {actions {"actor_to_waypoint" {waypoint "2"}}}}}}})",
     .game_message = "Waypoint <n> not found"},
    {.name = "unknown-id",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "the entity was probably deleted; remove what refers to it",
     .explanation = "A scene refers to an entity by an id or a `MID` that none has. Ids are checked only where the "
                    "`map` file is there.",
     .example = R"(; file: mod/resource/map/single/ford/0.mi
{mission {Link 0x11 {0x10 "gunner"}}}
; file: mod/resource/map/single/ford/map
{map {Entity "tower" 0x10} {Entity "lamp" 0x12}})"},
    {.name = "bad-trigger-expression",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "an expression holds only the numbers of terms, `&`, `|`, `!` and brackets",
     .explanation =
         "The `expression` of a trigger is malformed, or has a number that no term has. The trigger never fires.",
     .example = R"(; file: mod/resource/map/single/ford/0.mi
{mission {Helpers {triggers {"start"
	{condition {expression "1 & 3"} {terms {"1.rand" {value 0.5}} {"2.rand" {value 0.1}}}}
	{actions {"autosave"}}}}}})"},
    {.name = "mixed-operators",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "add brackets to say which is meant",
     .explanation = "In the `expression` of a trigger, `&` and `|` rank alike and group from the right, so `1 & 2 | 3` "
                    "is `1 & (2 | 3)`.",
     .example = R"(; file: mod/resource/map/single/ford/0.mi
{mission {Helpers {triggers {"start"
	{condition {expression "1 & 2 | !1"} {terms {"1.rand" {value 0.5}} {"2.rand" {value 0.1}}}}
	{actions {"autosave"}}}}}})"},
    {.name = "misplaced-declaration",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "move it, or the include that brings it, out of `triggers`",
     .explanation = "A variable, an event or a function stands in `triggers`, where it declares nothing.",
     .example = R"(; file: mod/resource/map/single/ford/0.mi
{mission {Helpers {triggers {event "alarm"}}}})",
     .inferred = true},
    {.name = "bad-selector",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "select by a tag, a zone or an advanced `group`",
     .explanation =
         "A selector has a filter that does nothing where it stands, or one that its command cannot work with.",
     .example = R"(; file: mod/resource/map/single/ford/0.mi
{mission {Helpers
	{triggers {"start" {actions {"delete" {selector {type vehicle} {state dead}}}}}}}})"},
    {.name = "single-player-command",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "remove it from this mission",
     .explanation = "A multiplayer mission has a command that ends the game when it runs there.",
     .example = R"(; file: mod/resource/map/multi/ford/combat.mi
{mission {Helpers
	{triggers {"start" {actions {"camera_follow_bone" {bone head}}}}}}})"},
    {.name = "map-mod-folder",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "move these files to the mod's own `resource/`",
     .explanation =
         "A map has a folder `mod/`. The game is said to copy its files over the installation, perhaps for good.",
     .example = R"(; file: mod/resource/map/single/ford/0.mi
{mission}
; file: mod/resource/map/single/ford/mod/notes.set
{notes})",
     .inferred = true},
};

consteval const Rule& mission_rule(std::string_view name) {
    return rule_in(mission_rules, name);
}

}  // namespace extkit

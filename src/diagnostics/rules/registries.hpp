#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

inline constexpr Rule registry_rules[] = {
    {.name = "unknown-sound",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "a sound is a `.wav` file, named without its extension, or a folder of them",
     .explanation = "An item, a script or a mission names a sound that no layer has. Other formats are ignored.",
     .example = R"(; file: mod/resource/set/stuff/rifle/carbine
{weapon_bullet {fireSound "rilfe"}}
; file: base/resource/sound/weapon/shot/rifle.wav
RIFF)",
     .game_message = "unknown sound file"},
    {.name = "unknown-camera",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "use a camera of set/registry/camera.reg, or add it there",
     .explanation = "In Gates of Hell, a view of direct control names a camera that does not exist, or inherits a "
                    "setting that set/tp_control.set lacks. What the game then does is not known.",
     .example = R"(; file: mod/resource/set/tp_control.set
{third_person_control {vehicle {"car"} {"jeep" inherit "vehicle cra"}}}
; file: base/resource/set/tp_control.set
{third_person_control})",
     .inferred = true},
    {.name = "unused-registry",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "move its blocks into a file that set/registry.reg includes",
     .explanation =
         "The game reads the files of set/registry/ through set/registry.reg, and nothing includes this one.",
     .example = R"(; file: mod/resource/set/registry/tanks.reg
{units}
; file: base/resource/set/registry.reg
{registry (include "registry/unit.reg")}
; file: base/resource/set/registry/unit.reg
{units})",
     .inferred = true},
    {.name = "protected-file",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "remove it from the mod, and change the files that set/registry.reg includes instead",
     .explanation = "Gates of Hell does not start with a mod that replaces set/registry.reg or set/registry/dlc.reg.",
     .example = R"(; file: mod/resource/set/registry.reg
{registry}
; file: base/resource/set/registry.reg
{registry (include "registry/unit.reg")}
; file: base/resource/set/registry/unit.reg
{units}
; file: mod/extkit.ext
{Project {Game goh}})",
     .game_message = "Resource Error"},
};

consteval const Rule& registry_rule(std::string_view name) {
    return rule_in(registry_rules, name);
}

}  // namespace extkit

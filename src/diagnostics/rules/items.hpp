#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

inline constexpr Rule item_rules[] = {
    {.name = "unknown-curve",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "use a curve of set/ballistics.set, or add it there",
     .explanation = "A weapon names a damage curve that does not exist.",
     .example = R"(; file: base/resource/set/ballistics.set
{ballistics {curve "bullet" {0 1} {1 0.5}}}
; file: mod/resource/set/stuff/rifle/carbine
{weapon_bullet {curve "bulet"}})",
     .game_message = "Unknown curve"},
    {.name = "item-loop",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "add a tag that only the other item has",
     .explanation = "An item's `from` leads back to the item, usually because its own name has the same tags and sorts "
                    "first. In Assault Squad 2 the same holds for `filling`. The game stops and logs nothing.",
     .example = R"(; file: base/resource/set/stuff/rifle/rifle.pattern
{weapon_bullet}
; file: mod/resource/set/stuff/rifle/long.rifle
{from "rifle"})",
     .inferred = true},
    {.name = "duplicate-item",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "rename one of them; to replace an item, give the file the same path",
     .explanation = "Two files below set/stuff/ have names of the same words, and the game uses the one that it reads "
                    "first, which is taken to be the first by path. A backup such as `x.weapon.bak` is loaded as an "
                    "item too, and has all the tags of the original.",
     .example = R"(; file: base/resource/set/stuff/melee/spade
{item}
; file: mod/resource/set/stuff/special/spade
{item {mass 2}})",
     .inferred = true},
    {.name = "nothing-to-load",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "remove `filled`, or give the item a `filling`",
     .explanation = "A weapon is asked for `filled`, but neither it nor an item that it copies has a `filling`.",
     .example = R"(; file: base/resource/set/stuff/gun/sight
{weapon_bullet}
; file: mod/resource/entity/u/u.def
{actor {Weaponry {place "gun" {weapon "sight" filled}}}})",
     .game_message = "No Stuff found for tags ''"},
    {.name = "wrong-ammunition",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "load it with rounds that fit its `filling`, or write `filled`",
     .explanation = "A weapon is handed out with a load that its own `filling` does not match.",
     .example = R"(; file: mod/resource/set/breed/a.set
{breed {inventory {item "carbine" filling "ammo belt" 5}}}
; file: base/resource/set/stuff/rifle/carbine
{weapon_bullet {filling "ammo clip" 5}}
; file: base/resource/set/stuff/rifle/clip.ammo
{bullet}
; file: base/resource/set/stuff/mgun/belt.ammo
{bullet})",
     .inferred = true},
    {.name = "unloaded-gun",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "write `filled` after its name",
     .explanation = "A soldier carries a gun and rounds for it, but the gun has neither `filled` nor `filling`, so he "
                    "starts with it empty.",
     .example = R"(; file: mod/resource/set/breed/a.set
{breed {inventory {item "carbine"} {item "ammo clip" 40}}}
; file: base/resource/set/stuff/rifle/carbine
{weapon_bullet {filling "ammo clip" 5}}
; file: base/resource/set/stuff/rifle/clip.ammo
{bullet})",
     .inferred = true},
    {.name = "unusable-rounds",
     .severity = Severity::note,
     .effect = Effect::silent,
     .help = "give him rounds that fit his gun",
     .explanation = "A soldier has one gun and spare rounds, and none of them fit it. He may be meant to carry them "
                    "for another, so this is only a note.",
     .example = R"(; file: mod/resource/set/breed/a.set
{breed {inventory {item "carbine" filled} {item "ammo belt" 40}}}
; file: base/resource/set/stuff/rifle/carbine
{weapon_bullet {filling "ammo clip" 5}}
; file: base/resource/set/stuff/rifle/clip.ammo
{bullet}
; file: base/resource/set/stuff/mgun/belt.ammo
{bullet})",
     .inferred = true},
    {.name = "unused-parameters",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "name tags of a round that fits its `filling`, or remove the block",
     .explanation = "A gun's own text has `parameters`, and none of them is for a round that it can load. Spare blocks "
                    "beside one that applies are usual, as are those that macros write, and are not reported.",
     .example = R"(; file: mod/resource/set/stuff/gun/cannon
{weapon_bullet {filling "ammo shell45"} {parameters "smoke" {speed 300}}}
; file: base/resource/set/stuff/shell/shell45.ap.ammo
{bullet})",
     .inferred = true},
    {.name = "calibre-mismatch",
     .severity = Severity::note,
     .effect = Effect::silent,
     .help = "correct it, or leave it out to take the number of the `filling`",
     .explanation = "A gun's `calibre` is more than a quarter away from the number in its `bulletNN` filling. One "
                    "that is several times smaller is taken to be meant.",
     .example = R"(; file: mod/resource/set/stuff/gun/cannon
{weapon_bullet {filling "bullet76"} {calibre 37}}
; file: base/resource/set/stuff/shell/bullet76.ammo
{bullet})",
     .inferred = true},
    {.name = "unsorted-table",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "put the rows in rising order",
     .explanation = "The distances of a table, a curve or a level of detail fall from one row to the next. The rows "
                    "that macros write for an item are not judged, because the game's own macros leave such rows.",
     .example = R"(; file: mod/resource/set/stuff/gun/cannon
{weapon_bullet {projectileDamageTable {10 90} {100 70} {50 60}}})",
     .inferred = true},
};

consteval const Rule& item_rule(std::string_view name) {
    return rule_in(item_rules, name);
}

}  // namespace extkit

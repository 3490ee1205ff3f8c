#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

/// Mistakes in a chassis, and in health and stamina.
inline constexpr Rule locomotion_rules[] = {
    {.name = "unknown-chassis-type",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "write foot, wheel, track, water, railway, airborne, helicopter, torpedo or human_carrier",
     .explanation = "The word after `Chassis` picks the engine's code for moving the unit, and this one names none.",
     .example = "{actor {Chassis \"wheels\"}}",
     .inferred = true},
    {.name = "too-many-strafe-rows",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "change one of the 6 rows instead of adding another",
     .explanation = "A foot chassis has room for 6 strafe rows, and the stock soldier uses them all. Whether a second "
                    "`Strafe` block replaces the first or adds to it is not known, so there it is a note.",
     .example = "{actor\n\t(define \"row\" {Left %0 0 0 9 1 \"up\" \"down\"})\n\t{Chassis \"foot\" {Strafe\n"
                "\t\t(\"row\" args 1) (\"row\" args 2) (\"row\" args 3) (\"row\" args 4)\n"
                "\t\t(\"row\" args 5) (\"row\" args 6) (\"row\" args 7)\n\t}}\n}",
     .game_message = "Too many strafe motions"},
    {.name = "repeated-row",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "remove one of the two rows, or give it the name that was meant",
     .explanation = "One table of gaits or stamina names a row twice, and only the later counts. A row in a later "
                    "block is the usual way to override an earlier one, and is not reported.",
     .example = "{actor {Chassis \"foot\" {Run {Slow 5 5 300} {Normal 9 5 300} {Normal 14 5 300}}}}",
     .inferred = true},
    {.name = "missing-gait-row",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "add the row as {Name speed animation turn}",
     .explanation = "A row that no block writes keeps the engine's own speed, which is far too slow. A soldier needs "
                    "all rows of `Run`, `Crawl` and `Swim`; an animal needs `Slow`, `Normal` and `Fast` of `Run`.",
     .example = "{actor {Chassis \"foot\" {Run {Slow 5 5 300} {Normal 9 5 300}}}}"},
    {.name = "speed-not-positive",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "write a number above 0",
     .explanation = "With a speed or turn rate of 0 or less the unit is frozen. The playback rate is the speed divided "
                    "by the animation speed, so that must be above 0 too.",
     .example = "{actor {Chassis \"foot\" {Run {Slow 5 0 300} {Normal 9 5 300} {Fast 14 5 300}}}}",
     .inferred = true},
    {.name = "sliding-feet",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "change only the first number of a row, the ground speed",
     .explanation = "A row `{Normal S A turn}` plays its clip at S / A * As, where As is the clip's `speed`. So a "
                    "soldier's feet keep up with any S, and slide when As / A is not what the clip was made for. This "
                    "is reported when As / A is more than a quarter above or below that of the lowest layer, unless "
                    "a mod brings its own clip. `extkit speeds` shows both layers side by side.",
     .example = "; file: base/resource/properties/human.ext\nhuman {Chassis \"foot\" {Run {Normal 12 6 400}}}\n"
                "; file: mod/resource/properties/human.ext\nhuman {Chassis \"foot\" {Run {Normal 36 18 400}}}",
     .inferred = true},
    {.name = "gaits-not-rising",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "let the speeds rise from Slow to Normal to Fast",
     .explanation = "A tired unit drops from `Fast` to `Normal` to `Slow`. Where the speeds fall the other way, he "
                    "speeds up as he tires. Vehicles do not tire, and are not checked.",
     .example = "{actor {Chassis \"foot\" {Run {Slow 5 5 300} {Normal 19 5 300} {Fast 14 5 300}}}}",
     .inferred = true},
    {.name = "injured-out-of-range",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "write a share of the full speed, such as 0.75",
     .explanation = "`Injured` multiplies the speed of a unit below 30% of its health. At 0 he is frozen, and above 1 "
                    "his wounds make him faster.",
     .example = "{actor {Chassis \"foot\" {Injured 75}}}",
     .inferred = true},
    {.name = "unknown-sequence",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "name a sequence of properties/animation/human/human_anm.ext, or add it there",
     .explanation = "A strafe row names a sequence that the soldiers' animation list lacks, so half of the body is not "
                    "animated. Or an entity plays a sequence that its model lacks, and nothing moves.",
     .example = "; file: base/resource/properties/animation/human/human_anm.ext\n"
                "{animation {sequence \"side_up\"} {sequence \"side_down\"}}\n"
                "; file: mod/resource/entity/man/man.def\n"
                "{human {Chassis \"foot\" {Strafe {Left 4 0 0 9 1 \"side_upp\" \"side_down\"}}}}",
     .inferred = true},
    {.name = "unknown-gait",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "write slow, normal, fast, walk, bow, assault, sneak or spot",
     .explanation = "A row of `movement_limits` is named for one of the eight gaits. Any other name stops the loading.",
     .example = "{actor {extender \"vitality\" {Stamina {movement_limits {Sprint 1 25}}}}}"},
    {.name = "unknown-stamina-row",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "write stay, walk, slow, normal or fast; sneak and spot use walk, and bow and assault use fast",
     .explanation = "The stamina table knows the rows `walk`, `slow`, `normal` and `fast`. A row of any other name "
                    "overwrites the rates for standing still, which are usually called `stay`.",
     .example = "{actor {extender \"vitality\" {Stamina {inc {stay 9 8 7 6} {sprint -5 -6 -7 -8}}}}}"},
    {.name = "missing-stamina-row",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "add the row, with one rate for each of the four loads",
     .explanation = "A row of the stamina table that no block writes is all zeros, so stamina neither drains nor comes "
                    "back at that gait.",
     .example = "{actor {extender \"vitality\" {Stamina {inc {stay 9 8 7 6} {fast -5 -6 -7 -8}}}}}",
     .inferred = true},
    {.name = "loads-not-rising",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "write four masses in kg, each above the one before",
     .explanation = "The rates of stamina are interpolated between the four `load` points, which gives wrong rates "
                    "unless they rise.",
     .example = "{actor {extender \"vitality\" {Stamina {load 0 30 20 70}}}}",
     .inferred = true},
    {.name = "bad-stamina-limit",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "write {Gait lower upper} with lower <= upper <= the maximum of stamina",
     .explanation = "A gait is lost when stamina falls below the first number of its limit, and comes back at the "
                    "second. If the second is above the maximum the gait never comes back, and if it is below the "
                    "first, the first has no effect.",
     .example = "{actor {extender \"vitality\" {Stamina {max 50} {movement_limits {Fast 1 60}}}}}",
     .inferred = true},
    {.name = "current-above-max",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "raise `max` too",
     .explanation = "Health and stamina are cut down to their maximum at the first update, so a higher `current` is "
                    "lost.",
     .example = "{actor {extender \"vitality\" {Health {max 100} {current 250}}}}",
     .inferred = true},
    {.name = "bad-gears",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "write 1 to 5 rising shares of MaxSpeed, such as {Gears 0.3 0.6 1}",
     .explanation = "Gears are 1 to 5 strictly rising shares of `MaxSpeed`. With any other list the vehicle drives on "
                    "with wrong gears, and the game logs nothing for gears that are written in km/h.",
     .example = "{actor {Chassis \"wheel\" {Locomotion {MaxSpeed 40} {Gears 10 25 40}}}}"},
    {.name = "discarded-speeds",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "move the speeds to where this game reads them",
     .explanation = "In Assault Squad 2 the end of a `Locomotion` block works out Slow, Normal and Fast from "
                    "`MaxSpeed`, so a `speed` block before it is lost. Gates of Hell ignores `speed` and reads the "
                    "three inside `Locomotion`. Speeds that a unit only inherits from a template are not reported.",
     .example = "{actor {Chassis \"wheel\" {speed {Fast 30}} {Locomotion {MaxSpeed 40}}}}"},
    {.name = "missing-turn-time",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "add {TurnTime seconds}, the time for a full circle, to Locomotion",
     .explanation = "A tracked vehicle without `TurnTime` spins a full circle in one second.",
     .example = "{actor {Chassis \"track\" {Locomotion {MaxSpeed 40}}}}"},
    {.name = "bad-drive-value",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "write a number above 0: speeds are in km/h, and times in seconds",
     .explanation = "A vehicle's speed or time is negative, or its `TurnTime`, the time for a full circle, is 0. A "
                    "speed of 0 is not reported, since it keeps a vehicle in its place.",
     .example = "{actor {Chassis \"wheel\" {Locomotion {MaxSpeed -33}}}}",
     .inferred = true},
    {.name = "no-chassis",
     .severity = Severity::error,
     .effect = Effect::silent,
     .help = "name a file that holds or includes a {Chassis} block, such as res:/properties/human.ext",
     .explanation = "A unit that moves was asked for, and the file describes none. `extkit check` never reports this, "
                    "since a file need not describe a unit."},
};

consteval const Rule& locomotion_rule(std::string_view name) {
    return rule_in(locomotion_rules, name);
}

}  // namespace extkit

#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

/// Mistakes in the values and keys of any block.
inline constexpr Rule value_rules[] = {
    {.name = "wrong-type",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "write a value of the kind that this key takes",
     .explanation = "A key wants a number, a whole number or a name, and finds something else. Arithmetic never "
                    "gives a whole number, and a number in quotes is a string.",
     .example = "{actor {mass heavy}}",
     .game_message = "Number expected!|Integer expected!|String expected!"},
    {.name = "value-count",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "add the missing values, or remove the surplus ones",
     .explanation = "A block of fixed shape has too few or too many values. A unit after a number, as in `88mm`, "
                    "counts as a second value. In extkit's own blocks this is an error.",
     .example = "{actor {mass 70 80}}",
     .game_message = "Block terminator expected!|Number expected!",
     .inferred = true},
    {.name = "unknown-key",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "check the spelling, and that the block stands in the right parent",
     .explanation = "The block that holds this key is not known to take it. The published lists of keys are "
                    "incomplete, so in the game's blocks this is a warning; in extkit's own blocks it is an error.",
     .example = "{actor {mas 70}}",
     .game_message = "unexpected token|Keyword expected!"},
    {.name = "unknown-value",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "check the spelling",
     .explanation =
         "A key takes one of a few words, and this is none of them. Those that the lowest layer uses count as known.",
     .example = "; file: mod/resource/set/stuff/gun/mortar\n{weapon {aimType curvd}}"},
    {.name = "missing-key",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "add the key",
     .explanation = "A block lacks a key that it must have.",
     .example = "; file: mod/resource/sound/sound.set\n{sound {loudness \"quiet\" 1 10}}"},
    {.name = "stray-value",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "put it in a block, or start a comment with `;`",
     .explanation = "A word or a number stands between the blocks of a list that holds only blocks.",
     .example = "; file: mod/resource/set/breed/a.set\n{breed {inventory {in_hands 0} scarf}}",
     .game_message = "Block start expected!",
     .inferred = true},
    {.name = "unfilled-placeholder",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "pass the argument in the call; an inner call does not inherit it, so forward it as name(%name)",
     .explanation = "A `%name` for which no argument was passed stays in the text as a word. The game stops where it "
                    "wants a number or a string there. Where extkit knows that it does, this is an error.",
     .example = "{actor\n\t(define \"hull\" {mass %weight})\n\t(\"hull\" wieght(70))\n}",
     .game_message = "Number expected!|String expected!|Block terminator expected!"},
};

consteval const Rule& value_rule(std::string_view name) {
    return rule_in(value_rules, name);
}

}  // namespace extkit

#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

/// The texts that the player reads.
inline constexpr Rule text_rules[] = {
    {.name = "malformed-catalogue",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "an entry is `msgctxt`, `msgid` and `msgstr`, each with a string; a quote in a string is `\\\"`",
     .explanation = "A `.pot` or `.po` file breaks the syntax of gettext. The game may lose that entry, or all that "
                    "follow it.",
     .example = R"(; file: mod/resource/interface/text/cars.pot
msgctxt "desc/entity/cart"
msgid "The "Mule" cart"
msgstr "")",
     .inferred = true},
    {.name = "ignored-text",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "put the text's key before it, as in `msgctxt \"desc/entity/jeep\"`",
     .explanation = "The game ignores an entry of a `.pot` or `.po` file that has no `msgctxt`. It also ignores one "
                    "that is marked `fuzzy`, which is a note.",
     .example = R"(; file: mod/resource/interface/text/cars.pot
msgid "Cart"
msgstr "")"},
    {.name = "duplicate-text",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "remove one of the two, or correct its key",
     .explanation = "One language has two texts of one key, and this one is never shown. Of two files the later by "
                    "name wins; within a file the later text wins in Assault Squad 2, and the first in Gates of Hell. "
                    "It is a note if both say the same. A text that replaces one of a base is not reported.",
     .example = R"(; file: mod/resource/interface/text/desc.lng
{tags {"entity" {"cart" "Cart"} {"cart" "Wagon"}}})",
     .game_message = "Localization key redefinition"},
    {.name = "lost-texts",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "start from a copy of the game's file, or put only your new texts in a file of another name",
     .explanation = "A text file replaces the whole file of the same path beneath it, and lacks some of its keys. The "
                    "player sees those keys in place of the texts. A `.lng` file whose name starts with `#` adds "
                    "texts under any key.",
     .example = R"(; file: base/resource/interface/text/desc.lng
{tags {"entity" {"jeep" "Jeep"}}}
; file: mod/resource/interface/text/desc.lng
{tags {"entity" {"cart" "Cart"}}})"},
    {.name = "changed-placeholder",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "keep each of the original's `%1%`, `%2%` and so on, in any order",
     .explanation = "A text has other placeholders than its original: its `msgid`, or the text that it replaces or "
                    "translates. The game fills them with names and numbers.",
     .example = R"(; file: base/resource/interface/text/mp.lng
{tags {"left" "%1% has left"}}
; file: mod/resource/interface/text/mp.lng
{tags {"left" "%1 ran away"}})"},
    {.name = "unclosed-markup",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "close it with `>`, or write `<<` for the sign itself",
     .explanation = "In a text, `<` starts markup such as `<c(ffcc00)>`. One that is never closed hides the rest.",
     .example = R"(; file: mod/resource/interface/text/info.lng
{tags {"mortar" "Useless at <20 m"}})"},
    {.name = "missing-text",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "add a text with that key, or the player sees the key itself",
     .explanation = "No text has a key that a file names, or under which the game seeks the name of a card. For a new "
                    "soldier, item or map, and in a mission, it is a note. It is checked only if the lowest layer "
                    "has the game's texts.",
     .example = R"(; file: base/resource/interface/text/desc.lng
{tags {"squad" {"rifles" "Riflemen"}}}
; file: mod/resource/set/multiplayer/units/squads.set
{"riflez" {cost 100}})",
     .game_message = "Missing text"},
};

consteval const Rule& text_rule(std::string_view name) {
    return rule_in(text_rules, name);
}

}  // namespace extkit

#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

/// Files and archives that cannot be read. A rule that text alone cannot trigger has no example.
inline constexpr Rule file_rules[] = {
    {.name = "unreadable-file",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "check the path, and that you may read the file",
     .explanation =
         "A file, folder or base is missing, locked, damaged or too large. Everything else is still checked."},
    {.name = "missing-base",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "name the game and the mods beneath with --base",
     .explanation = "`--base auto` did not find the game, or a mod that is required. The check goes on with what was "
                    "found, and a file or macro that is missing is then only a warning."},
    {.name = "refused-link",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "copy the files into the mod, or name their folder with --base",
     .explanation =
         "A mod may reach no file outside its layers, so extkit follows a link only to a file of the same layer."},
    {.name = "damaged-archive",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "pack it again as a zip file, or let Steam verify the game's files",
     .explanation = "A `.pak` or `.pat` is not a whole zip file, or has entries that overlap or lead out of it.",
     .example = "; file: mod/resource/gamelogic.pak\nPK, and no more"},
    {.name = "wrong-checksum",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "pack the archive again, or let Steam verify the game's files",
     .explanation = "An entry of an archive does not match its CRC. The game loads it anyway, and so does extkit. A "
                    "CRC of zero, which some packers write, is not reported."},
    {.name = "bad-patch",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help =
         "`2.pat` needs a `.patch` file with `{Patch {id 2} ...}`, and a `remap` moves its first path to its second",
     .explanation = "A `.pat` archive has no patch document, an `id` that is not its own number, or a `remap` of a "
                    "file that is not there. With neither `--base` nor `--standalone` the last is a note."},
    {.name = "unread-part",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "put archives inside `resource/`, and texts in `localizations/`",
     .explanation = "Gates of Hell does not read a `resource.pak`, `localization.pak` or `localization/` beside "
                    "`mod.info`, as Assault Squad 2 does, and that game does not read `localizations/`. Their files "
                    "are not checked.",
     .example = "; file: mod/mod.info\n{Mod {MinGameVersion \"1.060\"}}\n; file: mod/resource.pak\nany archive"},
    {.name = "unloadable-mod",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "correct the mod's `mod.info` or the name of its folder",
     .explanation = "The game does not load the mod being checked, or one that `--base auto` met, for its `mod.info` "
                    "or its folder's name, or because mods require each other. Such a mod is a base only if another "
                    "one requires it. Outside a `mods` folder any name will do, and a missing `mod.info` is a note."},
    {.name = "same-path",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "rename or delete one of the two",
     .explanation = "Two files or folders of a mod have names that differ only in letter case, or an archive repeats "
                    "an entry. The game sees one file, and only that one is checked. Such folders are merged."},
    {.name = "wrong-encoding",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "save the file as UTF-8",
     .explanation = "The file is UTF-16, which Notepad calls Unicode, or UTF-32, or is not text at all. A text for the "
                    "player in any encoding but UTF-8 is a warning.",
     .game_message = "Unicode|UTF-8"},
};

consteval const Rule& file_rule(std::string_view name) {
    return rule_in(file_rules, name);
}

}  // namespace extkit

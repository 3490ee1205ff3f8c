#pragma once

#include "source/rules/table.hpp"

namespace extkit {

/// Files and archives that cannot be read. What needs more than text to happen has no example.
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
    {.name = "wrong-encoding",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "save the file as UTF-8",
     .explanation = "The file is UTF-16, which Notepad calls Unicode, or UTF-32, or is not text at all.",
     .game_message = "Unicode|UTF-8"},
};

consteval const Rule& file_rule(std::string_view name) {
    return rule_in(file_rules, name);
}

}  // namespace extkit

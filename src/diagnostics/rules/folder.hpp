#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

/// Files of a mod that the game does not load.
inline constexpr Rule folder_rules[] = {
    {.name = "misplaced-file",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "move the files to where the game looks for them",
     .explanation = "Files lie in `resource/resource/`, often because an archive was packed with its top folder, or "
                    "texts lie outside `localizations/<language>/interface/text/`. They replace nothing.",
     .example = "; file: mod/resource/resource/set/a.set\n{a}"},
    {.name = "wrong-extension",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "rename the file; Windows Explorer hides known extensions unless told to show them",
     .explanation = "An editor has added `.txt` to the name of a file, and the mod has no file of the right name. Or, "
                    "as a note, a catalogue is a `.po` in the language `default` or `en`, or a `.pot` in another.",
     .example = "; file: mod/resource/properties/human.ext.txt\n{mass 70}"},
    {.name = "hidden-file",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "pack the archive again, or take the file out of it",
     .explanation = "A loose file differs from the one in an archive of the same mod, and the archive wins. Folders "
                    "and archives are mounted by name, so `entity.pak` beats `entity/`.",
     .inferred = true},
};

consteval const Rule& folder_rule(std::string_view name) {
    return rule_in(folder_rules, name);
}

}  // namespace extkit

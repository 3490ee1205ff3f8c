#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

/// Why a command that reads or writes values did not do all that was asked. `check` reports none of these, so they
/// have no example.
inline constexpr Rule editing_rules[] = {
    {.name = "no-match",
     .severity = Severity::error,
     .help = "`extkit get FILE \"**\"` lists every path",
     .explanation = "The query of `extkit set` finds no block, or none that has the column."},
    {.name = "bad-edit",
     .severity = Severity::error,
     .help = "nothing was changed",
     .explanation = "The new text would not read back as what was asked for, or would break a row of a known shape."},
    {.name = "shared-value",
     .severity = Severity::error,
     .help = "nothing was changed; --shared changes it where it is written, for everything that uses it",
     .explanation = "The value is written in a macro or an included file, or is an argument that has other uses, so "
                    "changing it would change more than the query names."},
    {.name = "unverified-edit",
     .severity = Severity::warning,
     .help = "values may change there that are not listed; compare with `extkit diff`",
     .explanation = "`extkit set` verifies an edit by expanding the files before and after. It leaves out a file that "
                    "it cannot read, the other files of a folder that is no game tree, and sets of flags past the "
                    "256th."},
    {.name = "inherited-file",
     .severity = Severity::error,
     .help = "nothing was changed; --into MOD copies a `res:/` file into your mod and edits the copy",
     .explanation = "The file lies in an archive or in a layer beneath, which extkit never changes."},
    {.name = "new-fraction",
     .severity = Severity::warning,
     .help = "the game stops if this field takes only whole numbers; --decimals 0 rounds",
     .explanation = "Scaling, or a sheet, gave a whole number a fraction, in a field whose type extkit does not know."},
    {.name = "bad-sheet",
     .severity = Severity::error,
     .help = "nothing was changed",
     .explanation = "The sheet of `extkit set --from` is not one that `extkit get --format csv` wrote, or a changed "
                    "cell holds something that cannot take the place of its value."},
    {.name = "ambiguous-number",
     .severity = Severity::error,
     .help = "nothing was changed; --decimal point or --decimal comma says which mark your spreadsheet uses",
     .explanation = "A cell such as `1,250` is a fraction in some countries and a whole number in others."},
    {.name = "stale-row",
     .severity = Severity::error,
     .help = "nothing was changed; export the sheet again and repeat the change, or delete this row",
     .explanation = "A row of the sheet was edited, and its file has changed since the export. Writing the row could "
                    "undo that change, or reach another block."},
    {.name = "unread-ancestor",
     .severity = Severity::warning,
     .help = "its values are left out; name the layers beneath with --base",
     .explanation = "`extkit get --effective` cannot find, or cannot read in full, a file that `from` or `extension` "
                    "names."},
    {.name = "refused-rename",
     .severity = Severity::error,
     .help = "`extkit refs` lists every place of the name",
     .explanation =
         "`extkit rename` changes a name everywhere or nowhere. The new name is taken, a use is pasted from "
         "pieces or lies in a file that is not the mod's to change, or something else would change with it."},
    {.name = "unwritable-value",
     .severity = Severity::error,
     .help = "no text was written",
     .explanation = "A program gave the library a document or a model to write that the language cannot spell, such as "
                    "one with an infinite number."},
    {.name = "unwritable-file",
     .severity = Severity::error,
     .help = "no file was changed",
     .explanation = "The file is read-only or locked, has changed since it was read, or the disk is full. A "
                    "command writes all of its files or none."},
    {.name = "parted-hard-link",
     .severity = Severity::warning,
     .help = "its other names keep the old text; link them again if they should follow",
     .explanation = "extkit writes a new file and moves it over the old one, so that there is never half a file. Other "
                    "hard links to the old file, such as a mod manager makes, do not get the change."},
    {.name = "hidden-copy",
     .severity = Severity::warning,
     .help = "pack the copy into that archive, or take the file out of it",
     .explanation = "The folders and archives of a mod are mounted in the order of their names, and the last wins. An "
                    "archive of the mod has the file and comes after the loose copy that `extkit set --into` makes."},
};

consteval const Rule& editing_rule(std::string_view name) {
    return rule_in(editing_rules, name);
}

}  // namespace extkit

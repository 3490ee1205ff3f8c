#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

/// Mistakes in extkit's own settings and ignore comments.
inline constexpr Rule project_rules[] = {
    {.name = "unused-ignore",
     .severity = Severity::note,
     .effect = Effect::silent,
     .help = "remove the comment, or name the rule after `ignore`",
     .explanation = "An `; extkit: ignore` comment hides nothing, because the mistake has been fixed or the rule's "
                    "name is wrong.",
     .example = "{actor {mass 70}} ; extkit: ignore unknown-key"},
    {.name = "unloaded-file",
     .severity = Severity::note,
     .effect = Effect::silent,
     .help = "include it, delete it, or leave it out with --exclude",
     .explanation = "No file of any layer includes this fragment, no game mode loads this roster, or it is a copy in a "
                    "backup folder that the game does "
                    "not search. Editing it changes nothing, and its mistakes are at most warnings and no crash.",
     .example = "; file: base/resource/set/a.set\n{a}\n; file: mod/resource/set/b.inc\n{b}\n; file: "
                "mod/resource/set/c.set\n{c}",
     .inferred = true},
    {.name = "bad-settings",
     .severity = Severity::error,
     .effect = Effect::silent,
     .help = "the manual's page on checking has the form of this file",
     .explanation =
         "An `extkit.ext`, a schema or a baseline cannot be used as it is, or was written by a later release."},
    {.name = "unused-shape",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "name it in the `Is` or `Like` of a `File` or of a key, or correct its name",
     .explanation = "A schema describes a shape that no kind of file reaches, so nothing is checked against it.",
     .example = "; file: mod/extkit.ext\n{Project {Schema \"keys.ext\"}}\n; file: mod/keys.ext\n{Schema {Shape "
                "\"entiti\" {Key \"glow\"}}}\n; file: mod/resource/set/a.set\n{a}"},
};

consteval const Rule& project_rule(std::string_view name) {
    return rule_in(project_rules, name);
}

}  // namespace extkit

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
    {.name = "bad-settings",
     .severity = Severity::error,
     .effect = Effect::silent,
     .help = "the manual's page on checking has the form of this file",
     .explanation =
         "An `extkit.ext`, a schema or a baseline cannot be used as it is, or was written by a later release."},
};

consteval const Rule& project_rule(std::string_view name) {
    return rule_in(project_rules, name);
}

}  // namespace extkit

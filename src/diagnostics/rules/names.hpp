#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

/// For the kinds of name that have no rule of their own, such as those of a user's schema.
inline constexpr Rule name_rules[] = {
    {.name = "unknown-name",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "check the spelling, or declare it",
     .explanation = "A file uses a name that nothing declares. A schema says where each kind of name is declared.",
     .example = R"(; file: mod/extkit.ext
{Project {Schema "quests.ext"}}
; file: mod/quests.ext
{Schema {Version 2} {Name "quest"}
	{File "quest list" {Path "/set/quests.set"} {AnyKey {Declares quest {At key}} {Key "next" {Refers quest}}}}}
; file: mod/resource/set/quests.set
{"intro" {next "outro"}})"},
    {.name = "duplicate-name",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "rename one of them, or remove it",
     .explanation = "A name that must be unique is declared twice.",
     .example = R"(; file: mod/extkit.ext
{Project {Schema "quests.ext"}}
; file: mod/quests.ext
{Schema {Version 2} {Name "quest" {Unique}}
	{File "quest list" {Path "/set/quests.set"} {AnyKey {Declares quest {At key}}}}}
; file: mod/resource/set/quests.set
{"intro"} {"intro"})"},
};

consteval const Rule& name_rule(std::string_view name) {
    return rule_in(name_rules, name);
}

}  // namespace extkit

#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

/// Mistakes in the game's `{FSM ...}` and in what refers to it.
inline constexpr Rule stance_rules[] = {
    {.name = "undeclared-stance",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "declare it with {State \"name\" ...}, or name one that exists",
     .explanation = "`Start`, `to`, `from`, `transit` or `link` names a state that no `State` block declares. The game "
                    "makes a blank state of it, and a unit that enters that cannot leave.",
     .example = R"({actor {FSM "animal" {Start "idle"}
	{State "idle" {to "daed"} {to "dead"}}
	{State "dead" {tag "dying"}}
}})"},
    {.name = "stance-without-exit",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "add {to \"state\"} or {transit \"state\"}",
     .explanation = "No edge leaves this state, so a unit that enters it keeps the pose for ever. The states `dead` "
                    "and `common` are exempt.",
     .example = R"({actor {FSM "animal" {Start "idle"}
	{State "idle" {to "sit"} {to "dead"}}
	{State "sit"}
	{State "dead" {tag "dying"}}
}})"},
    {.name = "unreachable-stance",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "add {from \"state\"} here, or a `to` in a state that is reached",
     .explanation = "No edges lead from `Start` to this state, whatever the subset and the request. The state "
                    "`boarding` is exempt. Of states that lead only to each other, the first is reported.",
     .example = R"({actor {FSM "animal" {Start "idle"}
	{State "idle" {to "dead"}}
	{State "sit" {to "idle"} {to "dead"}}
	{State "dead" {tag "dying"}}
}})"},
    {.name = "dying-edges",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "give it the tag of exactly one posture whose dying state has a `fromTagged` for it",
     .explanation = "Every state but `dead` and `common` should lead to exactly one state tagged `dying`. With none a "
                    "unit cannot die there properly, and with several it may fall in the wrong posture. The usual "
                    "cause is a state added after the `fromTagged` of the dying states.",
     .example = R"({actor {FSM "animal" {Start "idle"}
	{State "idle" {tag "up"}}
	{State "dead" {fromTagged "up"} {tag "dying"}}
	{State "sit" {from "idle"} {to "idle"} {tag "up"}}
}})"},
    {.name = "body-parts",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "give one name for each body part; `linked` leaves a part to follow the others",
     .explanation = "`{Split n}` sets the number of body parts. It must come before any `split`, and the `split` of a "
                    "state must have that many names.",
     .example = R"({actor {FSM "animal" {Split 2} {Start "dead"} {State "dead" {split "lie"}}}})"},
    {.name = "malformed-stance-graph",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "begin the graph as in {FSM \"human\" {Start \"stand\"} ...}",
     .explanation = "The graph has no `Start`, or its type word, which selects code in the engine, is not one of those "
                    "known: `human` and `animal`.",
     .example = R"({actor {FSM "humna" {Start "dead"} {State "dead"}}})",
     .inferred = true},
    {.name = "transit-loop",
     .severity = Severity::note,
     .effect = Effect::silent,
     .help = "make one of these edges a `to`, unless the states are meant to cycle",
     .explanation = "The `transit` edges of these states form a cycle, so a unit there never comes to rest.",
     .example = R"({actor {FSM "animal" {Start "a"}
	{State "a" {transit "b"} {to "dead"}}
	{State "b" {transit "a"} {to "dead"}}
	{State "dead" {tag "dying"}}
}})",
     .inferred = true},
    {.name = "request-without-goal",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "tag the states that serve it with its name",
     .explanation = "A request is served by going to a state tagged with its name. No state has this one, so the "
                    "action never happens.",
     .example = R"({actor {FSM "animal" {Start "dead"} {Request "sit"} {State "dead" {tag "sits"}}}})",
     .inferred = true},
    {.name = "unmatched-stance-name",
     .severity = Severity::note,
     .effect = Effect::silent,
     .help = "correct the name, or remove the line",
     .explanation = "A `fromTagged`, a rule of a subset or a switch, or a condition matches nothing, or a tag is all "
                    "but the name of a request. Stock data has harmless ones, so this is a note, unless it is in a "
                    "subset or the name is close to one that would match.",
     .example = R"({actor {FSM "animal" {Start "dead"} {State "dead" {fromTagged "cover"}}}})",
     .inferred = true},
    {.name = "late-tag",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "move the state above the `fromTagged`, or give it a `to` of its own",
     .explanation = "`fromTagged` makes edges only from the states that have the tag at that point of the file. This "
                    "state gets the tag later, and so has no such edge. For a state that only certain requests may "
                    "enter this is often meant, and a note.",
     .example = R"({actor {FSM "animal" {Start "idle"}
	{State "idle" {tag "up"}}
	{State "duck" {fromTagged "up"} {to "idle"} {to "dead"}}
	{State "walk" {from "idle"} {tag "up"}}
	{State "dead" {fromTagged "up"} {tag "dying"}}
}})",
     .inferred = true},
    {.name = "undeclared-subset",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "declare it, or name one that exists",
     .explanation = "A subset copies one that is not declared before it, or a request names a switch that is not "
                    "declared.",
     .example = R"({actor {FSM "animal" {Start "dead"} {State "dead"} {subset "armed" from "default"}}})",
     .inferred = true},
    {.name = "undeclared-request",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "declare it with {Request \"name\" ...}, or name one that exists",
     .explanation = "The `exit` of a request, or an item's `.fsm` file, names a request that the graph does not "
                    "declare. The game stops when it is raised.",
     .example = R"({actor {FSM "animal" {Start "dead"}
	{Request "move" {duration 2} {exit "stop"}}
	{State "dead" {tag "move"}}
}})"},
    {.name = "missing-item-fsm",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "name one of the files in set/stuff/_settings, without `.fsm`",
     .explanation = "An item's `{inventory {fsm \"name\"}}` selects set/stuff/_settings/name.fsm, which says what "
                    "requests the item raises, and no layer has that file.",
     .example = R"(; file: mod/resource/set/stuff/special/crate
{item {inventory {fsm "stuf"}}}
; file: base/resource/set/stuff/_settings/stuff.fsm
{state {ForPick "pickup-stand"}})"},
};

consteval const Rule& stance_rule(std::string_view name) {
    return rule_in(stance_rules, name);
}

}  // namespace extkit

#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

/// Mistakes in statecharts. The block is extkit's own, so a fatal effect means that its runtime refuses or stops.
inline constexpr Rule machine_rules[] = {
    {.name = "malformed-machine",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "docs/machines.md lists what each block may hold",
     .explanation = "A part of a machine stands where it cannot, is given twice, or has a value out of range: a final "
                    "state with a transition, both `To` and `Pop`, a push of a nested state, a negative delay.",
     .example = R"({Machine "m" {State "a" {After -1 {To "b"}}} {Final "b"}})"},
    {.name = "duplicate-machine-name",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "rename one of them",
     .explanation = "The states and histories of a machine share one set of names, however they are nested. Its "
                    "variables have another, and so have its events, its functions, the fields of an event and the "
                    "machines of a file.",
     .example = R"({Machine "m" {State "a"} {State "a"}})"},
    {.name = "unknown-state",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "declare the state, or name one that exists",
     .explanation = "A target, an initial, a history default or `in('...')` names no state of the machine. Letter "
                    "case counts in the names of states.",
     .example = R"({Machine "m" {State "logo" {On "go" {To "mneu"}}} {Final "menu"}})"},
    {.name = "unknown-variable",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "declare it with {Var \"name\" value}; a string in an expression takes single quotes",
     .explanation = "An expression or a `Set` names a variable that the machine does not declare.",
     .example = R"({Machine "m" {Var "lives" 3} {State "a" {On "go" {If "lifes > 1"} {To "b"}}} {Final "b"}})"},
    {.name = "unknown-field",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "declare it with {Event \"name\" {Field \"name\" value}}",
     .explanation = "An expression reads, or a `Raise` or `Send` gives, a field that the event does not have. A "
                    "transition can read only the fields that all of its events have.",
     .example = R"({Machine "m" {Event "hit" {Field "damage" 0}}
	{State "a" {On "hit" {If "event.damge > 9"} {To "b"}}} {Final "b"}
})"},
    {.name = "unknown-function",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "declare it with {Function \"name\" value}",
     .explanation = "An expression calls a function that is neither built in nor declared by the machine.",
     .example = R"x({Machine "m" {Function "can_see" false}
	{State "a" {On "look" {If "cansee()"} {To "b"}}} {Final "b"}
})x"},
    {.name = "variable-as-text",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "write {Value \"name\"} for the value, or put the name in quotes for the text",
     .explanation = "An argument of `Do` is a constant, so the name of a variable without quotes, `dt` or "
                    "`\"event.damage\"` reaches the host as text.",
     .example = R"({Machine "m" {Var "hp" 9} {State "a" {On "hit" {Do "show" hp}}}})"},
    {.name = "bad-expression",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "an expression has numbers, 'strings', variables, functions, in('state'), + - * / %, comparisons, and, "
             "or, not",
     .explanation = "An expression cannot be read, or its types do not fit. A guard must be true or false, and a "
                    "variable keeps the type that it starts with.",
     .example = R"({Machine "m" {Var "lives" 3} {State "a" {On "go" {If "lives = 1"} {To "b"}}} {Final "b"}})"},
    {.name = "initial-outside-parent",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "name a state inside it; to go elsewhere, use a transition",
     .explanation = "An `Initial`, and the default of a `History`, choose among the states that their parent holds.",
     .example = R"({Machine "m" {State "a" {Initial "b"} {State "a1"}} {Final "b"}})"},
    {.name = "clashing-targets",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "several targets must lie in different regions of one parallel state",
     .explanation = "A transition or an initial names states of which only one can be active at a time.",
     .example = R"({Machine "m" {State "a" {On "go" {To "b" "c"}}} {Final "b"} {Final "c"}})"},
    {.name = "endless-transitions",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "give one of them an event, a guard or a delay",
     .explanation = "Transitions that wait for nothing form a cycle, so the machine never comes to rest. "
                    "The runtime stops it at its limit on steps.",
     .example = R"({Machine "m" {State "a" {Always {To "b"}}} {State "b" {Always {To "a"}}}})"},
    {.name = "unreachable-state",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "add a transition to it, or remove it",
     .explanation = "No chain of transitions leads from the start to this state, even if every guard that depends on "
                    "the run is taken to pass. Of states that lead only to each other, the first is reported.",
     .example = R"({Machine "m" {State "a" {On "go" {To "c"}}} {State "b" {On "go" {To "c"}}} {Final "c"}})"},
    {.name = "dead-end-state",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "add a transition out of it, or make it a `Final`",
     .explanation = "Once the machine is in this state nothing can happen any more, yet it is not done. A region of a "
                    "parallel state may rest like that while another goes on.",
     .example = R"({Machine "m" {State "a" {On "go" {To "b"}}} {State "b"}})"},
    {.name = "hidden-transition",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "put it first, or give the earlier one a guard",
     .explanation = "The first transition of a state that fits is taken. So one is never taken if an earlier one, with "
                    "no guard or the same guard, takes all its events, or if an `Always` without a guard comes first.",
     .example = R"({Machine "m" {State "a" {On "go" {To "b"}} {On "go" {To "a"}}} {Final "b"}})"},
    {.name = "false-guard",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "correct the guard, or remove the transition",
     .explanation = "The guard depends on nothing that can change, and is false or has no result.",
     .example = R"({Machine "m" {State "a" {On "go" {If "1 > 2"} {To "b"}} {On "end" {To "b"}}} {Final "b"}})"},
    {.name = "beaten-timer",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "shorten this delay, or give the other timer a guard",
     .explanation = "Another timer without a guard, of this state or of one around it, always leaves the state before "
                    "this one is due.",
     .example = R"({Machine "m" {State "a" {After 5 {To "b"}} {After 9 {To "a"}}} {Final "b"}})"},
    {.name = "impossible-completion",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "give the state a `Final` child; a parallel state needs one in every region",
     .explanation = "A transition waits for `done.state.NAME`, but there is no such state, or it can never be done, or "
                    "it is never active together with the state that waits.",
     .example = R"({Machine "m" {State "a" {State "a1"} {On "done.state.a" {To "b"}}} {Final "b"}})"},
    {.name = "unheard-event",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "add a transition for it, or remove the action",
     .explanation = "The machine raises or sends itself an event that no transition mentions, so it is dropped. To "
                    "notify the host, use `Do`.",
     .example = R"({Machine "m" {State "a" {Enter {Raise "redy"}} {On "ready" {To "b"}}} {Final "b"}})"},
    {.name = "unknown-send-id",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "give the `Send` that is meant an {Id \"...\"} of this name",
     .explanation = "`Cancel` takes the `Id` of a `Send`, not its event, and no `Send` has this one.",
     .example = R"({Machine "m" {State "a" {On "go" {Cancel "alarm"} {To "b"}}} {Final "b"}})"},
    {.name = "conflicting-regions",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "move the transition to the parallel state, or use guards that exclude each other",
     .explanation = "Two regions of a parallel state answer the same event, and one of the answers leaves the parallel "
                    "state or uses the stack. They cannot both be taken, so the later region's is dropped.",
     .example = R"({Machine "m"
	{Parallel "p" {State "a" {On "go" {To "x"}}} {State "b" {On "go" {To "y"}}}}
	{Final "x"} {Final "y"}
})"},
    {.name = "pop-without-push",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "enter the state with `Push`, or leave it with `To`",
     .explanation = "No push can lead to this state, so nothing lies beneath it. The pop stops the machine.",
     .example = R"({Machine "m" {State "a" {On "pause" {To "b"}}} {State "b" {On "resume" {Pop}}}})"},
    {.name = "covered-target",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "use `Pop` to go back to a covered state, or `Reset` to start it anew",
     .explanation = "A state is on the stack at most once. This transition pushes or targets one that is always there "
                    "when it is taken, which stops the machine.",
     .example = R"({Machine "m" {State "a" {On "pause" {Push "b"}}} {State "b" {On "resume" {To "a"}}}})"},
};

consteval const Rule& machine_rule(std::string_view name) {
    return rule_in(machine_rules, name);
}

}  // namespace extkit

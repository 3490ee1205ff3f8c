#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

/// Mistakes in extkit's own blocks for constraints, interactions, postures, scenes and scenarios.
inline constexpr Rule interaction_rules[] = {
    {.name = "malformed-playbook",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "see docs/interactions.md for what this block takes",
     .explanation = "A block of an interaction, a scene or a scenario stands where it has no meaning, or has a value "
                    "that is out of range, such as a step of negative length.",
     .example = R"({Interaction "drink" {Repeat 3 {Step "sip" -2}}})"},
    {.name = "duplicate-playbook-name",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "rename one of them",
     .explanation = "Constraints, interactions, scenes and scenarios each have one set of names. The objects and "
                    "actors of a scene share another; to give several objects one name, use a `Tag`.",
     .example = R"({Interaction "wave"} {Interaction "wave"})"},
    {.name = "unknown-constraint",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "declare it with {Constraint \"name\" ...}, or name one that exists",
     .explanation = "`Use` names no constraint of this file or of those that it includes. Letter case counts.",
     .example = R"({Constraint "calm" {Free both}} {Interaction "nap" {Use "clam"}})"},
    {.name = "unknown-interaction",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "declare it with {Interaction \"name\" ...}, or name one that exists",
     .explanation = "A scenario or an actor's brain queues or cancels an interaction that is not declared. If a brain "
                    "only listens for one, as in `ended.name`, this is a warning.",
     .example = R"({Interaction "nap"} {Scene "den" {Actor "cat"}} {Scenario "noon" {Queue "cat" "npa"}})"},
    {.name = "unknown-scene",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "name a scene that is declared, with {Scene \"name\"} in the scenario",
     .explanation = "A scenario plays in one scene. It may leave the name out only if the file has exactly one.",
     .example = R"({Scene "den" {Actor "cat"}} {Scenario "noon" {Scene "dne"}})"},
    {.name = "unknown-actor",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "add {Actor \"name\"} to the scene, or name one that is in it",
     .explanation = "The first name of `Queue` and `Cancel` is an actor of the scenario's scene.",
     .example = R"({Interaction "nap"} {Scene "den" {Actor "cat"}} {Scenario "noon" {Queue "cta" "nap"}})"},
    {.name = "unknown-brain",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "declare it with {Machine \"name\" ...}, or name one that exists",
     .explanation = "An actor's `Brain` names no machine of this file or of those that it includes.",
     .example = R"({Scene "den" {Actor "cat" {Brain "habits"}}})"},
    {.name = "bad-target",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "write {Target \"tag\" \"name\"}, with a name that the interaction uses and a thing that answers to it",
     .explanation = "A `Target` must be an object or another actor of the scene that has the given name, tag or kind "
                    "of slot. If the interaction merely never uses that name, this is a warning.",
     .example = R"({Interaction "nap" {Circle "bed" 1}} {Scene "den" {Actor "cat"} {Object "cot" {Tag "bed"}}} )"
                R"({Scenario "noon" {Queue "cat" "nap" {Target "bed" "cto"}}})"},
    {.name = "constraint-cycle",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "remove one `Use`, or move what the constraints share into another one",
     .explanation = "A constraint uses itself, directly or through others, so it never comes down to parts.",
     .example = R"({Constraint "calm" {Use "calm"}})"},
    {.name = "bad-geometry",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "lengths are in metres and angles in degrees; the corners of a polygon go in order around it",
     .explanation = "A shape cannot exist: a negative radius, a cone whose near distance is beyond its far one, a "
                    "polygon that crosses itself, a wall of no length or a floor of no area.",
     .example = R"({Interaction "pace" {Polygon 0 0 2 2 2 0 0 2}})"},
    {.name = "impossible-interaction",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "loosen one of the parts, or make them alternatives with {Any ...}",
     .explanation = "No state of an actor satisfies all the parts of the interaction, in any scene of the file, so "
                    "every request for it fails. In a file without scenes, parts that name objects are taken to hold.",
     .example = R"({Interaction "carry" {Hold "crate" both} {Free left}})"},
    {.name = "unknown-object",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "add it to a scene, or give an object this name as a `Tag`",
     .explanation = "No scene of the file has an object or actor with this name or tag, or a slot of this kind. A part "
                    "that names it never holds, and a `Set` or a `Take` on it does nothing.",
     .example = R"({Interaction "cook" {Circle "stvoe" 1}} {Scene "kitchen" {Object "stove"}})"},
    {.name = "unreachable-posture",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "add a {Change \"from\" \"to\" seconds} that leads to it",
     .explanation = "With a `Postures` block, only the listed changes are allowed, each one way. No chain of them "
                    "leads to this posture from one in which an actor starts.",
     .example = R"({Postures {Change "lie" "stand" 2}} {Interaction "nap" {Posture "lie"}})"},
    {.name = "unmet-requirement",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "give the object that `Property`, or `Set` it in a step; ignore this if the host program sets it",
     .explanation = "No object starts with the required value and no step sets it, so the interaction can start only "
                    "if the host program does.",
     .example = R"({Interaction "read" {Requires "lamp" "power" "on"}} {Scene "den" {Object "lamp"}})"},
    {.name = "no-surface",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "give the object a {Surface places}",
     .explanation = "No object with this name or tag has a surface, so a `Put` on it can never start, and a `Take` "
                    "from it does nothing.",
     .example = R"({Interaction "clear" {End {Step "lift" 1 {Take "table"}}}} {Scene "den" {Object "table"}})"},
    {.name = "off-the-floor",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "move it, or make the `Floor` larger",
     .explanation = "Actors stay on the floor, so a slot outside it is never used, and an actor who starts outside it "
                    "first walks onto it.",
     .example = R"({Scene "den" {Floor 0 0 4 4} {Actor "cat" {Position 5 1}}})"},
    {.name = "misspelt-brain-word",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help =
         "a brain orders with `queue` and `cancel`, and hears `started.`, `ended.` and `failed.`, all in lower case",
     .explanation = "A brain names an interaction after a word that is nearly one of an actor's. The actor takes no "
                    "such order, and sends no such event.",
     .example = R"({Interaction "nap"} {Machine "m" {State "s" {Enter {Do "Queue" "nap"}}}} )"
                R"({Scene "den" {Actor "cat" {Brain "m"}}})"},
    {.name = "late-order",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "give the order earlier, or make the `Duration` longer",
     .explanation = "The scenario is over before this order is given. Without `Duration` it lasts 60 seconds.",
     .example = R"({Interaction "nap"} {Scene "den" {Actor "cat"}} {Scenario "noon" {At 90 {Queue "cat" "nap"}}})"},
};

consteval const Rule& interaction_rule(std::string_view name) {
    return rule_in(interaction_rules, name);
}

}  // namespace extkit

#include "check/rules/interactions/interactions.hpp"

#include "extkit/check/check.hpp"
#include "support/catch.hpp"

using namespace extkit;

namespace {

/// Each finding as "rule: message", one a line.
std::string findings_of(const std::string& text) {
    Reader reader(read_text(text));
    check_interactions(reader, false);
    std::string lines;
    for (const Finding& finding : reader.findings())
        lines += (lines.empty() ? "" : "\n") + finding.rule + ": " + finding.message;
    return lines;
}

}  // namespace

TEST_CASE("each mistake in a playbook gives one finding") {
    const auto [text, finding] = GENERATE(table<std::string, std::string>({
        {"{Interaction a {Use b}} {Interaction c {Use b}}", "unknown-constraint: there is no constraint `b`"},
        {"{Constraint a {Use b}} {Constraint b {Any {Use a}}} {Interaction c {Use b}}",
         "constraint-cycle: a constraint uses itself: `a` uses `b` uses `a`"},
        {"{Interaction a {Cone tv 5 1 90}}",
         "bad-geometry: the near distance of the cone is greater than its far distance"},
        {"{Interaction a {Polygon 0 0 2 2 2 0 0 2}}", "bad-geometry: the polygon crosses itself: side 1 meets side 3"},
        {"{Interaction a {Polygon 0 0 1 1 2 2}}", "bad-geometry: the polygon has no area: its corners lie on one line"},
        {"{Interaction a {Polygon 0 0 1 0 1 1 0}}", "bad-geometry: the polygon has an odd number of coordinates"},
        {"{Scene s {Wall 1 1 1 1}}", "bad-geometry: the wall has no length"},
        {"{Interaction a {Any {Hold cup lefft}}}", "malformed-playbook: `lefft` is not a hand"},
        {"{Interaction a {Repeat 1.5 {Step s 1}}}", "malformed-playbook: `1.5` is not a count"},
        {"{Interaction a {Begin {Step s 1 {Weight 2}}}}",
         "malformed-playbook: `Weight` has a meaning only in a `Loop`"},
        {"{Interaction a {Step s 1}}", "malformed-playbook: a step cannot stand directly in an interaction"},
        {"{Interaction a {Postrue sit}}", "unknown-key: unknown key `Postrue`"},
        {"{Interactoin a} {Scene s {Actor x}} {Scenario t {Queue x a}}", "unknown-key: unknown key `Interactoin`"},
        {"{Interaction a} {Scene s {Actor x}} {Scenario t {Queue y a a}}", "unknown-actor: scene `s` has no actor `y`"},
        {"{Interaction a} {Scene s {Actor x}} {Scenario t {Scene z} {Queue y a}}",
         "unknown-scene: there is no scene `z`"},
        {"{Scene s {Object x} {Actor x}}", "duplicate-playbook-name: there is already an object or actor named `x`"},
        {"{Constraint c {Posture sit} {Posture lie}} {Interaction a {Use c}} {Interaction b {Use c}}",
         "impossible-interaction: `a` can never run: nothing satisfies all its parts for posture"},
        {"{Interaction a {Slot seat} {Circle 9 9 1}} {Scene s {Object o {Slot seat 0 0}}}",
         "impossible-interaction: `a` can never run: nothing satisfies all its parts for place"},
        {"{Interaction a {Sight tb} {Requires tb power on}} {Scene s {Object tv}}",
         "unknown-object: no scene has an object `tb`"},
        {"{Interaction a {Slot saet}} {Scene s {Object o {Slot seat 0 0}}}",
         "unknown-object: no scene has a slot of the kind `saet`"},
        {"{Postures {Change stand sit 1} {Change lie sit 1}} {Interaction a {Posture lie}} {Scene s {Actor x}}",
         "unreachable-posture: posture `lie` cannot be reached: no chain of changes leads to it"},
        {"{Machine m {State s {Enter {Do queue b}}}} {Scene s {Actor x {Brain m}}}",
         "unknown-interaction: there is no interaction `b`"},
        {R"({Interaction a} {Machine m {State s {On "ended.b"}}} {Scene s {Actor x {Brain m}}})",
         "unknown-interaction: the actor never sends `ended.b`: there is no interaction `b`"},
        {R"({Interaction cook} {Machine m {State s {On "end.cook"}}} {Scene s {Actor x {Brain m}}})",
         "misspelt-brain-word: the actor never sends `end.cook`; did you mean `ended.cook`?"},
        {"{Interaction cook} {Machine m {State s {Enter {Do Queue cook}}}} {Scene s {Actor x {Brain m}}}",
         "misspelt-brain-word: the actor takes no order `Queue`; did you mean `queue`?"},
        {"{Interaction a {Put table}}", "malformed-playbook: `Put` has a meaning only in a step"},
        {"{Interaction a {End {Step s 1 {Put desk}}}} {Scene s {Object desk}}",
         "no-surface: `desk` has no surface to put on"},
        {"{Interaction a {End {Step s 1 {Take dsek}}}} {Scene s {Object desk}}",
         "unknown-object: no scene has an object `dsek`"},
        {"{Interaction a {Requires self mood good}} {Scene s {Actor x}}",
         "unmet-requirement: nothing sets `mood` of `self` to `good`, so `a` can never start"},
        {"{Interaction a {Sight x}} {Scene s {Actor x} {Actor y}} {Scenario t {Queue x a {Target x x}}}",
         "bad-target: an actor cannot be its own target"},
        {"{Interaction a {Sight y}} {Scene s {Actor x} {Actor y} {Object z}} {Scenario t {Queue x a {Target y z}}}",
         "bad-target: `z` has no name, tag or slot `y`"},
        {"{Interaction a} {Scene s {Actor x} {Actor y}} {Scenario t {Queue x a {Target y y}}}",
         "bad-target: `a` never uses the name `y`, so this target changes nothing"},
        {"{Interaction a} {Scene s {Actor x} {Actor y}} {Scenario t {Queue x {Target y y} a}}",
         "malformed-playbook: this `Target` follows no interaction"},
    }));
    CHECK(findings_of(text) == finding);
}

TEST_CASE("what may be right gives no finding") {
    const std::string text =
        GENERATE("{scenario {text_style \"s(10)\"}} {scene {\"$music\"}} {interaction {on init {view pause}}}",
                 R"({Interaction a} {Machine m {State s {Enter {Raise "end.a"} {Do say a}} {On "end.a"} {On "end.day"}}}
                    {Scene s {Actor x {Brain m}}})",
                 "{Interaction a {Requires self mood good}} {Scene s {Actor x {Property mood good}}}",
                 "{Interaction a {Surface t} {End {Step s 1 {Take t}}}} {Scene s {Object t {Surface 1 {Taken 1}}}}",
                 "{Interaction a {End {Step s 1 {Put table}}}}",
                 "{Interaction a {Circle stove 1} {Slot seat} {Requires tv power on}}",
                 "{Interaction a {Circle stove 1}} {Scene hall} {Scene kitchen {Object cooker {Tag stove}}}",
                 "{Interaction a {Gaze book} {Polygon 0 0 1 0 1 1 0 0}} {Scene {Actor x}} {Scenario {Queue x a}}",
                 "{Postures {Change lie stand 1}} {Interaction a {Posture lie}} {Scene s {Actor x {Posture lie}}}");
    CHECK(findings_of(text).empty());
}

TEST_CASE("parts nested beyond the limit are one error") {
    std::string text = "{Interaction a";
    for (int i = 0; i < 500; ++i) text += " {All";
    CHECK(findings_of(text + std::string(501, '}')) == "malformed-playbook: parts are nested more than 64 deep");
}

TEST_CASE("the samples of interactions are clean") {
    const CheckResult result = check(Workspace("samples/interactions", {.standalone = true}), {"samples/interactions"});
    CHECK(result.files == 5);
    for (const Finding& finding : result.findings) FAIL_CHECK(finding.message);
}

#include <fmt/format.h>

#include "extkit/check/check.hpp"
#include "support/catch.hpp"

using namespace extkit;

namespace {

using Files = std::map<std::string, std::string>;

CheckResult checked(Files files) {
    const Workspace workspace({memory_files(std::move(files))}, {.standalone = true});
    return check(workspace, {"res:/"}, {.threads = 1});
}

/// The findings, one a line.
std::string findings(Files files) {
    std::string text;
    for (const Finding& finding : checked(std::move(files)).findings) {
        text += fmt::format("{}{}: {}", text.empty() ? "" : "\n", to_string(finding.severity), finding.message);
        if (finding.help.starts_with("did you mean")) text += "; " + finding.help;
    }
    return text;
}

std::string in_machine(const std::string& body) {
    return findings({{"a.ext", "{Machine \"m\" " + body + " }"}});
}

/// Findings for a valid graph with `before` and `after` around its dying states.
std::string in_fsm(const std::string& before, const std::string& after = {}) {
    return findings({{"properties/a.ext", R"({FSM "animal" {Start "idle"} {State "idle" {tag "up"}} )" + before +
                                              R"( {State "fall" {fromTagged "up"} {transit "dead"} {tag "dying"}}
                                                  {State "dead" {tag "dying"}} )" +
                                              after + "}"}});
}

}  // namespace

TEST_CASE("a mistake in a machine gives one error") {
    CHECK(in_machine(R"({State "a" {On "x" {To "mneu"}} {On "y" {To "mneu"}}} {Final "menu"})") ==
          "error: there is no state `mneu`; did you mean `menu`?");
    CHECK(in_machine(R"({State "a" {On "x" {To "b"}}} {Stat "b"})") ==
          "error: unknown key `Stat`; did you mean `State`?");
    CHECK(in_machine(R"({State "a" {On "x" {To "a"} {Pop}}})") ==
          "error: a transition cannot have both `To` and `Pop`");
    CHECK(in_machine(R"({State "a" {On "x" {Push "b"}} {State "b"}})") ==
          "error: only a top-level state can be pushed, and `b` lies inside `a`");
    CHECK(in_machine(R"({State "a" {History "h" {To "b"}} {State "c"}} {State "b"})") ==
          "error: the default `b` does not lie inside `a`");
    CHECK(in_machine(R"({Var "n" 1} {State "a" {On "x" {If "n"}}})") ==
          "error: a guard must be true or false, but this is a number");
    CHECK(in_machine(R"({Var "n" 1} {State "a" {On "x" {Set "n" "'s'"}}})") ==
          "error: `n` holds a number, but this is a string");
    CHECK(in_machine(R"({Var "n" 1} {State "a" {On "x" {If "n == 's'"}}})") ==
          "error: `==` cannot compare a number with a string");
}

TEST_CASE("a mistake with fields, functions or choices gives one finding") {
    const auto in_state = [](const std::string& body) {
        return in_machine(R"({Var "hp" 9} {Function "see" false} {Event "hit" {Field "damage" 0}}
            {Event "say" {Field "damage" "none"}} {State "a" )" +
                          body + "}");
    };
    const auto in_guard = [&](const std::string& guard) { return in_state(R"({On "hit" {If ")" + guard + "\"}}"); };
    CHECK(in_guard("event.damge > 1") == "error: the event `hit` has no field `damge`; did you mean `damage`?");
    CHECK(in_guard("damage > 1") == "error: `damage` is a field: write `event.damage`");
    CHECK(in_guard("se()") == "error: there is no function `se`; did you mean `see`?");
    CHECK(in_guard("see") == "error: `see` is a function: write `see()`");
    CHECK(in_guard("see(1)") == "error: only `min`, `max`, `abs` and `in` take arguments, and `see` is none of them");
    CHECK(in_guard("min(1) > 0") == "error: `min` takes two or more numbers");
    CHECK(in_guard("dt > 0") == "error: `dt` is known only in an `Update`");
    CHECK(in_state(R"({On "hit" "go" {If "event.damage > 1"}})") == "error: the event `go` has no field `damage`");
    CHECK(in_state(R"({On "hit" "say" {If "event.damage > 1"}})") ==
          "error: `damage` is a number in `hit`, but a string in `say`");
    CHECK(in_state(R"({Enter {Set "hp" "event.damage"}})").starts_with("error: `event.damage` can be read only in"));
    CHECK(in_state(R"({On "hit" {Raise "hit" {Field "damage" "true"}}})") ==
          "error: the field `damage` holds a number, but this is true or false");
    CHECK(in_state(R"({After 1 {Value "hp"}})") == "error: `After` has both a number of seconds and a `Value`");
    CHECK(in_state(R"({Enter {When "hp > 1" {Else} {Do "x"}}})") ==
          "error: this action follows the `Else` of its `When`");
    CHECK(in_state(R"({Enter {When "hp > 1" {Else {Raise "lost"}}}})") == "warning: no transition listens for `lost`");
    CHECK(in_state(R"({On "hit" {Do "show" hp "hp" other}})") == "warning: this passes the text `hp`, not its value");
    CHECK(in_state(R"({On "hit" {Do "show" "event.damage"}})").starts_with("warning: this passes the text `event."));
    CHECK(in_machine(R"({Event "e" {Feld "n" 0}} {State "a" {On "e" {If "event.n > 0"}}})") ==
          "error: unknown key `Feld`; did you mean `Field`?");
    CHECK(in_machine(R"({Event "e" {Field "n" 0}} {Event "e.x" {Field "n" ""}} {State "a"})") ==
          "error: `n` is a number in the event that this one extends");
    CHECK(in_machine(R"({Function "Min" 0} {State "a"})") == "error: `Min` has a meaning in expressions already");
}

TEST_CASE("choices and fields have limits") {
    std::string choices;
    std::string fields;
    for (int i = 0; i < 33; ++i) {
        choices += R"({When "true" )";
        fields += fmt::format(R"({{Field "f{}" 0}})", i);
    }
    CHECK(in_machine(R"({State "a" {Enter )" + choices + std::string(35, '}')) ==
          "error: `When` is nested more than 32 deep");
    CHECK(in_machine(R"({State "a"} {Event "e" )" + fields + "}") == "error: an event can have at most 32 fields");
}

TEST_CASE("what is drawn, asked or computed is not taken for a constant") {
    CHECK(in_machine(R"x({Var "n" 1} {Function "see" false} {State "a"
        {On "x" {If "random() < 0.5"} {To "a"}} {On "x" {If "random() < 0.5"} {To "b"}} {On "y" {If "see()"} {To "b"}}
        {After {Value "n"} {To "a"}} {After 5 {To "b"}} {After {Value "n + 9"} {To "b"}}} {Final "b"})x")
              .empty());
}

TEST_CASE("an error in an expression points inside the string") {
    const auto found =
        checked(
            {{"a.ext", "{Machine \"m\" {Var \"lives\" 1} {State \"a\" {On \"x\"\n{If \"'я' != '' and lifes > 1\"}}}}"}})
            .findings;
    REQUIRE(found.size() == 1);
    CHECK(found[0].location.line == 2);
    CHECK(found[0].location.column == 20);
    CHECK(found[0].location.length == 5);
    CHECK(found[0].help == "did you mean `lives`?");
}

TEST_CASE("only a cycle that nothing can break is endless") {
    CHECK(in_machine(R"({State "p" {Always {To "b"}} {State "a"}} {State "b" {Always {To "p"}}})") ==
          "error: the machine never comes to rest: it goes round `a` -> `b` -> `a` without an event");
    CHECK(in_machine(R"({State "a" {After 0 {To "a"}}})").starts_with("error: the machine never comes to rest"));
    CHECK(in_machine(R"({Var "n" 0} {State "a" {Always {If "n > 9"} {To "b"}} {Always {Set "n" "n + 1"}}} {Final "b"})")
              .empty());
    CHECK(in_machine(R"({Var "n" 0} {Parallel "p" {State "r" {State "c" {Always {If "n > 9"} {To "b"}}}}
        {State "a" {Always {Set "n" "n + 1"}}}} {Final "b"})")
              .empty());
}

TEST_CASE("of unreachable states only the cause is reported") {
    CHECK(in_machine(R"({State "a" {On "x" {To "a"}}} {State "c"} {State "b" {On "x" {To "c"}} {State "b1"}})") ==
          "warning: `b` is never entered: no transition leads to it");
    CHECK(in_machine(R"({State "a" {Initial "a2"} {On "x" {To "a"}} {State "a1"} {State "a2"}})") ==
          "warning: `a1` is never entered: no transition leads to it");
    CHECK(in_machine(R"({Parallel "p" {State "rests"} {State "b" {On "x" {To "b"}}}})").empty());
}

TEST_CASE("transitions that are never taken are reported") {
    CHECK(in_machine(R"({State "a" {On "hit" {To "a"}} {On "hit.fire" {To "b"}}} {Final "b"})") ==
          "warning: this transition is never taken: an earlier one without a guard takes `hit.fire`");
    CHECK(in_machine(R"({State "a" {On "hit.fire" {To "a"}} {On "hit" {To "b"}} {On "hit" "y" {To "b"}}} {Final "b"})")
              .empty());
    CHECK(in_machine(
              R"({Var "n" 0} {State "a" {On "x" {If "n>1"} {To "a"}} {On "x" {If "n > 1"} {To "b"}}} {Final "b"})") ==
          "warning: this transition is never taken: an earlier one with the same guard takes `x`");
    CHECK(in_machine(R"({State "p" {After 5 {To "b"}} {State "a" {After 5 {Do "x"}}}} {Final "b"})") ==
          "warning: this timer never fires: `p` is always left after 5 s");
    CHECK(
        in_machine(
            R"({State "a" {After 1 {Do "x"}} {After 2 {Push "m"}} {After 5 {To "b"}}} {State "m" {On "x" {Pop}}} {Final "b"})")
            .empty());
    CHECK(
        in_machine(R"({Parallel "p" {On "done.state.p" {To "b"}} {State "r" {Final "f"}} {State "s"}} {Final "b"})") ==
        "warning: `done.state.p` never comes: the region `s` has no final child");
    CHECK(
        in_machine(R"({State "p" {State "a" {On "x" {To "f"}} {On "done.state.p" {To "b"}}} {Final "f"}} {Final "b"})")
            .starts_with("warning: `done.state.p` never comes: `a` is not active when `p` is done"));
}

TEST_CASE("the stance graph gets the checks that the game makes on loading") {
    CHECK(in_fsm("").empty());
    CHECK(in_fsm(R"({State "walk" {from "idel"} {tag "up"}})") ==
          "warning: no state `idel` is declared; did you mean `idle`?");
    CHECK(in_fsm(R"({State "sit" {from "idle"}})") == "warning: no edge leads out of `sit`");
    CHECK(in_fsm(R"({State "a" {to "b"} {tag "up"}} {State "b" {tag "up"}} {State "boarding" {tag "up"}})") ==
          "warning: `a` cannot be reached from `idle`: no edge leads to it");
    CHECK(in_fsm(R"({State "idle" {to "dead"}})") ==
          "warning: `idle` leads to 2 states tagged `dying`, not to one: `dead` and `fall`");
    CHECK(in_fsm("", R"({State "sit" {from "idle"} {to "idle"} {tag "up"}})") ==
          "warning: `sit` has no edge to a state tagged `dying`");
    CHECK(in_fsm(R"({State "idle" {split "a" "b"}} {State "idle" {split "a" "b"}} {Split 2})") ==
          "error: `split` is used before `Split` gives the number of body parts");
}

TEST_CASE("names that match nothing are notes, unless they look misspelt") {
    CHECK(in_fsm(R"({subset "s" {disable "weapon"}})") ==
          "warning: no state is tagged `weapon`, so this rule does nothing");
    CHECK(in_fsm(R"({State "idle" {fromTagged "cover"}})") ==
          "note: no state is tagged `cover`, so this makes no edge");
    CHECK(in_fsm(R"({Request "duck"} {State "idle" {tag "duck"} {condition "dcuk"}})")
              .starts_with("warning: the condition `dcuk`"));
    CHECK(in_fsm(R"({Request "sit"})") == "warning: no state is tagged `sit`, so it is never served");
    CHECK(in_fsm(R"({Request "up" {exit "down"}})") == "error: no request `down` is declared");
}

TEST_CASE("items are checked against the soldier's graph, if it is there") {
    Files files{{"set/stuff/_settings/belt.fsm", R"({state {ForPick "pikc"}})"},
                {"set/stuff/knife", R"({item {inventory {fsm "blet"}}})"}};
    const std::string missing = "warning: there is no item fsm `blet`; did you mean `belt`?";
    CHECK(findings(files) == missing);
    const auto skipped = checked(files).skipped;
    CHECK(
        std::any_of(skipped.begin(), skipped.end(), [](const Skipped& each) { return each.check == "item requests"; }));
    files["properties/human_fsm.ext"] = R"({FSM "human" {Start "dead"} {Request "pick"} {State "dead" {tag "pick"}}})";
    CHECK(findings(files) ==
          "error: the soldier's stance graph has no request `pikc`; did you mean `pick`?\n" + missing);
}

// What the blocks of a statechart mean, shown by running them.

#include <fstream>
#include <sstream>

#include <tao/pegtl/contrib/analyze.hpp>

#include "extkit/document/workspace.hpp"
#include "extkit/load/machine.hpp"
#include "extkit/load/snapshot.hpp"
#include "extkit/runtime/machine.hpp"
#include "grammar/expression.hpp"
#include "support/catch.hpp"

using namespace extkit;
using namespace extkit::machine;

namespace {

Chart chart_of(const std::string& body) {
    auto loaded = load_machines(read_text("{Machine \"m\" " + body + "}"));
    REQUIRE((loaded.ok() ? "" : loaded.findings[0].message).empty());
    return Chart(std::move(loaded.value.at(0)));
}

/// Logs `-state` for an exit, `+state` for an entry, `(state` and `state)` for a pause and a resume, and calls.
class Run {
public:
    explicit Run(const std::string& body, machine::Limits limits = {}) : instance(chart_of(body), limits) {
        instance.on_call([this](const Call& call) { add(std::string(call.name)); });
        instance.on_trace([this](const Trace& trace) {
            const std::string name(trace.name);
            if (trace.kind == Trace::Kind::exit) add("-" + name);
            if (trace.kind == Trace::Kind::enter) add("+" + name);
            if (trace.kind == Trace::Kind::pause) add("(" + name);
            if (trace.kind == Trace::Kind::resume) add(name + ")");
        });
        instance.start();
        start = take();
    }

    std::string send(std::string_view event) {
        instance.send(event);
        return take();
    }

    std::string wait(double seconds) {
        instance.advance(from_seconds(seconds));
        return take();
    }

    std::string take() { return std::exchange(log_, {}); }
    [[nodiscard]] std::string fault() const { return instance.fault() != nullptr ? instance.fault()->message : ""; }
    [[nodiscard]] Snapshot save() const { return instance.save().value_or(Snapshot()); }

    Instance instance;
    std::string start;

private:
    void add(const std::string& word) { log_ += (log_.empty() ? "" : " ") + word; }

    std::string log_;
};

bool holds(const std::string& expression) {
    Run run(R"({Var "n" 0} {Var "s" "x y"} {Var "b" true} {State "a" {On "go" {If ")" + expression +
            R"(" } {Do "yes"}}})");
    return run.send("go") == "yes";
}

const std::string paused_game = R"(
    {Var "lives" 3} {Var "hero" "Ann"} {Var "hard" false}
    {State "game" {On "pause" {Push "menu"}} {After 1 {Do "hint"}} {After 10 {To "shop"}} {On "shop" {To "shop"}}
        {State "one" {On "next" {To "two"} {Send "bell" {Delay 30} {Id "b"}}}} {State "two"} {History "back"}}
    {State "shop" {On "leave" {To "back"}} {On "bell" {Do "ring"}}}
    {State "menu" {On "resume" {Pop}}})";

Snapshot snapshot_of_paused_game() {
    Run run(paused_game);
    run.instance.set("lives", 2.0);
    for (const char* event : {"next", "shop", "leave"}) run.send(event);
    run.wait(4);
    run.send("pause");
    return run.save();
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("the expression grammar cannot loop") {
    CHECK(tao::pegtl::analyze<grammar::expression::whole>() == 0);
}

TEST_CASE("expressions follow the usual precedence") {
    for (const char* truth :
         {"1 + 2 * 3 == 7", "(1 + 2) * 3 == 9", "8 / 4 / 2 == 1", "5 - 2 - 1 == 2", "-2 * -3 == --6", "not 1 > 2",
          "not (not b)", "b or b and not b", "s == 'x y' and s != ''", "in('a')", "1.5e1 >= 15 AND .5 <= 0.5",
          "b == true", "n == 0 or 1 / n > 0"}) {
        INFO(truth);
        CHECK(holds(truth));
    }
    for (const char* falsehood : {"not b", "1 / n > 0", "not (1 / n > 0)", "n != 0 and 1 / n > 0", "1e308 * 10 > 0"}) {
        INFO(falsehood);
        CHECK_FALSE(holds(falsehood));
    }
}

TEST_CASE("a syntax error in an expression has a place and a cause") {
    const auto error = [](const std::string& text) {
        const ParsedExpression parsed = parse_expression(text);
        return std::to_string(parsed.offset) + ": " + parsed.error;
    };
    CHECK(error("a = 1") == "2: write `==` to compare");
    CHECK(error("a && b") == "2: write `and` for `&&`");
    CHECK(error("!a") == "0: write `not` for `!`");
    CHECK(error("1 < a < 2") == "6: comparisons do not chain: join them with `and`");
    CHECK(error("a +") == "3: the expression ends where a value is due");
    CHECK(error("(a") == "2: the expression ends where `)` is due");
    CHECK(error("a b") == "2: an operator is due here, not `b`");
    CHECK(error("in(a)") == "3: a state in single quotes is due here, not `a`");
    CHECK(error("'") == "1: the expression ends where the closing `'` is due");
    CHECK(error("1e999") == "0: this number is out of range");
    CHECK(error(std::string(100'000, '(')) == "24: parentheses are nested more than 24 deep");
    CHECK(parse_expression(std::string(100'000, '-') + "1").expression.terms.size() == 100'001);
}

TEST_CASE("a step exits, acts and then enters") {
    Run run(R"({Parallel "p" {State "a" {State "a1" {On "go" {Do "act"} {To "q"}}}} {State "b"}}
               {State "q" {Enter {Do "hello"}} {Initial "q2" {Do "init"}} {State "q1"} {State "q2"}})");
    CHECK(run.start == "+p +a +a1 +b");
    CHECK(run.send("go") == "-b -a1 -a -p act +q hello init +q2");
}

TEST_CASE("self, internal and targetless transitions differ in what they leave") {
    Run run(R"({State "s" {On "self" {To "s"}} {On "outer" {To "b"}} {On "inner" {Internal} {To "b"}}
                          {On "stay" {Do "act"}} {State "a"} {State "b"}})");
    CHECK(run.send("self") == "-a -s +s +a");
    CHECK(run.send("outer") == "-a -s +s +b");
    CHECK(run.send("inner") == "-b +b");
    CHECK(run.send("stay") == "act");
}

TEST_CASE("events match by whole parts, and a child comes before its parent") {
    Run run(
        R"({State "s" {On "*" {Do "any"}} {State "a" {On "hit.fire" {Do "burn"}} {On "hit.*" "hit-a" {Do "hit"}}}})");
    CHECK(run.send("hit.fire.big") == "burn");
    CHECK(run.send("hit.ice") == "hit");
    CHECK(run.send("hit") == "hit");
    CHECK(run.send("hitch") == "any");
    CHECK(run.send("Hit") == "any");
}

TEST_CASE("eventless transitions come first, then raised events, then sent ones") {
    Run run(R"({State "s" {On "raised" {Do "raised"}} {On "sent" {Do "sent"}}
        {State "a" {On "go" {Send "sent"} {Raise "raised"} {To "b"}}} {State "b" {Always {To "c"}}} {State "c"}})");
    CHECK(run.send("go") == "-a +b -b +c raised sent");
}

TEST_CASE("of two conflicting transitions the inner one wins, or else the earlier") {
    Run run(R"({Parallel "p" {On "inner" {To "x"}} {On "once" {Do "once"}}
        {State "a" {On "first" {To "x"}} {On "pause" {Do "lost"}}}
        {State "b" {State "b1" {On "inner" {To "b2"}}} {State "b2" {On "first" {To "b1"}} {On "pause" {Push "x"}}}}}
        {State "x"})");
    CHECK(run.send("once") == "once");
    CHECK(run.send("inner") == "-b1 +b2");
    CHECK(run.send("pause") == "lost");
    CHECK(run.send("first") == "-b2 -b -a -p +x");
}

TEST_CASE("a history restores the child or the leaves, and has a default") {
    Run run(R"({State "out" {On "shallow" {To "h"}} {On "deep" {To "d"}}}
        {State "s" {On "out" {To "out"}} {History "h" {To "b"} {Do "default"}} {History "d" deep {To "a"}}
            {State "a"} {State "b" {State "b1" {On "go" {To "b2"}}} {State "b2"}}})");
    CHECK(run.send("shallow") == "-out +s default +b +b1");
    run.send("go");
    run.send("out");
    CHECK(run.send("deep") == "-out +s +b +b2");
    run.send("out");
    CHECK(run.send("shallow") == "-out +s +b +b1");
}

TEST_CASE("a transition to a history from inside its parent takes its domain from the effective targets") {
    Run run(R"({State "s" {On "out" {To "out"}}
            {History "d" deep {To "b2"} {Do "default"}} {History "h" {To "b2"}} {History "bare"}
            {State "b" {On "inner" {Internal} {To "d"}}
                {State "b1" {On "deep" {To "d"}} {On "shallow" {To "h"}} {On "bare" {To "bare"}} {After 1 {To "d"}}}
                {State "b2" {On "back" {To "b1"}}}}
            {State "c" {On "back" {To "b1"}}}
            {On "c" {Internal} {To "c"}}}
        {State "out" {On "back" {To "b1"}}})");
    const auto from_b1 = [&](std::string_view event) {
        run.send("back");
        return run.send(event);
    };
    CHECK(from_b1("deep") == "-b1 default +b2");
    CHECK(from_b1("inner") == "-b1 default +b2");
    CHECK(from_b1("shallow") == "-b1 +b2");
    CHECK(from_b1("bare") == "-b1 -b +b +b1");
    CHECK(run.wait(1) == "-b1 default +b2");

    run.send("out");
    CHECK(from_b1("deep") == "-b1 +b2");
    CHECK(from_b1("shallow") == "-b1 -b +b +b1");

    run.send("c");
    run.send("out");
    CHECK(from_b1("deep") == "-b1 -b +c");
}

TEST_CASE("a transition to a history conflicts only over the states that it does exit") {
    Run run(R"({State "s" {History "h" {To "inner"} {Do "outer"}}
        {Parallel "p" {History "inner" deep {To "a2"} {Do "inner"}}
            {State "a" {State "a1" {On "go" {To "h"}}} {State "a2"}}
            {State "b" {State "b1" {On "go" {To "b2"}}} {State "b2"}}}})");
    CHECK(run.send("go") == "-b1 -a1 outer inner +a2 +b2");
}

TEST_CASE("a parallel state is done when all its regions are, however they nest") {
    Run run(R"({Parallel "p" {On "done.state.p" {To "end"}}
        {State "a" {State "a1" {On "a" {To "a2"}}} {Final "a2"}}
        {Parallel "q" {State "b" {State "b1" {On "b" {To "b2"}}} {Final "b2"}}}}
        {Final "end" {Exit {Do "bye"}}})");
    CHECK(run.send("a") == "-a1 +a2");
    CHECK(run.send("b") == "-b1 +b2 -b2 -b -q -a2 -a -p +end bye");
    CHECK(run.instance.status() == Status::done);
    CHECK(run.instance.in("end"));
}

TEST_CASE("an After is dropped on exit, and a Send lives until it is cancelled") {
    Run run(R"({State "s" {On "bell" {Do "bell"}} {On "hush" {Cancel "id"}}
        {State "a" {Enter {Send "bell" {Delay 2} {Id "id"}}} {After 2 {Do "late"}} {On "go" {To "b"}}}
        {State "b" {On "go" {To "a"}}}})");
    run.send("go");
    CHECK(run.wait(2) == "bell");
    run.send("go");
    CHECK(run.wait(1.9).empty());
    CHECK(run.wait(0.1) == "bell late");
    run.send("go");
    run.send("go");
    run.send("hush");
    CHECK(run.wait(100) == "late");
}

TEST_CASE("Update runs once a tick, in the states that are active at its end") {
    Run run(
        R"({State "s" {Update {Do "outer"}} {State "a" {Update {Do "a"}} {After 5 {To "b"}}} {State "b" {Update {Do "b"}}}})");
    CHECK(run.wait(1) == "outer a");
    CHECK(run.wait(60) == "-a +b outer b");
}

TEST_CASE("variables keep their types, and setting one can enable a transition") {
    Run run(R"({Var "hp" 10} {State "a" {Always {If "hp <= 0"} {To "b"}} {On "error" {Do "error"}}
        {On "halve" {Set "hp" "hp / 2"}} {On "break" {Set "hp" "hp / 0"} {Do "skipped"}}} {State "b"})");
    run.send("halve");
    CHECK(run.send("break") == "error");
    CHECK(*run.instance.get("hp") == Value(5.0));
    CHECK_FALSE(run.instance.set("hp", "text"));
    CHECK_FALSE(run.instance.set("hp", std::numeric_limits<double>::infinity()));
    CHECK_FALSE(run.instance.set("mana", 1.0));
    CHECK(run.instance.set("hp", 0.0));
    CHECK(run.take() == "-a +b");
}

TEST_CASE("a covered state keeps its place, hears nothing, and its timers freeze") {
    Run run(
        R"({State "game" {On "pause" {Do "act"} {Push "menu"}} {On "hit" {Do "ouch"}} {State "a" {After 5 {Do "due"}}}}
        {State "menu" {On "resume" {Pop}} {On "more" {Push "sub"}} {On "swap" {To "sub"}}}
        {State "sub" {On "resume" {Pop}} {On "quit" {Reset "game"}} {On "end" {To "end"}} {On "bad" {To "a"}}}
        {Final "end"})");
    run.wait(3);
    CHECK(run.send("pause") == "(a (game act +menu");
    CHECK((run.send("hit") + run.wait(100)).empty());
    SECTION("a pop uncovers it, also after the top was replaced") {
        CHECK(run.send("swap") == "-menu +sub");
        CHECK(run.send("resume") == "-sub game) a)");
        CHECK(run.wait(1.9).empty());
        CHECK(run.wait(0.1) == "due");
    }
    SECTION("a reset exits the whole stack") {
        run.send("more");
        CHECK(run.send("quit") == "-sub -menu -a -game +game +a");
        CHECK(run.wait(4.9).empty());
    }
    SECTION("so does a top-level final state") {
        run.send("more");
        CHECK(run.send("end") == "-sub -menu -a -game +end");
        CHECK(run.instance.covered().empty());
    }
    SECTION("it cannot be a target") {
        run.send("more");
        CHECK(run.send("bad").empty());
        CHECK(run.fault() == "`sub` goes to `a`, which is covered; `Pop` or `Reset` leads there");
        CHECK(run.instance.in("sub"));
    }
}

TEST_CASE("a machine that cannot go on stops and says why") {
    const auto fault = [](const std::string& body) {
        Run run(body, {.steps = 100, .work = 10'000, .queued = 500});
        run.wait(1e9);
        return run.fault();
    };
    CHECK(fault(R"({State "a" {Always {Pop}}})") == "`a` pops, but no state lies beneath it");
    CHECK(fault(R"({State "a" {Always {Push "a"}}})") == "`a` pushes `a`, which is already on the stack");
    const std::string round = "the machine does not come to rest: it goes round `a` -> `b` -> `a`";
    CHECK(fault(R"({State "a" {Always {To "b"}}} {State "b" {Always {To "a"}}})") == round);
    CHECK(fault(R"({State "a" {After 0 {To "b"}}} {State "b" {Enter {Send "e"}} {On "e" {To "a"}}})") == round);
    CHECK(fault(R"({State "a" {After 0.001 {To "a"}}})") ==
          "one input takes more than 10000 steps and actions: it goes round `a` -> `a`");
    CHECK(
        fault(R"({State "a" {Enter {Send "e" {Delay 9999}}} {After 1 {To "a"}}})").starts_with("more than 502 events"));
}

TEST_CASE("a snapshot of version 1 is still read") {
    std::ostringstream text;
    text << std::ifstream("tests/load/snapshot_v1.json").rdbuf();
    Snapshot snapshot;
    REQUIRE(from_json(text.str(), snapshot).empty());
    CHECK(to_json(snapshot) == to_json(snapshot_of_paused_game()));

    Run run(paused_game);
    REQUIRE(run.instance.restore(snapshot).ok());
    CHECK(*run.instance.get("lives") == Value(2.0));
    CHECK(run.send("resume") == "-menu game) two)");
    CHECK(run.wait(5.9).empty());
    CHECK(run.wait(0.1) == "-two -game +shop");
    CHECK(run.wait(20) == "ring");
}

TEST_CASE("a snapshot survives an edit, or is refused with the reason") {
    const Snapshot snapshot = snapshot_of_paused_game();
    const auto after_edit = [&](const std::string& from, const std::string& to) {
        Run run(replaced(paused_game, from, to));
        const extkit::Restored restored = run.instance.restore(snapshot);
        CHECK(run.instance.in(restored.ok() ? "menu" : "game"));
        return !restored.ok() ? "refused: " + restored.error : restored.changes.empty() ? "" : restored.changes[0];
    };
    CHECK(after_edit(R"({State "shop")", R"({State "new"} {State "shop")").empty());
    CHECK(after_edit("{After 1 ", "{After 7} {After 1 ") == "a new timer of `game` starts now");
    CHECK(after_edit("After 10", "After 20") == "a timer of `game` has a new delay, which counts from its next entry");
    CHECK(after_edit(R"({Var "hard" false})", "") == "the variable `hard` no longer exists");
    CHECK(after_edit(R"({History "back"})", R"({State "back"})") ==
          "the history of `game` no longer fits and is forgotten");
    CHECK(after_edit(R"("lives" 3)", R"("lives" "3")") ==
          "refused: the variable `lives` was a number and is now a string");
    CHECK(after_edit(R"({State "two"})", R"({State "two" {State "x"}})") ==
          "refused: it is in `two`, which now holds other states");
    CHECK(after_edit(R"({State "game")", R"({Parallel "game")") ==
          "refused: it has no state for the region `one` of `game`");
}

TEST_CASE("text that is no snapshot is refused") {
    const std::string good = to_json(snapshot_of_paused_game());
    Snapshot snapshot;
    CHECK(from_json(good.substr(0, 99), snapshot) == "it is not JSON, is cut short or nests too deep");
    CHECK(from_json(std::string(50'000, '[') + std::string(50'000, ']'), snapshot) ==
          "it is not JSON, is cut short or nests too deep");
    CHECK(from_json(replaced(good, "\"version\": 1", "\"version\": 3"), snapshot) ==
          "it has version 3, and this extkit reads versions up to 2");
    CHECK(from_json(replaced(good, "4000000", "-4"), snapshot) ==
          "it is damaged: `time_us` must hold a whole number in range");
    CHECK(from_json(to_json(stance::Snapshot()), snapshot) == "it is of a stance graph, not of a statechart");
    CHECK(snapshot.stack.empty());
}

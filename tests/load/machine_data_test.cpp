// Data in and out of a statechart: fields, functions, computed values and choices.

#include <array>
#include <cmath>
#include <fstream>
#include <sstream>

#include "extkit/document/workspace.hpp"
#include "extkit/load/machine.hpp"
#include "extkit/load/snapshot.hpp"
#include "extkit/runtime/machine.hpp"
#include "report/machine/machine_words.hpp"
#include "support/catch.hpp"

namespace extkit::machine {
namespace {

/// A started machine that logs its calls with their arguments.
class Host {
public:
    explicit Host(const std::string& body) : instance(load(body)) {
        instance.on_call([this](const Call& call) {
            log_.append(log_.empty() ? "" : "; ").append(call.name);
            for (const Value& argument : call.arguments) log_ += ' ' + in_words(argument);
        });
        instance.start();
    }

    std::string send(std::string_view event, std::initializer_list<NamedValue> fields = {}) {
        return instance.send(event, fields) == Sent::bad_field ? "bad field" : take();
    }

    std::string wait(double seconds) {
        instance.advance(from_seconds(seconds));
        return take();
    }

    std::string take() { return std::exchange(log_, {}); }

    /// The error, or else the changes.
    std::string restore(const std::string& json) {
        Snapshot snapshot;
        REQUIRE(from_json(json, snapshot).empty());
        take();
        Restored restored = instance.restore(snapshot);
        for (const std::string& change : restored.changes) restored.error += change + '.';
        return restored.error;
    }

    [[nodiscard]] std::string save() const { return to_json(instance.save().value_or(Snapshot())); }

    Instance instance;

private:
    static Chart load(const std::string& body) {
        auto loaded = load_machines(read_text("{Machine \"m\" " + body + "}"));
        INFO((loaded.ok() ? "" : loaded.findings[0].message));
        REQUIRE(loaded.ok());
        return Chart(std::move(loaded.value.at(0)));
    }

    std::string log_;
};

std::string result_of(const std::string& expression) {
    return Host(R"({Var "n" 7} {State "a" {On "error" {Do "error"}} {Enter {Do "is" {Value ")" + expression + "\"}}}}")
        .take();
}

std::string edited(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

const std::string bomb = R"x({Var "fuse" 8} {Event "blast" {Field "power" 1} {Field "kind" "fire"}}
    {State "lit" {Enter {Send "blast" {Delay {Value "fuse"}} {Field "power" "fuse * 5"}} {Do "roll" {Value "random()"}}}
        {After {Value "fuse / 2"} {Do "hiss" {Value "random()"}}} {On "pause" {Push "menu"}}
        {On "blast" {Do "bang" {Value "event.power"}}}}
    {State "menu" {On "resume" {Pop}}})x";

}  // namespace

TEST_CASE("an event carries its fields, or their defaults") {
    Host host(R"({Event "hit" {Field "damage" 1} {Field "part" "body"} {Field "loud" false}}
        {State "a" {On "hit" {Do "ow" {Value "event.damage"} "in" {Value "event.part"} 2 {Value "event.loud"}}}})");
    CHECK(host.send("hit", {{"loud", true}, {"damage", 30.0}}) == R"(ow 30 "in" "body" 2 true)");
    CHECK(host.send("hit.unknown", {{"part", "arm"}}) == R"(ow 1 "in" "arm" 2 false)");
    CHECK(host.instance.send("hit"));
    CHECK(host.take() == R"(ow 1 "in" "body" 2 false)");

    const EventId hit = host.instance.chart().event("hit");
    CHECK(host.instance.send(hit, {5.0, "leg"}) == Sent::taken);
    CHECK(host.take() == R"(ow 5 "in" "leg" 2 false)");
    CHECK(host.instance.send(hit, {5.0, "leg", true, 1.0}) == Sent::bad_field);
    CHECK(host.instance.send(hit, {5.0, 5.0, true}) == Sent::bad_field);
    CHECK(host.instance.send(EventId{99}, {5.0}) == Sent::not_taken);
    CHECK(host.send("hit", {{"damge", 1.0}}) == "bad field");
    CHECK(host.send("hit", {{"damage", "much"}}) == "bad field");
    CHECK(host.send("hit", {{"damage", HUGE_VAL}}) == "bad field");
    CHECK(host.take().empty());
}

TEST_CASE("an event has the fields of the one that it extends, and a transition those that its events share") {
    Host host(R"({Event "hit.fire" {Field "heat" 9} {Field "damage" 3}} {Event "hit" {Field "damage" 1}}
        {Event "fall" {Field "height" 0} {Field "damage" 2}}
        {State "a" {On "hit.fire" {If "event.heat > 9"} {Do "burn" {Value "event.damage"}}}
            {On "hit" "fall" {Do "ow" {Value "event.damage"}}}})");
    CHECK(host.send("hit.fire", {{"heat", 10.0}, {"damage", 4.0}}) == "burn 4");
    CHECK(host.send("hit.fire") == "ow 3");
    CHECK(host.send("hit") == "ow 1");
    CHECK(host.send("fall", {{"damage", 6.0}}) == "ow 6");
    CHECK(host.send("hit", {{"heat", 10.0}}) == "bad field");
}

TEST_CASE("a guard on numbers chooses as the general step does, on either side of each comparison") {
    const std::array<std::string, 5> sides = {"event.a", "event.b", "bound", "2", "event.b + 1"};
    const std::array<std::string, 3> others = {"", R"({On "hit" {To "missed"}})",
                                               R"({On "hit" {Do "got" {Value "event.a"}}})"};
    const auto compare = [](const std::string& guard, const std::string& other) {
        const std::string body = R"({Var "spare" 0} {Var "bound" 2} {Event "first" {Field "b" 0}}
            {Event "hit" {Field "a" 0} {Field "b" 0}}
            {State "rest" {On "hit" {If ")" +
                                 guard + R"("} {To "met"}})" + other + R"(}
            {State "met" {Enter {Do "met"}} {On "back" {To "rest"}}}
            {State "missed" {Enter {Do "missed"}} {On "back" {To "rest"}}})";
        Host quick(body);
        Host general(body);
        general.instance.on_trace([](const Trace&) {});
        const EventId hit = quick.instance.chart().event("hit");
        const std::array<Value, 6> values = {1.0, 2.0, 3.0, std::nan(""), true, "2"};
        for (const Value& a : values) {
            for (const Value& b : values) {
                CAPTURE(guard, other);
                REQUIRE(quick.instance.send(hit, {a, b}) == general.instance.send(hit, {a, b}));
                REQUIRE(quick.send("back") == general.send("back"));
            }
        }
    };
    for (const char* comparison : {" < ", " <= ", " == ", " != ", " >= ", " > "}) {
        for (const std::string& left : sides) {
            for (const std::string& right : sides) {
                for (const std::string& other : others) compare(std::string(left).append(comparison) + right, other);
            }
        }
    }
}

TEST_CASE("each queued event keeps its own values") {
    Host host(R"({Var "n" 1} {Event "e" {Field "n" 0} {Field "s" "usual"}}
        {State "a" {On "e" {Do "got" {Value "event.n"} {Value "event.s"}}}
            {On "go" {Send "e" {Field "n" "n"} {Delay 2}} {Set "n" "2"} {Send "e" {Field "n" "n"} {Field "s" "'own'"}}
                {Send "e" {Field "n" "9"} {Id "x"}} {Set "n" "3"} {Raise "e" {Field "n" "n"}} {Raise "e"} {Cancel "x"}}})");
    CHECK(host.send("go") == R"(got 3 "usual"; got 0 "usual"; got 2 "own")");
    CHECK(host.wait(2) == R"(got 1 "usual")");
}

TEST_CASE("events that a callback sends add up, and leave the present event alone") {
    Host host(R"({Var "hp" 100} {Event "hit" {Field "damage" 0}}
        {State "a" {On "hit" {Do "shatter"} {Set "hp" "hp - event.damage"}}})");
    Instance& guard = host.instance;
    bool shattered = false;
    guard.on_call([&](const Call&) {
        if (std::exchange(shattered, true)) return;
        for (const double damage : {1.0, 2.0, 4.0, 8.0}) guard.send("hit", {{"damage", damage}});
        CHECK(guard.send("hit", {{"damage", true}}) == Sent::bad_field);
    });
    guard.send("hit", {{"damage", 30.0}});
    CHECK(*guard.get("hp") == Value(55.0));
}

TEST_CASE("a function asks the host once each time that it is evaluated") {
    Host host(R"x({Var "awake" false} {Function "can_see" false} {Function "name" "nobody"}
        {State "a" {On "look" {If "awake and can_see()"} {Do "seen" {Value "name()"}}} {On "look" {Do "nothing"}}
            {On "twice" {Do "same" {Value "name() == name()"}}} {On "error" {Do "error"}}})x");
    CHECK(host.send("twice") == "same true");
    int questions = 0;
    std::optional<Value> sight;
    host.instance.on_function([&](const Question& question) {
        ++questions;
        return question.name == "name" ? Value("guest " + std::to_string(questions)) : sight;
    });
    CHECK(host.send("look") == "nothing");
    CHECK(questions == 0);
    host.instance.set("awake", true);
    CHECK(host.send("look") == "nothing");
    CHECK(questions == 1);
    sight = true;
    CHECK(host.send("look") == R"(seen "guest 3")");
    CHECK(host.send("twice") == "same false");
    sight = 1.0;
    CHECK(host.send("look") == "nothing; error");
}

TEST_CASE("an Always that asks the host is tried after every input") {
    Host host(R"x({Function "can_see" false} {State "idle" {Always {If "can_see()"} {To "chase"}} {Update {Do "idle"}}}
        {State "chase" {Always {If "not can_see()"} {To "idle"}} {Update {Do "chase"}}})x");
    bool visible = true;
    host.instance.on_function([&](const Question&) { return Value(visible); });
    CHECK(host.wait(0.1) == "chase");
    visible = false;
    host.send("anything");
    CHECK(host.instance.in("idle"));
    visible = true;
    CHECK(host.instance.set({}));
    CHECK(host.instance.in("chase"));
}

TEST_CASE("expressions have min, max, abs and a remainder") {
    CHECK(result_of("min(n, 9, 8) + max(-1, -n) * 10") == "is -3");
    CHECK(result_of("-ABS(2 - n)") == "is -5");
    CHECK(result_of("-max(-1, min(abs(-2), 3))") == "is -2");
    CHECK(result_of("1 + n % 4 * 2") == "is 7");
    CHECK(result_of("-n % 2.5") == "is -2");
    CHECK(result_of("n % 0") == "error");
    CHECK(result_of("min(1, 1 / 0)") == "error");
    CHECK(result_of("false and 1 / 0 > 1 or not (false or n < 1) and true") == "is true");
    CHECK(result_of("1 / 0 > 1 or true") == "error");
}

TEST_CASE("a variable keeps a name that expressions now know") {
    Host host(R"({Var "dt" 2} {Var "event.n" 3} {Var "min" 4} {Var "random" 5}
        {State "a" {Update {Do "is" {Value "dt + event.n + min + random"}}}})");
    CHECK(host.wait(0.5) == "is 14");
    CHECK(Host(R"({State "a" {Update {Do "is" {Value "dt"}}}})").wait(0.25) == "is 0.25");
}

TEST_CASE("random() follows its seed") {
    Host host(R"x({State "a" {On "roll" {Do "is" {Value "random()"}}}})x");
    // The first output of SplitMix64 from 0 is 0xE220A8397B1DCDAF.
    CHECK(host.send("roll") == "is 0.883311");
    const std::string second = host.send("roll");
    host.instance.seed(1);
    CHECK(host.send("roll") != "is 0.883311");
    host.instance.seed(0);
    host.send("roll");
    CHECK(host.send("roll") == second);
}

TEST_CASE("When chooses among actions, and a failure ends the whole block") {
    Host host(R"({Event "e" {Field "n" 0}} {State "a" {On "error" {Do "error"}} {On "e"
        {When "6 / event.n > 2" {When "event.n == 1" {Do "one"}} {Do "small"}
            {Else {When "event.n == 3" {Do "three"} {Else {Do "large"}}}}}
        {Do "after"}}})");
    CHECK(host.send("e", {{"n", 1.0}}) == "one; small; after");
    CHECK(host.send("e", {{"n", 2.0}}) == "small; after");
    CHECK(host.send("e", {{"n", 3.0}}) == "three; after");
    CHECK(host.send("e", {{"n", 4.0}}) == "large; after");
    CHECK(host.send("e") == "error");
}

TEST_CASE("a computed delay is fixed after the entry actions") {
    Host host(R"({Var "n" 1} {State "a" {Enter {Set "n" "n + 1"}} {On "again" {To "a"}} {On "error" {Do "error"}}
        {After {Value "6 / n"} {Do "due"}}})");
    host.instance.set("n", -1.0);
    CHECK(host.instance.next_timer() == from_seconds(3));
    CHECK(host.send("again") == "error");
    CHECK_FALSE(host.instance.next_timer());
    host.instance.set("n", -5.0);
    CHECK(host.send("again") == "due");
}

TEST_CASE("several variables are set as one input, or none is") {
    Host host(R"({Var "x" 0} {Var "y" 0} {State "a" {Always {If "x != y"} {To "torn"}} {Always {If "x > 1"} {To "b"}}}
        {State "torn"} {State "b"})");
    CHECK_FALSE(host.instance.set({{"x", 2.0}, {"y", true}}));
    CHECK_FALSE(host.instance.set({{"x", 2.0}, {"z", 2.0}}));
    CHECK(*host.instance.get("x") == Value(0.0));
    CHECK(host.instance.set({{"x", 2.0}, {"y", 2.0}}));
    CHECK(host.instance.in("b"));
}

TEST_CASE("a decision names each guard that refuses and the transition that is taken") {
    Host host(R"({Var "n" 0} {State "top" {On "go" {If "n < 1"} {To "b"}} {State "a" {On "go" {If "n > 1"} {Pop}}}}
        {State "b"})");
    std::vector<std::string> decisions;
    host.instance.on_decision([&](const Decision& decision) {
        const State& source = host.instance.chart().model().states[decision.source];
        decisions.push_back((decision.taken ? "+" : "-") + transition_in_words(source, *decision.transition));
    });
    host.send("go");
    CHECK(decisions == std::vector<std::string>{"-a: go [n > 1] -> pop", "+top: go [n < 1] -> b"});
}

TEST_CASE("a snapshot of version 2 holds fields, computed delays and the state of random()") {
    Host whole(bomb);
    whole.wait(1);
    std::ostringstream stored;
    stored << std::ifstream("tests/load/snapshot_v2.json").rdbuf();
    Host resumed(bomb);
    resumed.instance.seed(5);
    REQUIRE(resumed.restore(stored.str()).empty());
    CHECK(resumed.save() == whole.save());
    CHECK(resumed.wait(7) == "hiss 0.431528; bang 40");

    Snapshot snapshot;
    CHECK(from_json(edited(whole.save(), R"("random": ")", R"("random": "9)"), snapshot) ==
          "it is damaged: `random` must hold the digits of a number of 64 bits");
}

TEST_CASE("waiting fields and computed timers outlive an edit") {
    Host first(bomb);
    first.wait(1);
    first.send("pause");
    const std::string saved = first.save();
    const std::string kind = R"({Field "kind" "fire"})";
    CHECK(Host(edited(bomb, kind, R"({Field "size" 1})")).restore(saved) ==
          "the field `kind` of a waiting `blast` no longer exists.the field `size` of a waiting `blast` is new.");
    CHECK(Host(edited(bomb, kind, R"({Field "kind" 1})")).restore(saved) ==
          "the field `kind` of a waiting `blast` was a string and is now a number");

    Host longer(edited(bomb, "{After", R"({After {Value "fuse / 4"} {Do "new"}} {After)"));
    CHECK(longer.restore(saved) == "a new timer of `lit` starts now.");
    CHECK(longer.wait(2.5).empty());
    longer.send("resume");
    CHECK(longer.wait(2) == "new");
    CHECK(longer.wait(1) == "hiss 0.431528");
}

TEST_CASE("a snapshot of version 1 restores into a chart that has gained data") {
    Host before(R"({State "lit" {Enter {Send "blast" {Delay 8}}} {On "blast" {Do "bang"}}})");
    const std::string saved = before.save();
    REQUIRE(saved.find(R"("version": 1)") != std::string::npos);
    Host after(bomb);
    CHECK(
        after.restore(saved).starts_with("the variable `fuse` is new.the field `power` of a waiting `blast` is new."));
    CHECK(after.wait(8) == "hiss 0.431528; bang 1");
}

}  // namespace extkit::machine

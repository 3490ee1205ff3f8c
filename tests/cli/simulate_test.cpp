#include "cli/traces.hpp"

using extkit::test::run_extkit;
using extkit::test::traces::alone;
using extkit::test::traces::brisk;
using extkit::test::traces::simulate;
using extkit::test::traces::trace;
using nlohmann::json;

TEST_CASE("compatible interactions start at once and take turns") {
    CHECK(
        trace(alone("{Interaction a {Repeat 2 {Step a1 1}}} {Interaction b {Begin {Step b0 1}} {Repeat 2 {Step b1 1}}}",
                    "{Queue x a b}")) == "0 +a, 0 +b, 0 a1, 1 b0, 2 a1, 3 -a, 3 b1, 4 b1, 5 -b");
}

TEST_CASE("what is in the way decides whether a request waits or ends it") {
    const auto with = [](const std::string& first, const std::string& second) {
        return trace(alone(
            "{Interaction a {Gaze tv} {End {Step bye 1}} " + first + "} {Interaction b {Gaze book} " + second + "}",
            "{Queue x a} {At 1 {Queue x b}}"));
    };
    CHECK(with("", "") == "0 +a, 1 bye, 2 -a(gaze), 2 +b");
    CHECK(with("{Repeat 2 {Step go 2}}", "") == "0 +a, 0 go, 2 wait b(gaze), 2 go, 4 bye, 5 -a, 5 +b");
    CHECK(with("{Repeat 2 {Step go 2}}", "{Priority 1}") == "0 +a, 0 go, 2 bye, 3 -a(gaze), 3 +b");
    CHECK(with("{Begin {Step hi 2}} {Loop {Step go 2}}", "") ==
          "0 +a, 0 hi, 2 wait b(gaze), 2 go, 4 bye, 5 -a(gaze), 5 +b");
    CHECK(with("{Priority 9}", "") == "0 +a, 1 bye, 2 -a(gaze), 2 +b");
    CHECK(with("{MustRun}", "{Priority 9}") == "0 +a, 1 wait b(gaze)");
}

TEST_CASE("of two that could stay, the one that may not be ended does, then the higher priority, then the newer") {
    const auto with = [](const std::string& first) {
        return trace(
            alone("{Interaction a {Hold cup} " + first + "} {Interaction b {Hold pen}} {Interaction c {Hold map}}",
                  "{Queue x a b c}"));
    };
    CHECK(with("") == "0 +a, 0 +b, 0 -a(hands), 0 +c");
    CHECK(with("{Priority 1}") == "0 +a, 0 +b, 0 -b(hands), 0 +c");
    CHECK(with("{Priority -1} {MustRun}") == "0 +a, 0 +b, 0 -b(hands), 0 +c");
}

TEST_CASE("nothing is ended while a request waits, and the queue waits behind it") {
    CHECK(trace(alone("{Interaction a {Gaze tv}} {Interaction b {Hold cup} {Repeat 1 {Step go 3}}} {Interaction c "
                      "{Gaze book} {Free both}} {Interaction d}",
                      "{Queue x a b c d}")) == "0 +a, 0 +b, 0 wait c(hands), 0 go, 3 -b, 3 -a(gaze), 3 +c, 3 +d");
}

TEST_CASE("a request that could not start even alone fails, and the queue moves on") {
    const auto why = [](const std::string& parts, const std::string& scene = "") {
        const json events =
            simulate(alone("{Postures {Change stand sit 1}} {Interaction a " + parts + "} {Interaction b}",
                           "{Queue x a b}", scene))["events"];
        CHECK(events.at(0)["event"] == "fail");
        CHECK(events.at(1)["interaction"] == "b");
        return events[0]["because"][0]["message"];
    };
    CHECK(why("{Circle stove 1}") == "the scene has no `stove`");
    CHECK(why("{Circle x 2}") == "`x` is the actor itself, and an actor cannot be its own object");
    CHECK(why("{Requires x mood good}") == "`x` is the actor itself, and an actor cannot be its own object");
    CHECK(why("{Hold box both} {Free left}") == "nothing in the scene satisfies its parts for hands");
    CHECK(why("{Posture lie}") == "no chain of changes leads from `stand` to a posture that it allows");
    CHECK(why("{Circle 5 0 1}", "{Floor -1 -1 9 1} {Wall 2 -1 2 1}") ==
          "walls block every way to a place where it holds");
    CHECK(why("{Surface desk}", "{Object desk {Surface 1 {Taken 1}}}") == "the surface has no place that can be free");
    CHECK(why("{Requires tv power on}", "{Object tv {Property power off}}") ==
          "`power` of `tv` is `off`, not `on`, and no step still to come sets it");
    CHECK(why("{Slot bed} {Posture sit}", "{Object cot {Slot bed 0 0} {Imposes {Posture lie}}}") ==
          "it clashes over posture with what `cot` imposes");
}

TEST_CASE("a requirement is waited for while a step still to come sets it") {
    const std::string tv =
        "{Interaction on {Begin {Step find 1}} {Repeat 1 {Step press 1 {Set tv power on}}}} {Interaction watch "
        "{Requires tv power on}}";
    CHECK(trace(alone(tv, "{Queue x on watch}", "{Object tv}")) ==
          "0 +on, 0 wait watch(requirement), 0 find, 1 press, 2 -on, 2 +watch");
    CHECK(trace(alone(tv, "{Queue y watch} {Queue x on}", "{Object tv} {Actor y}")) ==
          "0 +on, 0 find, 0 y:wait watch(requirement), 1 press, 2 -on, 2 y:+watch");
    CHECK(trace(alone(tv, "{Queue x on} {Queue y watch} {At 0.5 {Cancel x on}}", "{Object tv} {Actor y}")) ==
          "0 +on, 0 find, 0 y:wait watch(requirement), 1 -on(cancelled), 1 y:fail watch(requirement)");
}

TEST_CASE("of several objects, the one that meets the requirement is chosen") {
    const json result = simulate(
        alone("{Interaction watch {Circle tv 1} {Requires tv power on}}", "{Queue x watch}",
              "{Object near {Tag tv} {Position 2 0}} {Object far {Tag tv} {Position -9 0} {Property power on}}"));
    CHECK(result["actors"]["x"]["position"][0].get<double>() == Approx(-8));
}

TEST_CASE("cancelling runs the end steps, and drops what is queued") {
    CHECK(trace(alone(
              "{Interaction a {MustRun} {Gaze tv} {Loop {Step go 2}} {End {Step bye 1}}} {Interaction b {Gaze book}}",
              "{Queue x a b} {At 1 {Cancel x b}} {At 4 {Cancel x a}}")) ==
          "0 +a, 0 wait b(gaze), 0 go, 1 fail b(cancelled), 2 go, 4 bye, 5 -a(cancelled)");
}

TEST_CASE("an actor stands up, walks round a wall, and takes the cheapest chain of postures") {
    const std::string postures =
        "{Postures {Change stand sit 1} {Change sit stand 1} {Change sit lie 1} {Change stand lie 5}}";
    CHECK(trace(alone(postures + "{Interaction a {Posture sit}} {Interaction b {Posture lie} {Circle 8 0 1}}",
                      "{Queue x a b}", "{Wall 4 -9 4 3}")) ==
          "0 sit, 1 +a, 1 -a(posture), 1 stand, 2 walk, 11 sit, 12 lie, 13 +b");
}

TEST_CASE("later requests help to choose where to go, but do not make an actor go") {
    const std::string room =
        "{Object stool {Position 1 0} {Slot seat 0 0}} {Object couch {Position 6 0} {Slot seat 0 0}}";
    const std::string both =
        "{Interaction sit {Slot seat}} {Interaction warm {Circle 6 0 2}} {Interaction hum} {Interaction far {Circle 20 "
        "0 1}}";
    CHECK(trace(alone(both, "{Queue x sit}", room)) == "0 walk, 1 +sit");
    CHECK(trace(alone(both, "{Queue x sit warm}", room)) == "0 walk, 6 +sit, 6 +warm");
    CHECK(trace(alone(both, "{Queue x hum warm}", room)) == "0 +hum, 0 walk, 4 +warm");
    CHECK(trace(alone(both, "{Queue x sit far}", room)) == "0 walk, 1 +sit, 1 -sit(place), 1 walk, 19 +far");
}

TEST_CASE("what an actor or its slot imposes holds") {
    CHECK(trace(alone("{Interaction nap {Slot bed}}", "{Queue x nap}",
                      "{Object cot {Slot bed 0 0} {Imposes {Posture lie}}}")) == "0 lie, 0 +nap");
    CHECK(trace(alone("{Interaction a {Hold cup}} {Interaction b {Hold pen}} {Interaction c {Hold box both}}",
                      "{Queue y a b c}", "{Actor y {Imposes {Free left}}}")) ==
          "0 y:+a, 0 y:-a(hands), 0 y:+b, 0 y:fail c(impossible)");
}

TEST_CASE("actors wait for a seat in the order in which they asked") {
    CHECK(trace(alone("{Interaction a {Slot seat} {Repeat 1 {Step go 2}}}",
                      "{Queue x a} {At 1 {Queue y a}} {At 0.5 {Queue z a}}",
                      "{Object o {Slot seat 0 0}} {Actor y} {Actor z}")) ==
          "0 +a, 0 go, 0.5 z:wait a(occupied), 1 y:wait a(occupied), 2 -a, 2 walk, 2 z:+a, 2 z:go, 4 z:-a, "
          "4 y:wait a(occupied), 4 z:walk, 4 y:+a, 4 y:go, 6 y:-a");
}

TEST_CASE("two who want to talk meet, and neither begins before the other is there") {
    CHECK(trace(alone("{Interaction chat {Circle person 1} {Facing person 10} {Repeat 1 {Step say 1}}}",
                      "{Queue y chat} {Queue z chat}",
                      "{Actor y {Tag person} " + brisk + "} {Actor z {Tag person} {Position 5 0}}")) ==
          "0 y:walk, 4 y:+chat, 4 y:say, 4 z:+chat, 4 z:say, 5 y:-chat, 5 z:-chat");
}

TEST_CASE("actors who block each other for ever are reported") {
    const auto stalls = [](const std::string& resting) {
        return simulate(alone("{Interaction sit {Slot seat}} {Interaction lie {Slot bed} " + resting + "}",
                              "{Queue x sit} {Queue y lie} {At 1 {Queue x lie} {Queue y sit}}",
                              "{Object o {Slot seat 0 0} {Slot bed 1 0}} {Actor y}"))["stalls"];
    };
    CHECK(stalls("").at(0)["message"] ==
          "deadlock: these actors block each other for ever: `x` cannot start `lie` because of `y`; `y` cannot start "
          "`sit` because of `x`");
    CHECK(stalls("{Repeat 100 {Step doze 1}}").empty());
}

TEST_CASE("steps of no length cannot hang the scheduler") {
    CHECK(trace(alone("{Interaction a {Loop {Step blink 0}}}", "{Queue x a}")) == "0 +a, 0 blink");
    CHECK(trace(alone("{Interaction a {Loop {Step blink 0 {Cooldown 20}}}}", "{Queue x a}")) ==
          "0 +a, 0 blink, 20 blink");
    const auto outcome =
        run_extkit({"simulate", "-"}, alone("{Interaction a {Repeat 1000000000 {Step blink 0}}}", "{Queue x a}"));
    CHECK(outcome.status == 1);
    CHECK(outcome.out.ends_with("`x` was stopped after doing 10,000 things that take no time\n"));
}

TEST_CASE("a loop draws by weight and by seed") {
    const std::string text =
        alone("{Interaction a {Loop {Step often 0.03 {Weight 3}} {Step seldom 0.03} {Step never 1 {Weight 0}}}}",
              "{Queue x a}");
    const json result = simulate(text, "1");
    std::map<std::string, int> counts;
    for (const json& event : result["events"]) ++counts[event.value("step", "")];
    CHECK(counts["often"] == Approx(750).margin(50));
    CHECK(counts["never"] == 0);
    CHECK(result == simulate(text, "1"));
    CHECK(result != simulate(text, "2"));
}

TEST_CASE("a brain drives its actor and receives the outcome") {
    const std::string text = R"(
        {Interaction a {Circle 3 0 1} {Loop {Step go 2}}} {Interaction b {Circle nothing 1}}
        {Machine m
            {State one {Enter {Do queue a}} {On "started.a" {To two}}}
            {State two {After 3 {Do cancel a}} {On "ended.a" {Do queue b}} {On "failed.b" {Do sigh} {To three}}}
            {State three}}
        {Scene s {Actor x {Brain m} )" +
                             brisk + "}}";
    CHECK(trace(text) == "0 walk, 2 +a, 2 go, 4 go, 6 -a(cancelled), 6 fail b(impossible), 6 sigh");
    CHECK(simulate(text)["actors"]["x"]["brain"] == json{"three"});
}

TEST_CASE("a brain that asks again and again for what fails is stopped") {
    const json result = simulate(
        R"({Interaction a {Slot none}} {Machine m {State s {Enter {Do queue a}} {On failed {To s}}}} {Scene s {Actor x {Brain m}}})");
    CHECK(result["stalls"].at(0)["kind"] == "runaway");
}

TEST_CASE("the samples do what they say") {
    const auto sample = [](const std::string& name) {
        const auto outcome = run_extkit({"simulate", "samples/interactions/" + name + ".ext", "--format", "json"});
        CHECK(outcome.status == 0);
        return json::parse(outcome.out)["actors"];
    };
    const json mira = sample("evening")["mira"];
    CHECK(mira["active"] == json{"sit", "read"});
    CHECK(mira["slot"]["object"] == "couch");
    CHECK(sample("dinner")["cy"]["queue"].empty());
    CHECK(sample("soldier")["private"]["active"] == json{"aim_rifle"});
    CHECK(sample("night_watch")["sentry"]["brain"] == json{"to_gate"});
}

TEST_CASE("the timeline keeps names as text") {
    const std::string svg = run_extkit({"simulate", "-", "--format", "svg"},
                                       alone(R"({Interaction "<b>" {Repeat 1 {Step "&" 9}}})", R"({Queue x "<b>"})"))
                                .out;
    CHECK(svg.find(">&lt;b&gt;</text>") != std::string::npos);
    CHECK(svg.find(">&amp;</text>") != std::string::npos);
}

TEST_CASE("a run that reaches a limit names it and fails") {
    const auto limits = [](const std::string& option, const std::string& value) {
        const auto outcome =
            run_extkit({"simulate", "samples/interactions/evening.ext", "--format", "json", option, value});
        const json reached = json::parse(outcome.out)["limits"];
        CHECK(outcome.status == (reached.empty() ? 0 : 1));
        CHECK((outcome.err.find(option) == std::string::npos) == reached.empty());
        return reached.dump();
    };
    CHECK(limits("--search-limit", "10000000") == "[]");
    CHECK(limits("--search-limit", "2") == R"(["search"])");
    CHECK(limits("--event-limit", "2") == R"(["events"])");

    std::string interactions;
    std::string orders;
    for (int i = 0; i < 129; ++i) {
        interactions += "{Interaction a" + std::to_string(i) + "}";
        orders += "{Queue x a" + std::to_string(i) + "}";
    }
    CHECK(simulate(alone(interactions, orders))["limits"] == json::array({"active"}));
}

TEST_CASE("a brain computes its orders and calls, and draws numbers of its own") {
    const json run = simulate(R"x({Interaction a {Repeat 1 {Step a1 1}}}
        {Machine "m" {Var "plan" "a"} {State "s" {Enter {Do "queue" {Value "plan"}} {Do "roll" {Value "random()"}}}}}
        {Scene "s" {Actor x {Brain "m"}} {Actor y {Brain "m"} {Position 5 0}}} {Scenario "go" {Duration 5}})x");
    std::vector<json> rolls;
    int starts = 0;
    for (const json& event : run["events"]) {
        if (event["event"] == "call") rolls.push_back(event["arguments"][0]);
        if (event["event"] == "start") ++starts;
    }
    CHECK(starts == 2);
    REQUIRE(rolls.size() == 2);
    CHECK(rolls[0] != rolls[1]);
}

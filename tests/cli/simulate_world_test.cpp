// Seats, urgent orders, things that are carried and put down, targets, and snapshots, through `extkit simulate`.

#include "cli/traces.hpp"
#include "support/temp_folder.hpp"

namespace extkit::test::traces {

TEST_CASE("an idle actor keeps its slot, and stands up and steps aside when another waits for it") {
    const std::string eat =
        "{Postures {Change stand sit 1} {Change sit stand 1}} {Interaction a {Slot seat} {Posture sit} {Repeat 1 {Step "
        "go 2}}}";
    const std::string room = "{Object o {Slot seat 0 0}} {Actor y {Position -2 0} " + brisk + "}";
    CHECK(simulate(alone(eat, "{Queue x a}", room))["actors"]["x"]["slot"]["object"] == "o");
    const std::string both = alone(eat, "{Queue x a} {At 10 {Queue y a}}", room);
    CHECK(trace(both) ==
          "0 sit, 1 +a, 1 go, 3 -a, 10 y:wait a(occupied), 10 stand, 11 walk, 11 y:walk, 13 y:sit, 14 y:+a, 14 y:go, "
          "16 y:-a");
    CHECK(simulate(both)["actors"]["x"]["position"][0].get<double>() == Approx(0.6));
}

TEST_CASE("of two idle actors, one who cannot get up keeps the slot and the other gives way") {
    const nlohmann::json actors = simulate(
        alone("{Interaction a {Slot seat} {Repeat 1 {Step go 1}}}", "{Queue y a} {Queue z a} {At 5 {Queue x a}}",
              "{Object near {Position 1 0} {Slot seat 0 0}} {Object far {Position 4 0} {Slot seat 0 0}} "
              "{Actor y {Position 1 0} {Posture sit} {Imposes {Posture sit}}} {Actor z {Position 4 0}}"))["actors"];
    CHECK(actors["y"]["slot"]["object"] == "near");
    CHECK(actors["x"]["slot"]["object"] == "far");
    CHECK_FALSE(actors["z"].contains("slot"));
}

TEST_CASE("a cancelled or overtaken request stops its walk where the actor is") {
    const std::string both =
        "{Interaction far {Circle 11 0 1} {Repeat 1 {Step go 1}}} {Interaction flee {Urgent} {Circle -1 0 1} {Repeat 1 "
        "{Step cry 1}}}";
    const std::string cancelled = alone(both, "{Queue x far} {At 2 {Cancel x far}}");
    CHECK(trace(cancelled) == "0 walk, 2 stop, 2 fail far(cancelled)");
    CHECK(simulate(cancelled)["actors"]["x"]["position"][0].get<double>() == Approx(2));
    CHECK(trace(alone(both, "{Queue x far} {At 2 {Queue x flee}}")) ==
          "0 walk, 2 stop, 2 walk, 4 +flee, 4 wait far(place), 4 cry, 5 -flee, 5 walk, 15 +far, 15 go, 16 -far");
}

TEST_CASE("a place stays taken after a Put, and a request waits only for a Take that is to come") {
    const auto with = [](const std::string& orders) {
        return trace(alone(
            "{Interaction lay {Repeat 1 {Step put 1 {Put t}}}} {Interaction clear {Repeat 1 {Step take 3 {Take t}}}}"
            "{Interaction pile {Repeat 2 {Step put 1 {Put t}}}}"
            "{Interaction use {Surface t} {Begin {Step put 1 {Put t}}} {Repeat 1 {Step go 1}} {End {Step take 1 {Take "
            "t}}}}",
            orders, "{Object t {Surface 2 {Taken 1}}} {Actor y}"));
    };
    CHECK(with("{Queue x lay} {Queue y lay}") ==
          "0 +lay, 0 put, 0 y:wait lay(occupied), 1 -lay, 1 y:fail lay(impossible)");
    CHECK(with("{Queue x lay} {At 2 {Queue y lay} {Queue x clear}}") ==
          "0 +lay, 0 put, 1 -lay, 2 +clear, 2 take, 2 y:wait lay(occupied), 5 -clear, 5 y:+lay, 5 y:put, 6 y:-lay");
    CHECK(with("{Queue x pile}") == "0 +pile, 0 put, 1 -pile(occupied)");
    CHECK(with("{Queue x use} {Queue y lay}") ==
          "0 +use, 0 put, 0 y:wait lay(occupied), 1 go, 2 take, 3 -use, 3 y:+lay, 3 y:put, 4 y:-lay");
}

TEST_CASE("a portable thing is fetched, carried, waited for and put down") {
    const std::string text = alone(
        "{Interaction read {Hold book left} {Facing book 5} {Circle 10.5 0 1} {Repeat 1 {Step page 2}}}"
        "{Interaction file {Hold book} {Repeat 1 {Step slip 1 {Put shelf}}} {End {Step sigh 1}}}",
        "{Queue x read} {Queue y file}",
        "{Object atlas {Tag book} {Portable} {Position 3.5 0}} {Object shelf {Position 7 7} {Surface 1}} {Actor y "
        "{Position 12 0} " +
            brisk + "}");
    CHECK(trace(text) ==
          "0 walk, 0 y:wait file(occupied), 3 walk, 9.5 +read, 9.5 page, 11.5 -read, 11.5 y:walk, 13.5 y:+file, 13.5 "
          "y:slip, 14.5 y:sigh, 15.5 y:-file");
    const nlohmann::json result = simulate(text);
    CHECK(result["events"][4]["hands"].dump() == R"({"left":"atlas","right":null})");
    CHECK(result["events"][4]["targets"].dump() == R"({"book":"atlas"})");
    CHECK(result["events"][9]["hands"].dump() == R"({"left":null,"right":null})");
    CHECK(result["objects"]["atlas"].dump() == R"({"carrier":null,"position":[7,7],"taken":0})");
    CHECK(result["objects"]["shelf"]["taken"] == 1);
}

TEST_CASE("a target belongs to the interaction before it, and can name whose slot it is") {
    const nlohmann::json result =
        simulate(alone("{Interaction open {Circle fridge 1} {Repeat 1 {Step go 1}}} {Interaction sit {Slot seat}}",
                       "{Queue x open {Target fridge b} open sit {Target seat a}}",
                       "{Object a {Tag fridge} {Position 2 0} {Slot seat 0 0}} {Object b {Tag fridge} {Position -5 0} "
                       "{Slot seat 0 0}}"));
    std::string targets;
    for (const auto& event : result["events"]) targets += event["event"] == "start" ? event["targets"].dump() : "";
    CHECK(targets == R"({"fridge":"b"}{"fridge":"b"}{"seat":"a"})");
}

TEST_CASE("self is the actor, unless the scene has something of that name") {
    const std::string both =
        "{Interaction eat {Repeat 1 {Step go 1 {Set self fed yes}}}} {Interaction nap {Requires self fed yes}}";
    const std::string orders = "{Queue x eat nap} {At 5 {Queue y nap}}";
    const std::string start = "0 +eat, 0 wait nap(requirement), 0 go, 1 -eat, 1 +nap, ";
    CHECK(trace(alone(both, orders, "{Actor y}")) == start + "5 y:fail nap(requirement)");
    CHECK(trace(alone(both, orders, "{Actor y} {Object self}")) == start + "5 y:+nap");
}

TEST_CASE("a saved and a resumed run together equal the unbroken one") {
    const std::string file = std::string("samples/interactions/") +
                             GENERATE("evening.ext", "dinner.ext", "night_watch.ext", "fire_drill.ext");
    const auto run = [&](std::vector<std::string> options) {
        options.insert(options.begin(), {"simulate", file, "--format", "json"});
        const Outcome outcome = run_extkit(options);
        INFO(outcome.err);
        REQUIRE(outcome.err.empty());
        return nlohmann::json::parse(outcome.out);
    };
    const TempFolder folder;
    const std::string save = folder.path("save.json");
    nlohmann::json events = run({"--seed", "5", "--duration", "0", "--save", save})["events"];
    for (const char* moment : {"2.7", "13", "21.35"}) {
        const nlohmann::json part = run({"--resume", save, "--duration", moment, "--save", save});
        for (const auto& event : part["events"]) events.push_back(event);
    }
    nlohmann::json last = run({"--resume", save});
    for (const auto& event : last["events"]) events.push_back(event);
    last["events"] = events;
    CHECK(last.dump() == run({"--seed", "5"}).dump());
}

TEST_CASE("a snapshot survives an edit and says what changed, or is refused with the reason") {
    const std::string text =
        "{Interaction a {Circle tv 1} {Repeat 2 {Step go 4}}} {Interaction b} {Machine m {State calm}}"
        "{Scene s {Object tv} {Actor x {Brain m}}} {Scenario t {Queue x a b}}";
    const TempFolder folder{{"a.ext", text}, {"notes.txt", "mine"}};
    REQUIRE(run_extkit({"simulate", folder.path("a.ext"), "--duration", "1", "--save", folder.path("s.json")}).status ==
            0);
    const std::string saved = folder.read("s.json");
    const auto resume = [&](const char* name, std::string content, const std::string& from, const std::string& to) {
        folder.write("a.ext", text);
        folder.write("s.json", saved);
        folder.write(name, content.replace(content.find(from), from.size(), to));
        return run_extkit({"simulate", folder.path("a.ext"), "--resume", folder.path("s.json")});
    };
    const Outcome longer = resume("a.ext", text, "{Step go 4}", "{Step hum 1} {Step go 5}");
    CHECK(longer.err == "note: since the snapshot, the interaction `a` has changed\n");
    CHECK(says(longer.out, "10.00  x      end"));
    CHECK(says(resume("a.ext", text, "{Object tv}", "").out, "after the world has changed, the scene has no `tv`"));
    CHECK(says(resume("a.ext", text, "{Object tv}", "{Object tv {Position 9 0}}").out, "8 m to 8, 0"));

    const auto refusal = [](const Outcome& outcome) {
        CHECK(outcome.status == 1);
        return outcome.err;
    };
    CHECK(says(refusal(resume("a.ext", text, "calm", "cool")),
               "the brain of `x` cannot go on: it is in the state `calm`"));
    CHECK(says(refusal(resume("a.ext", text, "Scene s", "Scene u")), "it is of the scene `s`, which the file lacks"));
    CHECK(says(refusal(resume("s.json", saved,
                              R"("version":1})"
                              "\n",
                              R"("version":9})")),
               "it has version 9"));
    CHECK(says(refusal(resume("s.json", saved, R"("turn":)", R"("trun":)")), "it is damaged: `turn` is missing"));
    CHECK(says(refusal(resume("s.json", saved, R"("value":"tv")", R"("value":"vt")")), "it is damaged: it names `vt`"));
    CHECK(says(refusal(resume("s.json", saved, "}\n", "")), "cut short"));

    CHECK(run_extkit({"simulate", folder.path("a.ext"), "--save", folder.path("notes.txt")}).status == 2);
    CHECK(folder.read("notes.txt") == "mine");
}

}  // namespace extkit::test::traces

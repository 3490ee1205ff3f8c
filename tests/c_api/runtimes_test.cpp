#include <array>
#include <stdexcept>

#include "c_api/handles.hpp"
#include "support/catch.hpp"

namespace extkit::test {
namespace {

Owned<extkit_locomotion> load_soldier() {
    return {extkit_locomotion_load(document_at("samples/human.ext"), nullptr, nullptr), extkit_locomotion_free};
}

constexpr std::string_view door = R"(
{Machine "door"
    {Var "locked" false}
    {Var "owner" "ada"}
    {State "shut" {On "push" {If "not locked"} {To "open"}}}
    {State "open" {Enter {Do "creak" "loud" 2 true}} {After 3 {To "shut"}}}
}
{Machine "spinner" {State "a" {Always {To "b"}}} {State "b" {Always {To "a"}}}})";

Owned<extkit_machine> create_machine(const char* name, extkit_call_function on_call = nullptr, void* user = nullptr) {
    const Owned chart(extkit_chart_load(document_of(door), name, nullptr), extkit_chart_free);
    return {extkit_machine_create(chart, on_call, user), extkit_machine_free};
}

Owned<extkit_playbook> load_kitchen() {
    const auto document = document_of(R"(
        {Interaction "read" {Hold "book" both} {Repeat 1 {Step "page" 5}}}
        {Interaction "hum" {Channel "mouth" "hum"}}
        {Interaction "stir" {Circle "stove" 1} {Hold "spoon" left} {Requires "stove" "lit" "yes"}
            {Repeat 1 {Step "stir" 2 {Set "stove" "soup" "hot"}}}}
        {Scene "kitchen"
            {Object "stove" {Position 5 0} {Property "lit" "no"} {Property "soup" "cold"}}
            {Actor "ada" {Position 0 0}}})");
    return {extkit_playbook_load(document, nullptr), extkit_playbook_free};
}

}  // namespace

TEST_CASE("C: a soldier has his speeds, tires and strafes") {
    const auto soldier = load_soldier();
    extkit_motion motion{.size = sizeof motion};
    REQUIRE(extkit_locomotion_motion(soldier, EXTKIT_GAIT_FAST, EXTKIT_METHOD_CRAWL, &motion));
    CHECK(motion.speed == 3.6);
    CHECK(motion.rate == Approx(1.2));
    CHECK(motion.turn == 140);

    extkit_vitals vitals{.size = sizeof vitals};
    REQUIRE(extkit_locomotion_start(soldier, &vitals));
    const extkit_situation sprint{.size = sizeof sprint, .gait = EXTKIT_GAIT_FAST};
    extkit_strafe strafe{.size = sizeof strafe};
    REQUIRE(extkit_locomotion_strafe(soldier, &vitals, &sprint, EXTKIT_STRAFE_LEFT, 2, 0, &strafe) == 1);
    CHECK(strafe.lower == std::string("aim_left_down"));
    CHECK(extkit_locomotion_strafe(soldier, &vitals, &sprint, EXTKIT_STRAFE_LEFT, 20, 0, &strafe) == 0);

    REQUIRE(extkit_locomotion_advance(soldier, &vitals, &sprint, 3.1, &motion));
    CHECK(vitals.stamina == Approx(91));
    CHECK(motion.speed == 17.1);
    REQUIRE(extkit_locomotion_advance(soldier, &vitals, &sprint, 30, &motion));
    CHECK(motion.gait == EXTKIT_GAIT_NORMAL);
    CHECK(motion.cause == EXTKIT_GAIT_CAUSE_STAMINA);

    CHECK_FALSE(extkit_locomotion_motion(soldier, 8, EXTKIT_METHOD_RUN, &motion));
    CHECK(last_error() == "there is no gait with the number 8");
    CHECK_FALSE(extkit_locomotion_advance(soldier, &vitals, nullptr, 1, &motion));
    CHECK(last_error() == "`situation` is null");
}

TEST_CASE("C: a struct from a later release keeps the fields that this one lacks") {
    struct {
        extkit_motion motion;
        double later;
    } grown{{.size = sizeof grown}, 7};
    REQUIRE(extkit_locomotion_motion(load_soldier(), EXTKIT_GAIT_WALK, EXTKIT_METHOD_RUN, &grown.motion));
    CHECK(grown.motion.speed == 4.8);
    CHECK(grown.motion.size == sizeof grown);
    CHECK(grown.later == 7);
}

TEST_CASE("C: a load that fails gives its findings") {
    extkit_findings* list = nullptr;
    CHECK(extkit_locomotion_load(document_of("{Chassis \"foot\" {Run {Walk far 1 1}}}"), nullptr, &list) == nullptr);
    const Owned findings(list, extkit_findings_free);
    REQUIRE(extkit_findings_count(findings) == 1);
    CHECK(extkit_findings_at(findings, 0)->column == 28);
    CHECK(last_error().starts_with("<text>:1:28: error: expected a number"));
}

TEST_CASE("C: a machine takes events, calls the host, and is saved") {
    Texts calls;
    const auto on_call = [](void* user, const char* name, const extkit_value* arguments, uint32_t count) {
        if (count != 3 || arguments[1].number != 2 || arguments[2].boolean != 1) return;
        *static_cast<Texts*>(user) = {name, arguments[0].string};
    };
    const auto machine = create_machine("door", on_call, &calls);
    REQUIRE(extkit_machine_start(machine));
    CHECK(extkit_machine_send(machine, "push") == 1);
    CHECK(calls == Texts{"creak", "loud"});
    extkit_machine_advance(machine, 2);

    const auto copy = create_machine("door");
    CHECK_FALSE(extkit_machine_restore(copy, "{"));
    REQUIRE(extkit_machine_restore(copy, text_from(extkit_machine_save, machine).c_str()));
    CHECK(extkit_machine_in(copy, "open"));
    extkit_machine_advance(copy, 1);
    const char* leaf = nullptr;
    REQUIRE(extkit_machine_active(copy, &leaf, 1) == 1);
    CHECK(leaf == std::string("shut"));

    extkit_value value{.type = EXTKIT_TYPE_BOOLEAN, .boolean = 1};
    CHECK(extkit_machine_set(copy, "locked", &value));
    CHECK(extkit_machine_send(copy, "push") == 0);
    CHECK_FALSE(extkit_machine_set(copy, "owner", &value));
    CHECK(last_error() == "`owner` takes a string");
    REQUIRE(extkit_machine_get(copy, "owner", &value));
    CHECK(value.string == std::string("ada"));
}

TEST_CASE("C: a machine that cannot be loaded or run says why") {
    CHECK(create_machine(nullptr).is_null());
    CHECK(last_error() == "the document has several machines; name one");
    CHECK(create_machine("gate").is_null());
    CHECK(last_error() == "there is no machine `gate`");
    const auto spinner = create_machine("spinner");
    CHECK_FALSE(extkit_machine_start(spinner));
    CHECK(extkit_machine_status(spinner) == EXTKIT_STATUS_FAILED);
}

#ifndef _WIN32  // On Windows the DLL has its own C++ runtime, which cannot catch our exceptions.
TEST_CASE("C: an exception does not cross the border") {
    const auto machine = create_machine(
        "door", [](void*, const char*, const extkit_value*, uint32_t) { throw std::runtime_error("jammed"); });
    extkit_machine_start(machine);
    CHECK(extkit_machine_send(machine, "push") == -1);
    CHECK(last_error() == "jammed");
}
#endif

TEST_CASE("C: the solver proves its verdicts") {
    std::array<const char*, 3> names{};
    const auto playbook = load_kitchen();
    REQUIRE(extkit_playbook_interactions(playbook, names.data(), 3) == 3);
    const Owned solver(extkit_solver_create(playbook, nullptr, nullptr), extkit_solver_free);
    CHECK(extkit_solver_fits(solver, names.data(), 2) == EXTKIT_VERDICT_COMPATIBLE);

    const extkit_answer* answer = extkit_solver_explain(solver, &names[1], 2);
    REQUIRE(answer->witness != nullptr);
    CHECK(answer->witness->left == std::string("spoon"));
    CHECK(answer->witness->x == Approx(5).margin(1));
    CHECK(texts_at(answer->witness->channel_values, answer->witness->channel_count) == Texts{"hum"});

    answer = extkit_solver_explain(solver, names.data(), 3);
    CHECK(answer->verdict == EXTKIT_VERDICT_INCOMPATIBLE);
    REQUIRE(answer->conflict_count == 1);
    const extkit_conflict& conflict = *answer->conflicts[0];
    CHECK(texts_at(conflict.interactions, conflict.interaction_count) == Texts{"read", "stir"});
    CHECK(texts_at(conflict.parts, conflict.part_count) == Texts{"hands"});

    names[0] = "fly";
    CHECK(extkit_solver_fits(solver, names.data(), 1) == EXTKIT_VERDICT_UNDECIDED);
    CHECK(last_error() == "there is no interaction `fly`");
}

TEST_CASE("C: the scheduler refuses, walks and steps") {
    const Owned scheduler(extkit_scheduler_create(load_kitchen(), nullptr, nullptr, 1), extkit_scheduler_free);
    CHECK_FALSE(extkit_scheduler_queue(scheduler, "bo", "stir"));
    CHECK(last_error() == "there is no actor `bo`");
    CHECK_FALSE(extkit_scheduler_send(scheduler, "ada", "wake"));
    CHECK(last_error() == "`ada` has no brain");

    REQUIRE(extkit_scheduler_queue(scheduler, "ada", "stir"));
    REQUIRE(extkit_scheduler_advance(scheduler, 1) == 1);
    CHECK(extkit_scheduler_event(scheduler, 0)->kind == EXTKIT_EVENT_FAIL);
    CHECK(std::string(extkit_scheduler_event(scheduler, 0)->because).find("lit") != std::string::npos);

    REQUIRE(extkit_scheduler_move(scheduler, "stove", 0, 8, 0));
    REQUIRE(extkit_scheduler_set_property(scheduler, "stove", "lit", "yes"));
    REQUIRE(extkit_scheduler_queue(scheduler, "ada", "stir"));
    REQUIRE(extkit_scheduler_advance(scheduler, 20) == 4);
    const extkit_event& walk = *extkit_scheduler_event(scheduler, 0);
    REQUIRE(walk.point_count == 2);
    CHECK(walk.path[3] == extkit_scheduler_actor(scheduler, "ada")->y);
    CHECK(walk.path[3] == Approx(8).margin(1));
    CHECK(extkit_scheduler_event(scheduler, 2)->step == std::string("stir"));
    CHECK(extkit_scheduler_event(scheduler, 4) == nullptr);
    CHECK(text_from(extkit_scheduler_property, scheduler, "stove", "soup") == "hot");
    CHECK(text_from(extkit_scheduler_stalls, scheduler).empty());
    CHECK(extkit_scheduler_time(scheduler) == 21);

    extkit_scheduler_queue(scheduler, "ada", "hum");
    extkit_scheduler_advance(scheduler, 1);
    const extkit_actor& ada = *extkit_scheduler_actor(scheduler, "ada");
    CHECK(texts_at(ada.active, ada.active_count) == Texts{"hum"});
    CHECK(extkit_scheduler_cancel(scheduler, "ada", "hum"));
    extkit_scheduler_advance(scheduler, 1);
    CHECK(extkit_scheduler_actor(scheduler, "ada")->active_count == 0);
}

}  // namespace extkit::test

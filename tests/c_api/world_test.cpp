#include <array>

#include "c_api/handles.hpp"
#include "support/catch.hpp"

namespace extkit::test {
namespace {

Owned<extkit_scheduler> open_parlour(const std::string& more = "") {
    const auto document = document_of(R"(
        {Interaction "read" {Hold "book" left} {Repeat 1 {Step "page" 5}}}
        {Machine "mind" {Var "mood" "calm"} {State "idle"}}
        {Scene "parlour" {Object "book" {Position 5 0} {Portable}} {Actor "ada" {Brain "mind"}}})" +
                                      more);
    const Owned playbook(extkit_playbook_load(document, nullptr), extkit_playbook_free);
    return {extkit_scheduler_create(playbook, nullptr, nullptr, 1), extkit_scheduler_free};
}

/// A zigzag with more corners than the first buffer holds.
int32_t zigzag(void* user, const char* /*actor*/, double /*from_x*/, double /*from_y*/, double /*to_x*/,
               double /*to_y*/, double* corners, uint32_t capacity) {
    ++*static_cast<int*>(user);
    for (std::size_t i = 0; i < capacity && i < 40; ++i) {
        corners[2 * i] = 0.1 * static_cast<double>(i + 1);
        corners[2 * i + 1] = i % 2 == 0 ? 0.1 : 0;
    }
    return 40;
}

}  // namespace

TEST_CASE("C: the host changes the world, chooses a target and walks the actor") {
    const auto scheduler = open_parlour();
    REQUIRE(extkit_scheduler_add(scheduler, "atlas", "book", 9, 0, 0));
    CHECK_FALSE(extkit_scheduler_add(scheduler, "atlas", "book", 9, 0, 0));
    CHECK(last_error() == "there is already something named `atlas`");
    REQUIRE(extkit_scheduler_add_wall(scheduler, 20, 0, 20, 1));
    CHECK(extkit_scheduler_has_wall(scheduler, 20, 1, 20, 0));
    CHECK(extkit_scheduler_remove_wall(scheduler, 20, 0, 20, 1));
    int asked = 0;
    REQUIRE(extkit_scheduler_on_route(scheduler, zigzag, &asked));
    REQUIRE(extkit_scheduler_let_host_finish(scheduler, 1, 0));
    REQUIRE(extkit_scheduler_limit_work(scheduler, 100'000));

    const char* name = "book";
    const char* target = "map";
    CHECK_FALSE(extkit_scheduler_queue_with(scheduler, "ada", "read", &name, &target, 1));
    CHECK(last_error() == "there is no object or actor `map`");
    target = "atlas";
    REQUIRE(extkit_scheduler_queue_with(scheduler, "ada", "read", &name, &target, 1));
    REQUIRE(extkit_scheduler_advance(scheduler, 60) == 1);
    CHECK(extkit_scheduler_event(scheduler, 0)->point_count == 42);
    CHECK(asked > 1);
    REQUIRE(extkit_scheduler_report_position(scheduler, "ada", 2, 0));
    REQUIRE(extkit_scheduler_finish(scheduler, "ada"));
    REQUIRE(extkit_scheduler_advance(scheduler, 1) == 2);
    const extkit_event& step = *extkit_scheduler_event(scheduler, 1);
    REQUIRE(step.target_count == 1);
    CHECK(step.targets[0] == std::string("atlas"));
    CHECK(step.left == std::string("atlas"));

    REQUIRE(extkit_scheduler_place(scheduler, "ada", 1, 7, 0));
    CHECK(extkit_scheduler_object(scheduler, "atlas")->y == 7);
    CHECK(extkit_scheduler_object(scheduler, "atlas")->carrier == std::string("ada"));
    REQUIRE(extkit_scheduler_remove(scheduler, "book"));
    std::array<const char*, 2> names{};
    REQUIRE(extkit_scheduler_objects(scheduler, names.data(), 2) == 1);
    CHECK(names[0] == std::string("atlas"));
    CHECK(extkit_scheduler_actors(scheduler, nullptr, 0) == 1);
}

TEST_CASE("C: a scheduler is saved, and restored into an edited playbook") {
    const auto scheduler = open_parlour();
    const extkit_value cross{.type = EXTKIT_TYPE_STRING, .string = "cross"};
    REQUIRE(extkit_scheduler_set_variable(scheduler, "ada", "mood", &cross));
    CHECK_FALSE(extkit_scheduler_set_variable(scheduler, "ada", "mode", &cross));
    CHECK(last_error() == "there is no variable `mode`");
    REQUIRE(extkit_scheduler_queue(scheduler, "ada", "read"));
    REQUIRE(extkit_scheduler_advance(scheduler, 1) == 1);
    const std::string saved = text_from(extkit_scheduler_save, scheduler);

    const auto edited = open_parlour(R"({Interaction "hum"})");
    CHECK_FALSE(extkit_scheduler_restore(edited, "{}"));
    CHECK(last_error() == "it is no snapshot of a scheduler");
    REQUIRE(extkit_scheduler_restore(edited, saved.c_str()));
    CHECK(text_from(extkit_scheduler_changes, edited) == "the interaction `hum` is new\n");
    CHECK(extkit_scheduler_variable(edited, "ada", "mood")->string == std::string("cross"));
    CHECK(extkit_scheduler_advance(edited, 20) == 3);
}

}  // namespace extkit::test

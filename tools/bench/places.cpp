// Compatibility of interactions, against a polygon library that intersects the same regions.

#include "bench/places.hpp"

#include <array>
#include <random>

#include <benchmark/benchmark.h>

#include "bench/harness/allocations.hpp"
#include "bench/harness/table.hpp"
#include "extkit/runtime/multitask_solver.hpp"

namespace extkit::bench {
namespace {

using namespace multitask;

constexpr InteractionId question_count = 256;

/// The interactions of one question follow each other in the playbook.
Verdict ask(Solver& solver, InteractionId question) {
    const std::array ids = {3 * question, 3 * question + 1, 3 * question + 2};
    return solver.fits(ids);
}

void add_interaction(Playbook& playbook, std::vector<Part> parts) {
    playbook.interactions.push_back({"task" + std::to_string(playbook.interactions.size()), std::move(parts)});
}

Definition define(const std::vector<PlaceQuestion>& questions) {
    Playbook playbook{.scenes = {{.name = "house"}}};
    for (const PlaceQuestion& question : questions) {
        playbook.scenes[0].objects.push_back({question.cone.object, question.screen, question.heading});
        add_interaction(playbook, {{question.cone}});
        add_interaction(playbook, {{question.circle}});
        add_interaction(playbook, {{question.room}});
    }
    return Definition(std::move(playbook));
}

/// All three regions lie in one room, so that few questions are settled by bounding boxes.
std::vector<PlaceQuestion> draw_questions() {
    std::mt19937 random(1);
    const auto draw = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    std::vector<PlaceQuestion> questions;
    for (InteractionId i = 0; i < question_count; ++i) {
        const Point notch{draw(3, 6), draw(3, 6)};
        questions.push_back({.screen = {draw(1, 7), draw(1, 7)},
                             .heading = draw(0, 360),
                             .cone = {"screen" + std::to_string(i), 1, draw(4, 6), draw(60, 120)},
                             .circle = {.centre = {draw(1, 7), draw(1, 7)}, .radius = draw(1.5, 3)},
                             .room = {{{0, 0}, {8, 0}, {8, notch.y}, notch, {notch.x, 8}, {0, 8}}}});
    }
    Solver solver(define(questions));
    for (InteractionId i = 0; i < question_count; ++i) questions[i].compatible = ask(solver, i) == Verdict::compatible;
    return questions;
}

Definition with_places() {
    return define(place_questions());
}

Definition with_channels_and_hands() {
    const std::array<std::string, 4> postures = {"stand", "sit", "kneel", "lie"};
    std::mt19937 random(1);
    Playbook playbook;
    for (InteractionId i = 0; i < 3 * question_count; ++i) {
        const std::size_t first = random() % 4;
        const Channel posture{"posture", {postures[first], postures[(first + 1) % 4]}};
        const Hold hold{random() % 2 == 0 ? "glass" : "book", static_cast<Hand>(random() % 3)};
        add_interaction(playbook, {{posture}, {hold}});
    }
    return Definition(std::move(playbook));
}

void ask_all(benchmark::State& state, Definition (*definition)()) {
    Solver solver(definition());
    std::size_t allocations = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const std::size_t before = allocations_so_far();
        for (InteractionId i = 0; i < question_count; ++i) {
            if (ask(solver, i) == Verdict::undecided) return state.SkipWithError("the solver gave no answer");
        }
        allocations += allocations_so_far() - before;
    }
    state.counters["allocations"] = static_cast<double>(allocations);
    state.counters["items"] = question_count;
}

BENCHMARK_CAPTURE(ask_all, places, with_places)->Name("places/extkit");
BENCHMARK_CAPTURE(ask_all, hands, with_channels_and_hands)->Name("places/none");

const Rows rows(
    {{"Compatibility with places", "places/extkit", "places/boost", "Boost.Geometry to 1 cm", Measure::rate, 100},
     {"Compatibility with places", "places/extkit", "places/boost_fine", "Boost.Geometry to 0.1 mm", Measure::rate},
     {.work = "Compatibility of channels and hands", .benchmark = "places/none", .measure = Measure::rate},
     {.work = "Compatibility of channels and hands, allocations",
      .benchmark = "places/none",
      .measure = Measure::allocations,
      .at_most = 0}});

}  // namespace

const std::vector<PlaceQuestion>& place_questions() {
    static const std::vector<PlaceQuestion> questions = draw_questions();
    return questions;
}

}  // namespace extkit::bench

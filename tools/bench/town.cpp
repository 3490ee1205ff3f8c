// The frames of a town of 1,000 actors, against those of a town a tenth the size.

#include "bench/harness/town.hpp"

#include <algorithm>
#include <ctime>
#include <limits>

#include <benchmark/benchmark.h>

#include "bench/harness/table.hpp"

namespace extkit::bench {
namespace {

double thread_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

/// Reports the time of one frame for each actor.
void mean_frame(benchmark::State& state, std::size_t houses) {
    const Town town(houses);
    const std::size_t people = houses * Town::people_per_house;
    for ([[maybe_unused]] const auto iteration : state) {
        multitask::Scheduler scheduler = town.start();
        std::size_t steps = 0;
        const double start = thread_seconds();
        for (std::size_t frame = 0; frame < Town::frames; ++frame) steps += town.play(scheduler, frame);
        state.SetIterationTime((thread_seconds() - start) / static_cast<double>(Town::frames * people));
        if (steps < 10 * people || scheduler.searches_cut_short() > 0)
            return state.SkipWithError("the town did not do its work");
    }
}

/// Every run does the same in each frame, so a frame's shortest time is its cost without the noise.
void worst_frame(benchmark::State& state, std::size_t houses) {
    constexpr int runs = 3;
    const Town town(houses);
    for ([[maybe_unused]] const auto iteration : state) {
        std::vector<double> times(Town::frames, std::numeric_limits<double>::infinity());
        for (int run = 0; run < runs; ++run) {
            multitask::Scheduler scheduler = town.start();
            for (std::size_t frame = 0; frame < Town::frames; ++frame) {
                const double start = thread_seconds();
                town.play(scheduler, frame);
                times[frame] = std::min(times[frame], thread_seconds() - start);
            }
        }
        state.SetIterationTime(std::ranges::max(times));
    }
}

BENCHMARK_CAPTURE(mean_frame, large, 250)->Name("town/mean/1000")->UseManualTime()->Iterations(1);
BENCHMARK_CAPTURE(mean_frame, small, 25)->Name("town/mean/100")->UseManualTime()->Iterations(1);
BENCHMARK_CAPTURE(worst_frame, large, 250)->Name("town/worst/1000")->UseManualTime()->Iterations(1);
BENCHMARK_CAPTURE(worst_frame, small, 25)->Name("town/worst/100")->UseManualTime()->Iterations(1);

const Rows rows(
    {{"Town of 1,000 actors, mean frame for each",
      "town/mean/1000",
      "town/mean/100",
      "100 actors",
      Measure::time,
      {},
      2},
     {"Town of 1,000 actors, worst frame", "town/worst/1000", "town/worst/100", "100 actors", Measure::time, {}, 10}});

}  // namespace
}  // namespace extkit::bench

// Runs the benchmarks, with progress on standard error, and prints the table of ratios.

#include <algorithm>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "bench/harness/input.hpp"
#include "bench/harness/table.hpp"

namespace extkit::bench {
namespace {

class Collector final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type == Run::RT_Iteration) add(run);
        }
    }

    /// Other processes only ever add time, so the shortest is the most accurate. For memory and allocations the worst
    /// is used.
    [[nodiscard]] Results results() {
        Results found;
        for (auto& [name, measures] : samples_) {
            for (auto& [measure, values] : measures) {
                const bool is_time = measure == Measure::time || measure == Measure::rate;
                found[name][measure] = is_time ? std::ranges::min(values) : std::ranges::max(values);
            }
        }
        return found;
    }

    [[nodiscard]] bool failed() const { return failed_; }

private:
    /// Google Benchmark 1.8 renamed the field.
    static std::string error_of(const auto& run) {
        if constexpr (requires { run.skip_message; }) {
            return run.skip_message;
        } else {
            return run.error_message;
        }
    }

    void add(const Run& run) {
        const std::string& name = run.run_name.function_name;
        if (error_of(run) == does_not_apply) return;
        if (const std::string error = error_of(run); !error.empty()) {
            fmt::print(stderr, "{}: {}\n", name, error);
            failed_ = true;
            return;
        }
        if (!samples_.contains(name)) fmt::print(stderr, "measured {}\n", name);
        auto& samples = samples_[name];
        // CPU time, which other processes disturb least, unless the benchmark asks for real or manual time.
        const double total = run.run_name.time_type.empty() ? run.cpu_accumulated_time : run.real_accumulated_time;
        const double seconds = total / static_cast<double>(run.iterations);
        samples[Measure::time].push_back(seconds);
        samples[Measure::rate].push_back(run.counters.contains("items") ? seconds / run.counters.at("items") : seconds);
        if (run.counters.contains("peak_bytes")) samples[Measure::memory].push_back(run.counters.at("peak_bytes"));
        if (run.counters.contains("allocations"))
            samples[Measure::allocations].push_back(run.counters.at("allocations"));
        if (run.counters.contains("instructions"))
            samples[Measure::instructions].push_back(run.counters.at("instructions"));
    }

    std::map<std::string, std::map<Measure, std::vector<double>>> samples_;
    bool failed_ = false;
};

/// False if the arguments are not `[FOLDER] [--base DIR]...`.
bool read_mod(const std::vector<std::string>& arguments) {
    Mod given;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const bool is_base = arguments[i] == "--base" && i + 1 < arguments.size();
        const std::string& path = is_base ? arguments[++i] : arguments[i];
        if (!std::filesystem::exists(path)) {
            fmt::print(stderr, "there is no folder `{}`\n", path);
            return false;
        }
        if (is_base) {
            given.bases.push_back(path);
        } else if (!std::exchange(given.folder, path).empty()) {
            return false;
        }
    }
    if (given.folder.empty()) return given.bases.empty();
    choose_mod(std::move(given));
    return true;
}

int run(std::vector<std::string> arguments) {
    // Short repetitions in a random order, so that a busy moment hits both sides of a ratio alike.
    arguments.insert(arguments.begin() + 1, {"--benchmark_repetitions=9", "--benchmark_min_time=0.1",
                                             "--benchmark_enable_random_interleaving=true"});
    std::vector<char*> words;
    words.reserve(arguments.size());
    for (std::string& argument : arguments) words.push_back(argument.data());
    int count = static_cast<int>(words.size());
    benchmark::Initialize(&count, words.data());
    if (!read_mod({words.begin() + 1, words.begin() + count})) {
        fmt::print(stderr, "usage: tools/bench/run [FOLDER] [--base DIR]... [--benchmark_filter=REGEX]\n");
        return 2;
    }
    Collector collector;
    benchmark::RunSpecifiedBenchmarks(&collector);
    fmt::print("{}", to_markdown(collector.results()));
    return collector.failed() ? 1 : 0;
}

}  // namespace
}  // namespace extkit::bench

int main(int count, char** arguments) {
    return extkit::bench::run({arguments, arguments + count});
}

// A whole mod, checked by the program, against other programs that read the same trees.

#include <filesystem>
#include <fstream>
#include <string>

#include <benchmark/benchmark.h>

#include "bench/harness/generate.hpp"
#include "bench/harness/input.hpp"
#include "bench/harness/process.hpp"
#include "bench/harness/table.hpp"

namespace extkit::bench {
namespace {

/// Of `check` on a generated mod, built with GCC 12 for x86-64. It is a twentieth above what that takes.
constexpr double instruction_budget = 205e6;

Command grep_command() {
    Command command = {"grep", "-rc", "{", mod().folder};
    command.insert(command.end(), mod().bases.begin(), mod().bases.end());
    return command;
}

/// Empty if the bases have no archive.
Command unzip_command() {
    Command command;
    for (const std::string& base : mod().bases) {
        std::error_code ignored;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(base, ignored)) {
            if (entry.path().extension() == ".pak") command.push_back(entry.path());
        }
    }
    if (!command.empty()) command.insert(command.begin(), {"sh", "-c", R"(for pak; do unzip -l "$pak"; done)", "sh"});
    return command;
}

Command check_over_archives(const Command& options) {
    return unzip_command().empty() ? Command() : check_command(mod(), options);
}

/// Unlike a time, this is the same on a busy machine.
void count_instructions(benchmark::State& state) {
    const std::string counts = scratch_path("instructions");
    Command command = check_command(generate_mod("counted", 500), {"--threads", "1"});
    command.insert(command.begin(),
                   {"valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=" + counts});
    for ([[maybe_unused]] const auto iteration : state) {
        if (!run_process(command)) return state.SkipWithError("valgrind failed");
    }
    std::ifstream file(counts);
    for (std::string word; file >> word;) {
        if (word == "summary:") file >> state.counters["instructions"].value;
    }
}

std::vector<Row> add_benchmarks() {
    add_process(
        "check/extkit", [] { return check_command(mod()); }, 1);
    add_process(
        "check/one_thread",
        [] {
            return check_command(mod(), {"--threads", "1"});
        },
        1);
    add_process("check/grep", grep_command);
    add_process(
        "game/cached", [] { return check_over_archives({}); }, 1);
    add_process(
        "game/uncached", [] { return check_over_archives({"--no-cache"}); }, 1);
    add_process("game/unzip", unzip_command);
    benchmark::RegisterBenchmark("instructions/check", count_instructions)->Iterations(1)->Repetitions(1);
    return {{.work = "`check` of the mod",
             .benchmark = "check/extkit",
             .baseline = "check/grep",
             .baseline_name = "`grep -rc '{'`",
             .at_most = 2.5},
            {.work = "`check` of the mod, memory",
             .benchmark = "check/extkit",
             .measure = Measure::memory,
             .at_most = 150e6},
            {.work = "`check` of the mod",
             .benchmark = "check/extkit",
             .baseline = "check/one_thread",
             .baseline_name = "one thread",
             .measure = Measure::rate,
             .at_least = 1.7},
            {.work = "`check` over archives, from the cache",
             .benchmark = "game/cached",
             .baseline = "game/unzip",
             .baseline_name = "`unzip -l`",
             .at_most = 2},
            {.work = "`check` over archives, without the cache",
             .benchmark = "game/uncached",
             .baseline = "game/unzip",
             .baseline_name = "`unzip -l`"},
            {.work = "`check` of a generated mod, instructions",
             .benchmark = "instructions/check",
             .measure = Measure::instructions,
             .at_most = instruction_budget}};
}

const Rows rows(add_benchmarks());

}  // namespace
}  // namespace extkit::bench

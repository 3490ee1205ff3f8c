#include "bench/harness/process.hpp"

#include <cstdio>
#include <fstream>
#include <optional>
#include <sstream>

#include <benchmark/benchmark.h>

#include "bench/harness/input.hpp"
#include "bench/harness/table.hpp"

namespace extkit::bench {
namespace {

struct Usage {
    int status = 0;
    double seconds = 0;
    double peak_bytes = 0;
};

std::string shell_word(const std::string& text) {
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + "'";
}

/// Nothing if the program is missing or is killed.
std::optional<Usage> launch(const Command& command, const std::string& output) {
    // grep is quickest in the C locale, and extkit leaves the user's own cache alone.
    std::string line = "LC_ALL=C XDG_CACHE_HOME=" + shell_word(scratch_path("cache")) + " " +
                       shell_word(EXTKIT_LAUNCHER) + " " + shell_word(output);
    for (const std::string& word : command) line += " " + shell_word(word);
    // NOLINTNEXTLINE(bugprone-command-processor): each word is quoted, and all come from the benchmark itself.
    std::FILE* pipe = popen(line.c_str(), "r");
    if (pipe == nullptr) return std::nullopt;
    std::string report(100, '\0');
    report.resize(std::fread(report.data(), 1, report.size(), pipe));
    pclose(pipe);
    Usage usage;
    if (std::istringstream(report) >> usage.status >> usage.seconds >> usage.peak_bytes) return usage;
    return std::nullopt;
}

void measure(benchmark::State& state, const Command& command, int worst_status) {
    const std::string output = scratch_path("output");
    for ([[maybe_unused]] const auto iteration : state) {
        const std::optional<Usage> usage = launch(command, output);
        if (!usage || usage->status > worst_status) {
            std::string first_line;
            std::getline(std::ifstream(output), first_line);
            return state.SkipWithError((command.front() + " failed: " + first_line).c_str());
        }
        state.SetIterationTime(usage->seconds);
        state.counters["peak_bytes"] = usage->peak_bytes;
    }
}

}  // namespace

Command extkit_command(Command arguments) {
    arguments.insert(arguments.begin(), EXTKIT_PROGRAM);
    return arguments;
}

Command check_command(const Mod& checked, const Command& options) {
    Command command = extkit_command({"check", checked.folder});
    for (const std::string& base : checked.bases) command.insert(command.end(), {"--base", base});
    command.insert(command.end(), options.begin(), options.end());
    return command;
}

bool run_process(const Command& command) {
    const std::optional<Usage> usage = launch(command, scratch_path("output"));
    return usage && usage->status == 0;
}

void add_process(const std::string& name, std::function<Command()> prepare, int worst_status) {
    auto run = [prepare = std::move(prepare), worst_status, command = Command()](benchmark::State& state) mutable {
        if (command.empty()) command = prepare();
        if (command.empty()) return state.SkipWithError(does_not_apply);
        measure(state, command, worst_status);
    };
    benchmark::RegisterBenchmark(name.c_str(), std::move(run))->UseManualTime();
}

}  // namespace extkit::bench

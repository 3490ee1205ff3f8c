#pragma once

// The table that a run prints. A file of benchmarks declares its rows beside them:
//
//     BENCHMARK(ours)->Name("syntax/extkit");
//     const Rows rows({{.work = "Text to syntax", .benchmark = "syntax/extkit", .baseline = "syntax/rapidjson",
//                       .baseline_name = "RapidJSON", .at_least = 1.5}});

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace extkit::bench {

/// What a row reads of its benchmarks.
enum class Measure {
    time,          ///< Of one iteration. The ratio is ours over the baseline's.
    rate,          ///< The same time, divided by any counter "items". The ratio is the baseline's over ours.
    memory,        ///< The counter "peak_bytes".
    allocations,   ///< The counter "allocations".
    instructions,  ///< The counter "instructions".
};

struct Row {
    std::string work;
    std::string benchmark;
    std::string baseline;  ///< Without one, the bounds hold for the value itself, in seconds, bytes or a count.
    std::string baseline_name;
    Measure measure = Measure::time;
    std::optional<double> at_least;
    std::optional<double> at_most;
};

/// What a benchmark is skipped with if the mod has nothing for it to measure. That is no failure.
inline constexpr const char* does_not_apply = "does not apply to this mod";

/// Adds rows to the table as the program starts.
struct Rows {
    explicit Rows(const std::vector<Row>& rows);
};

/// Each measure, by the name of the benchmark.
using Results = std::map<std::string, std::map<Measure, double>>;

/// The rows whose own benchmark ran, in Markdown.
std::string to_markdown(const Results& results);

}  // namespace extkit::bench

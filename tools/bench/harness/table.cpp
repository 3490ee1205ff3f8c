#include "bench/harness/table.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace extkit::bench {
namespace {

std::vector<Row>& all_rows() {
    static std::vector<Row> rows;
    return rows;
}

std::optional<double> find(const Results& results, const std::string& benchmark, Measure measure) {
    const auto result = results.find(benchmark);
    if (result == results.end() || !result->second.contains(measure)) return std::nullopt;
    return result->second.at(measure);
}

std::string short_number(double value) {
    return value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string with_unit(double value, Measure measure) {
    if (measure == Measure::allocations) return short_number(value);
    if (measure == Measure::instructions) return short_number(value / 1e6) + " million";
    if (measure == Measure::memory) return short_number(value / 1e6) + " MB";
    if (value < 1e-6) return short_number(value * 1e9) + " ns";
    if (value < 1e-3) return short_number(value * 1e6) + " µs";
    return short_number(value * 1e3) + " ms";
}

std::string target_of(const Row& row) {
    const auto bound = [&](double value) {
        return row.baseline.empty() ? with_unit(value, row.measure) : short_number(value) + "×";
    };
    if (row.at_least) return "≥ " + bound(*row.at_least);
    return row.at_most ? "≤ " + bound(*row.at_most) : "";
}

std::string verdict_of(const Row& row, double value) {
    if (!row.at_least && !row.at_most) return "";
    return value >= row.at_least.value_or(value) && value <= row.at_most.value_or(value) ? "met" : "**missed**";
}

std::string line_of(const Row& row, double ours, std::optional<double> theirs) {
    const auto line = [&](const std::string& baseline, const std::string& ratio, const std::string& verdict) {
        return fmt::format("| {} | {} | {} | {} | {} | {} |\n", row.work, with_unit(ours, row.measure), baseline, ratio,
                           target_of(row), verdict);
    };
    if (row.baseline.empty()) return line("", "", verdict_of(row, ours));
    if (!theirs) return line(row.baseline_name, "", "not measured");
    const double ratio = row.measure == Measure::rate ? *theirs / ours : ours / *theirs;
    const char* kind = row.measure == Measure::rate ? "speed" : row.measure == Measure::time ? "time" : "memory";
    return line(row.baseline_name + ": " + with_unit(*theirs, row.measure),
                fmt::format("{}× the {}", short_number(ratio), kind), verdict_of(row, ratio));
}

}  // namespace

Rows::Rows(const std::vector<Row>& rows) {
    all_rows().insert(all_rows().end(), rows.begin(), rows.end());
}

std::string to_markdown(const Results& results) {
    std::vector<Row> rows = all_rows();
    std::ranges::stable_sort(rows, {}, [](const Row& row) { return row.benchmark.substr(0, row.benchmark.find('/')); });
    std::string table = "| Work | extkit | Baseline | Ratio | Target | Result |\n|---|--:|---|---|---|---|\n";
    for (const Row& row : rows) {
        if (const auto ours = find(results, row.benchmark, row.measure))
            table += line_of(row, *ours, find(results, row.baseline, row.measure));
    }
    return table;
}

}  // namespace extkit::bench

// One keystroke in a unit file, from the message that brings it to the one with its findings, against a whole check.

#include <algorithm>

#include <benchmark/benchmark.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/uri.hpp"
#include "bench/harness/input.hpp"
#include "bench/harness/process.hpp"
#include "bench/harness/table.hpp"
#include "expand/tree.hpp"
#include "lsp/server.hpp"

namespace extkit::bench {
namespace {

using lsp::Array;
using lsp::Object;

/// Of the mod's entities and breeds, the one at that rank by expanded size: 0.5 for the median, 1 for the largest.
std::string unit_file(double rank) {
    const Workspace workspace(absolute_path(mod().folder), {.bases = mod().bases});
    std::vector<std::pair<std::size_t, std::string>> units;
    for (const std::string& path : workspace.files(absolute_path(mod().folder))) {
        const std::string name = lower(path);
        const bool is_breed = name.find("/set/breed/") != std::string::npos && name.ends_with(".set");
        if ((is_breed || name.ends_with(".def")) && is_file(path))
            units.emplace_back(detail::Access::tree(workspace.read(path)).nodes.size(), path);
    }
    std::ranges::sort(units);
    return units.empty() ? "" : units[static_cast<std::size_t>(rank * static_cast<double>(units.size() - 1))].second;
}

std::string message(Object members) {
    return lsp::framed(to_string(lsp::Json(std::move(members))));
}

/// Replaces the first characters of the file.
std::string keystroke(const std::string& uri, int replaced, const char* text) {
    const Object range = {{"start", Object{{"line", 0}, {"character", 0}}},
                          {"end", Object{{"line", 0}, {"character", replaced}}}};
    return message({{"method", "textDocument/didChange"},
                    {"params", Object{{"textDocument", Object{{"uri", uri}}},
                                      {"contentChanges", Array(1, Object{{"range", range}, {"text", text}})}}}});
}

/// Types a stray bracket and takes it out again, so that every keystroke changes the findings.
void type_into(benchmark::State& state, const std::string& path) {
    if (path.empty()) return state.SkipWithError("the mod has no entity or breed");
    std::string replies;
    lsp::Server server({.bases = mod().bases}, [&](std::string_view bytes) { replies += bytes; });
    const std::string uri = uri_of_path(path);
    const std::string bytes = read_from_disk(path, Limits().file_bytes).bytes;
    const Object file = {{"uri", uri}, {"text", bytes.substr(bytes.starts_with(utf8_mark) ? utf8_mark.size() : 0)}};
    server.receive(message({{"id", 1}, {"method", "initialize"}}) +
                   message({{"method", "textDocument/didOpen"}, {"params", Object{{"textDocument", file}}}}));

    const std::string mistake = keystroke(uri, 0, ")");
    const std::string correction = keystroke(uri, 1, "");
    bool is_wrong = false;
    for ([[maybe_unused]] const auto iteration : state) {
        is_wrong = !is_wrong;
        replies.clear();
        server.receive(is_wrong ? mistake : correction);
        if (replies.find(is_wrong ? "stray-parenthesis" : "publishDiagnostics") == std::string::npos)
            return state.SkipWithError("the findings did not follow the edit");
    }
}

Row add_unit(const std::string& name, double rank) {
    auto run = [rank, path = std::string()](benchmark::State& state) mutable {
        if (path.empty()) path = unit_file(rank);
        type_into(state, path);
    };
    benchmark::RegisterBenchmark(("editing/" + name).c_str(), std::move(run))->UseRealTime();
    return {.work = "Findings after an edit of the " + name + " unit",
            .benchmark = "editing/" + name,
            .baseline = "editing/check",
            .baseline_name = "`check` of the mod",
            .measure = Measure::rate,
            .at_least = 20};
}

std::vector<Row> add_editing() {
    add_process(
        "editing/check", [] { return check_command(mod()); }, 1);
    return {add_unit("median", 0.5), add_unit("largest", 1)};
}

const Rows editing_rows(add_editing());

}  // namespace
}  // namespace extkit::bench

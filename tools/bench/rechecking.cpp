// All findings of a mod after an edit, as `--watch` gives them, against a whole check.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "bench/harness/input.hpp"
#include "bench/harness/process.hpp"
#include "bench/harness/table.hpp"
#include "extkit/check/session.hpp"

namespace extkit::bench {
namespace {

struct EditedKind {
    std::string name;
    std::string_view folder;
    std::string_view ending;
};

/// The mod's file of that kind that has the median size, or an empty string.
std::string median_file(const Workspace& workspace, const EditedKind& kind) {
    std::vector<std::pair<std::uint64_t, std::string>> files;
    for (const std::string& path : workspace.files(mod().folder)) {
        const std::string name = lower(path);
        if (name.find(kind.folder) != std::string::npos && name.ends_with(kind.ending) && is_file(path))
            files.emplace_back(status_on_disk(path).size, path);
    }
    std::ranges::sort(files);
    return files.empty() ? "" : files[files.size() / 2].second;
}

void recheck(benchmark::State& state, const EditedKind& kind) {
    const Workspace workspace(mod().folder, {.bases = mod().bases});
    const std::string path = median_file(workspace, kind);
    if (path.empty()) return state.SkipWithError(does_not_apply);
    CheckSession session(workspace, {mod().folder});
    static_cast<void>(session.run());
    std::string text = read_from_disk(path, Limits().file_bytes).bytes;
    for ([[maybe_unused]] const auto iteration : state) {
        session.set_text(path, text += '\n');
        benchmark::DoNotOptimize(session.run());
    }
}

std::vector<Row> add_rechecks() {
    add_process(
        "rechecking/check", [] { return check_command(mod()); }, 1);
    std::vector<Row> added;
    for (const EditedKind& kind :
         {EditedKind{"mission", "/map/", ".mi"}, EditedKind{"script include", "/set/interaction_entity/", ".inc"},
          EditedKind{"breed, which declares a name", "/set/breed/", ".set"}}) {
        const std::string name = "rechecking/" + kind.name;
        benchmark::RegisterBenchmark(name.c_str(), recheck, kind)->UseRealTime()->Iterations(1);
        added.push_back({.work = "All findings after an edit of a " + kind.name,
                         .benchmark = name,
                         .baseline = "rechecking/check",
                         .baseline_name = "`check` of the mod",
                         .measure = Measure::rate,
                         .at_least = 20});
    }
    return added;
}

const Rows recheck_rows(add_rechecks());

}  // namespace
}  // namespace extkit::bench

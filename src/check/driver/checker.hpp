#pragma once

// The whole-mod driver. It keeps what it has found, so that after an edit only what the edit affects is read again.

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "check/context.hpp"
#include "check/driver/file_state.hpp"
#include "check/driver/finding_merger.hpp"
#include "check/driver/lower_layers.hpp"
#include "check/rules/hidden_files.hpp"
#include "index/include_graph.hpp"

namespace extkit {

/// For one thread at a time.
class Checker {
public:
    Checker(Workspace workspace, std::vector<std::string> paths, CheckOptions options);
    Checker(const Checker&) = delete;
    Checker& operator=(const Checker&) = delete;

    /// Brings the findings up to date, and returns them all.
    CheckResult run();

    /// The same without collecting findings. Returns the roots, sorted by path, each with its outcome.
    const std::vector<FileState*>& check_roots();
    /// The first part of `run`: brings `index` up to date.
    void update_index();

    /// Seeks includers in the whole root even if it is no game tree. Call it before the first `run`.
    void seek_includers_everywhere() { seeks_everywhere_ = true; }
    /// Checks other paths from now on. What is known of the layers is kept.
    void set_paths(std::vector<std::string> paths);
    /// Call this after `Workspace::reload` or `Workspace::set_text` of that path.
    void invalidate(std::string_view path);

    /// These describe the last `run`.
    [[nodiscard]] const IncludeGraph& index() const { return index_; }
    [[nodiscard]] CheckRun& shared() { return *run_; }
    /// The roots through which a file was checked, sorted by path; the file itself if it is one.
    [[nodiscard]] std::vector<const File*> roots_of(const File* file) const;

private:
    using RootRequest = std::pair<FileState*, bool>;  ///< A file, and whether to read it as a fragment.

    void start_over();
    void select_targets();
    FileState& state_of(const File* file);
    void scan_all();
    void scan(FileState& state);
    void choose_and_check_roots();
    static std::vector<FileState*> outermost(const std::vector<RootRequest>& roots);
    void update_outcomes(const std::vector<RootRequest>& roots);
    [[nodiscard]] std::vector<const File*> touched_by_targets();
    std::vector<Finding> collect_findings();
    LowerLayers& lower_layers();

    Workspace workspace_;
    std::vector<std::string> paths_;
    CheckOptions options_;

    std::size_t generation_ = 0;
    bool seeks_everywhere_ = false;
    bool targets_are_current_ = false;
    std::unique_ptr<CheckRun> run_;
    std::unordered_map<const File*, FileState> states_;
    std::vector<FileState*> targets_;
    std::vector<FileState*> unscanned_;
    std::vector<FileState*> with_ignores_;
    std::vector<FileState*> roots_;
    std::vector<Finding> path_findings_;
    HiddenFiles hidden_;
    IncludeGraph index_;

    std::unique_ptr<LowerLayers> lower_layers_;
};

}  // namespace extkit

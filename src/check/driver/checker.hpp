#pragma once

// The whole-mod driver. It keeps what it has found, so that after an edit only what the edit affects is read again.

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "check/context.hpp"
#include "check/driver/finding_merger.hpp"
#include "check/driver/ignores.hpp"
#include "check/driver/root_check.hpp"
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

    /// The first part of `run`: brings `index` up to date.
    void update_index();

    /// Seeks includers in the whole root even if it is no game tree. Call it before the first `run`.
    void seek_includers_everywhere() { seeks_everywhere_ = true; }
    /// Checks other paths from now on. What is known of the layers is kept.
    void set_paths(std::vector<std::string> paths);
    /// Call this after `Workspace::reload` or `Workspace::set_text` of that path.
    void invalidate(std::string_view path);

    /// These tell of the last `run`.
    [[nodiscard]] const IncludeGraph& index() const { return index_; }
    [[nodiscard]] CheckRun& shared() { return *run_; }
    /// The roots through which a file was judged, sorted by path; the file itself if it is one.
    [[nodiscard]] std::vector<const File*> roots_of(const File* file) const;

private:
    struct Unit {
        const File* file = nullptr;
        bool is_target = false;
        bool scanned = false;
        bool scanned_as_target = false;
        std::string name;  ///< As findings have it. Only for a target.
        Links links;       ///< Until the index takes them.
        std::vector<Finding> own_findings;
        std::vector<Ignore> ignores;
        std::optional<RootOutcome> outcome;
    };

    void start_over();
    void select_targets();
    Unit& unit_of(const File* file);
    [[nodiscard]] bool is_excluded(const File& file) const;
    void scan_all();
    void scan(Unit& unit);
    void choose_and_check_roots();
    static std::vector<Unit*> outermost(const std::vector<std::pair<Unit*, bool>>& roots);
    void check_roots(const std::vector<std::pair<Unit*, bool>>& roots);
    [[nodiscard]] std::vector<const File*> touched_by_targets();
    std::vector<Finding> gather();
    void learn_findings_beneath(const std::vector<const File*>& files);
    const Workspace& beneath();

    Workspace workspace_;
    std::vector<std::string> paths_;
    CheckOptions options_;

    std::size_t generation_ = 0;
    bool seeks_everywhere_ = false;
    bool targets_are_current_ = false;
    std::unique_ptr<CheckRun> run_;
    std::unordered_map<const File*, Unit> units_;
    std::vector<Unit*> targets_;
    std::vector<Unit*> unscanned_;
    std::vector<Unit*> with_ignores_;
    std::vector<Unit*> roots_;
    std::vector<Finding> path_findings_;
    HiddenFiles hidden_;
    IncludeGraph index_;

    std::optional<Workspace> beneath_;
    std::unique_ptr<Checker> checker_beneath_;
    std::set<const File*> known_beneath_;
    std::set<std::string> findings_beneath_;
};

}  // namespace extkit

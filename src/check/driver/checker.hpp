#pragma once

// The whole-mod driver. It keeps what it has found, so that after an edit only what the edit affects is read again.
// checker.cpp keeps track of the files, checker_roots.cpp chooses the roots, checker_outcomes.cpp reads them,
// checker_mod_rules.cpp runs the rules over the whole mod, and checker_report.cpp collects the findings.

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "check/context.hpp"
#include "check/driver/blame.hpp"
#include "check/driver/file_state.hpp"
#include "check/driver/finding_merger.hpp"
#include "check/driver/lower_layers.hpp"
#include "check/mod_context.hpp"
#include "check/rules/hidden_files.hpp"
#include "index/include_graph.hpp"
#include "index/link_memo.hpp"
#include "index/name_index.hpp"

namespace extkit {

/// For one thread at a time.
class Checker final : private SymbolSource {
public:
    Checker(Workspace workspace, std::vector<std::string> paths, CheckOptions options);
    /// For the lowest `count` layers of `top`. It shares what that knows of files, and gives no advice.
    Checker(Checker& top, std::size_t count);
    Checker(const Checker&) = delete;
    Checker& operator=(const Checker&) = delete;
    ~Checker() = default;

    /// Brings the findings up to date, and returns them all.
    CheckResult run();
    /// The same without collecting findings. Returns the roots that have diagnostics or were checked, sorted by path.
    const std::vector<FileState*>& check_roots();
    /// The first part of `run`: brings `index` up to date.
    void update_index();
    /// Seeks includers in the whole root even if it is no game tree. Call it before the first `run`.
    void seek_includers_everywhere() { seeks_everywhere_ = true; }
    /// Checks other paths from now on. What is known of the layers is kept.
    void set_paths(std::vector<std::string> paths);
    /// Call this after `Workspace::reload` or `Workspace::set_text` of that path.
    void invalidate(std::string_view path);

    /// The names of all layers as they are now. What it hands out is valid until the next `run` or `invalidate`.
    [[nodiscard]] NameIndex& names();
    /// The same without the top layer. There must be a layer beneath it.
    [[nodiscard]] NameIndex& names_beneath() { return lower_layers(run_->store().layer_count() - 1).names(); }
    /// The files in the extender format whose includes are known, sorted by path.
    [[nodiscard]] std::vector<const File*> scanned_files() const;

    [[nodiscard]] const Workspace& workspace() const { return workspace_; }

    /// These describe the last `run`.
    [[nodiscard]] const IncludeGraph& index() const { return index_; }
    [[nodiscard]] CheckRun& shared() { return *run_; }
    /// The roots through which a file was checked, sorted by path; the file itself if it is one.
    [[nodiscard]] std::vector<const File*> roots_of(const File* file) const;

private:
    struct RootRequest {
        FileState* state = nullptr;
        RootRole role;
    };

    struct DeclarationReadings {
        std::optional<DeclaringShapes> sought;
        std::unordered_map<const File*, std::shared_ptr<const RootOutcome>> outcomes;
    };

    // checker.cpp
    void start_over();
    void start_run();
    void select_targets();
    [[nodiscard]] std::vector<const File*> files_at(const std::string& path) const;
    FileState& state_of(const File* file);
    void prepare();
    /// Discards all that rests on the symbols of roots, in the index and in the rules over the whole mod.
    void forget_names();
    /// Reads the roots of `meanwhile` at the same time.
    void scan(std::vector<FileState*> states, const std::vector<RootRequest>& meanwhile = {});
    void scan_all() { scan(std::exchange(unscanned_, {})); }
    [[nodiscard]] bool shares_with_top(const Folder& folder) const;
    [[nodiscard]] bool is_checked_in_scan(const FileState& state) const;
    /// Returns the written links of a file that it had to read, if they may be remembered.
    std::optional<std::string> scan_file(FileState& state);

    // checker_roots.cpp
    [[nodiscard]] bool checks_whole_mod() const;
    [[nodiscard]] bool is_fragment(const File& file) const;
    [[nodiscard]] RootRequest request_for(FileState& state, bool as_fragment) const;
    [[nodiscard]] std::vector<const File*> touched_by_targets();
    void scan_and_start_roots();
    /// Reads the roots of the last run again. False if there was none, or other files may be roots now.
    bool check_same_roots();
    /// Returns all that it had to read.
    std::vector<FileState*> choose_and_check_roots();
    static std::vector<FileState*> outermost(const std::vector<RootRequest>& roots);
    [[nodiscard]] std::vector<const File*> given_files() const override;

    // checker_outcomes.cpp
    [[nodiscard]] bool may_be_blamed_later(const File& file) const;
    /// Those that have no outcome yet in their role, the largest first.
    [[nodiscard]] std::vector<RootRequest> due_among(std::vector<RootRequest> roots) const;
    /// A reading of the same root that may have sections: before an edit, or with the mod. Null if there is none.
    [[nodiscard]] const RootOutcome* earlier_reading(const FileState& state) const;
    void read_root_of(FileState& state, std::shared_ptr<const ParsedFile> parsed, RootRole role);
    void update_outcome(const RootRequest& root);
    void update_outcomes(std::vector<RootRequest> roots);
    std::vector<const RootSymbols*> symbols_of(std::span<const File* const> files) override;
    std::vector<const RootSymbols*> declarations_of(std::span<const File* const> files, const NameKind& kind) override;
    [[nodiscard]] std::shared_ptr<const RootOutcome> same_outcome_above(const File& file, RootRole role) const;

    // checker_mod_rules.cpp
    [[nodiscard]] ModResults run_mod_rules(std::span<const RootSymbols* const> roots);
    void check_whole_mod();
    /// Does the same for only the roots that have changed. False if others may rest on those.
    bool check_changed_roots();
    void keep_raised(ModResults& results);
    void mark_unloaded(std::span<FileState* const> roots);

    // checker_report.cpp
    std::vector<Finding> collect_findings();
    [[nodiscard]] std::vector<Skipped> collect_skipped() const;
    LowerLayers& lower_layers(std::size_t count);

    Checker* top_ = this;
    Workspace workspace_;
    std::vector<std::string> paths_;
    CheckOptions options_;
    std::size_t generation_ = 0;
    bool seeks_everywhere_ = false;
    bool targets_are_current_ = false;
    bool sees_as_top_ = false;  ///< The top checker leaves out none of its files, and has no unsaved text for one.

    std::unique_ptr<CheckRun> run_;
    std::unordered_map<const File*, FileState> states_;
    std::vector<FileState*> targets_;
    std::vector<FileState*> unscanned_;
    std::size_t scanned_so_far_ = 0;  ///< For the progress of a scan that is made in parts.
    std::vector<FileState*> with_ignores_;
    std::vector<FileState*> roots_;
    /// All that were read to choose those, with what each reached. Empty after `forget_names`.
    std::vector<std::pair<FileState*, std::shared_ptr<const RootOutcome>>> chosen_;
    std::vector<Finding> path_findings_;
    HiddenFiles hidden_;
    std::optional<Blame> blame_;
    std::unique_ptr<LinkMemo> link_memo_;  ///< This and `lower_layers_` are used in the top checker only.
    IncludeGraph index_;
    std::optional<NameIndex> names_;
    std::size_t names_epoch_ = 1;  ///< Rises with each `forget_names`.
    /// By the kind that was sought, or null for all. Used in the lower checkers only.
    std::map<const NameKind*, DeclarationReadings> declarations_;

    /// What the rules over the whole mod gave in the last run.
    std::vector<FileState*> reported_roots_;
    std::vector<Diagnostic> rootless_diagnostics_;
    std::vector<Skipped> skipped_by_mod_rules_;
    /// The outcomes of `roots_` that those rules saw. Empty after `forget_names`.
    std::vector<std::shared_ptr<const RootOutcome>> judged_;
    /// Outcomes that have been replaced since. The index and the diagnostics of other roots may point into them.
    std::vector<std::shared_ptr<const RootOutcome>> retired_;

    std::map<std::size_t, std::unique_ptr<LowerLayers>> lower_layers_;  ///< By their number.
    std::mutex lower_layers_mutex_;
};

}  // namespace extkit

#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "check/driver/checker.hpp"
#include "extkit/check/project.hpp"
#include "extkit/check/session.hpp"
#include "ide/session/buffer.hpp"
#include "ide/session/layer_watch.hpp"
#include "ide/session/settings.hpp"
#include "ide/session/shown_finding.hpp"
#include "workspace/store.hpp"

namespace extkit::ide {

/// Is told how many files of the mod at `anchor` its first check has read.
using Progress = std::function<void(const std::string& anchor, std::size_t done, std::size_t total)>;

/// One tree of files over its bases, with the checker of `extkit check` kept running on it.
///
/// The rules over a whole mod take too long for every keystroke. So its folders are checked when it opens and when
/// files change on disk, and in between only the edited files and their includers are.
class Mod {
public:
    using Show = std::function<ShownFindings(std::vector<Finding>)>;

    /// `anchor` is the tree's folder, and `folders` are its parts whose findings are shown whether open or not. In a
    /// tree that is not a game's, includers are sought only among the open files unless `searches_folder` is set.
    Mod(std::string anchor, std::vector<std::string> folders, bool searches_folder, const Settings& settings);
    Mod(const Mod&) = delete;
    Mod& operator=(const Mod&) = delete;

    [[nodiscard]] const std::string& anchor() const { return anchor_; }
    [[nodiscard]] const Workspace& workspace() const { return workspace_; }
    [[nodiscard]] const detail::Store& store() const;
    [[nodiscard]] CheckSession& check_session() { return session_; }
    [[nodiscard]] Checker& checker() { return checker_; }
    /// The game whose rules were applied; nothing before the first check, or if it is not known.
    [[nodiscard]] std::optional<Game> game() const { return game_; }
    [[nodiscard]] const LayerWatch& layers() const { return layers_; }

    /// Whether a path on disk lies in the tree itself or in a base.
    [[nodiscard]] bool covers(std::string_view path) const;
    /// Whether a file has come into the layers since its folder was listed.
    [[nodiscard]] bool has_missed(const std::string& path) const;
    /// Whether the file holds settings that were read when the mod was opened.
    [[nodiscard]] bool is_configured_by(std::string_view path) const;
    /// The file that findings call `name`, or null.
    [[nodiscard]] const File* file_named(const std::string& name) const;
    [[nodiscard]] bool is_own(const File& file) const { return file.layer + 1 >= store().layer_count(); }

    /// Uses a buffer's text in place of its file.
    void take(const Buffer& buffer);
    /// Goes back to the file on disk.
    void release(const Buffer& buffer);
    /// Reads a file again that has changed on disk.
    void reload(const std::string& path);
    /// Has the next check cover the folders, if any text has changed since they were checked.
    void settle();

    /// Whether something has happened since the last `check`.
    [[nodiscard]] bool is_due() const { return is_due_; }
    void check(const std::vector<const Buffer*>& buffers, const Show& show, const Progress& progress);
    [[nodiscard]] const ShownFindings& findings() const { return findings_; }
    [[nodiscard]] const std::vector<Skipped>& skipped() const { return skipped_; }

    /// The root through which to show a file: one of the mod's own if there is one.
    [[nodiscard]] const File* root_for(const File* file) const;

private:
    /// What is checked at each keystroke.
    struct Targets {
        std::set<std::string> paths;
        std::set<std::string> outdated;  ///< The names of those whose findings from the folders no longer hold.
    };

    [[nodiscard]] CheckOptions check_options();
    [[nodiscard]] bool holds(const std::string& path, std::string_view bytes) const;
    [[nodiscard]] bool is_in_folders(const File& file) const;
    [[nodiscard]] Targets targets(const std::vector<const Buffer*>& buffers);
    CheckResult run(std::vector<std::string> paths);
    void check_folders(const Show& show, const Progress& progress);
    void add_lasting_findings(const Targets& targets);
    void add_encoding_finding(const Buffer& buffer);

    std::string anchor_;
    std::vector<std::string> folders_;
    Loaded<Project> project_;
    Workspace workspace_;
    CheckSession session_;
    Checker& checker_;
    LayerWatch layers_;
    std::string baseline_;
    Progress progress_;  ///< Set only during the first check.

    std::vector<std::string> paths_;  ///< Those of the last run.
    std::set<std::string> changed_;   ///< The files whose text has changed since the folders were checked.
    bool is_due_ = true;
    bool are_folders_due_ = true;
    ShownFindings folder_findings_;
    ShownFindings findings_;
    std::vector<Skipped> skipped_;
    std::optional<Game> game_;
};

}  // namespace extkit::ide

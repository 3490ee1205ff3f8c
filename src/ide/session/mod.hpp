#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "check/driver/checker.hpp"
#include "extkit/check/project.hpp"
#include "ide/session/buffer.hpp"
#include "ide/session/settings.hpp"
#include "workspace/store.hpp"

namespace extkit::ide {

/// One tree of files over its bases, with the checker of `extkit check` kept running on it.
class Mod {
public:
    /// `anchor` is the tree's folder. In one that is no game tree, includers are sought only among the open files
    /// unless `searches_folder` is set.
    Mod(std::string anchor, bool searches_folder, const Settings& settings);

    [[nodiscard]] const std::string& anchor() const { return anchor_; }
    [[nodiscard]] const Workspace& workspace() const { return workspace_; }
    [[nodiscard]] const detail::Store& store() const;
    [[nodiscard]] Checker& checker() { return checker_; }

    /// Whether a path on disk lies in the tree itself or in a base; and whether in a base.
    [[nodiscard]] bool covers(std::string_view path) const;
    [[nodiscard]] bool has_beneath(std::string_view path) const;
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
    void release(const std::string& path);
    /// Reads a file again that has changed on disk.
    void reload(const std::string& path);

    /// Whether something has happened since the last `check`.
    [[nodiscard]] bool is_due() const { return is_due_; }
    /// Checks the open files, and the mod's own files that include an edited one.
    void check(const std::vector<const Buffer*>& buffers);
    [[nodiscard]] const CheckResult& result() const { return result_; }

    /// The root through which to show a file: one of the mod's own if there is one.
    [[nodiscard]] const File* root_for(const File* file) const;

private:
    [[nodiscard]] bool holds(const std::string& path, std::string_view bytes) const;
    [[nodiscard]] std::vector<std::string> targets(const std::vector<const Buffer*>& buffers) const;
    void hide_baseline();

    std::string anchor_;
    Loaded<Project> project_;
    Workspace workspace_;
    Checker checker_;
    std::string baseline_;
    std::vector<std::string> targets_;
    CheckResult result_;
    bool is_due_ = true;
};

}  // namespace extkit::ide

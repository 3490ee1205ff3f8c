#include "cli/support/sessions.hpp"

#include <utility>
#include <vector>

#include "cli/support/reading.hpp"
#include "extkit/document/folders.hpp"

namespace extkit::cli {

std::optional<CheckSession> open_session(Console& console, const std::string& path, const ReadOptions& options) {
    std::optional<Project> project =
        can_open(console, path, options) ? open_project(console, path, options) : std::nullopt;
    if (!project) return std::nullopt;
    Workspace workspace = workspace_for(console, path, project->read);
    if (print_findings(console, workspace.findings()) != Status::ok) return std::nullopt;
    // The files of a mod are found through its layers. Elsewhere only those at the path are known.
    std::vector<std::string> paths;
    if (!path.starts_with("res:") && find_mod_folder(path).empty()) paths.push_back(path);
    return CheckSession(std::move(workspace), std::move(paths), std::move(project->check));
}

}  // namespace extkit::cli

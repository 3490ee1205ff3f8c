#include "cli/support/checked_trees.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "cli/support/reading.hpp"
#include "extkit/document/folders.hpp"

namespace extkit::cli {
namespace {

std::string read_level(const std::string& word, CheckOptions& options) {
    const std::string name = word.substr(0, word.find('='));
    const std::string level = word.substr(std::min(word.size(), name.size() + 1));
    if (find_rule(name) == nullptr) {
        const std::string_view meant = nearest_rule(name);
        return "there is no rule " + code(name) + (meant.empty() ? "" : "; did you mean " + code(meant) + "?");
    }
    return set_level(options, name, level) ? ""
                                           : "--rule takes NAME=LEVEL, where the level is off, note, warning or error";
}

std::function<void(std::size_t, std::size_t)> progress_bar(Output& terminal) {
    return [&terminal](std::size_t done, std::size_t total) {
        constexpr std::size_t width = 30;
        constexpr std::size_t files_a_step = 250;
        if (done == total && total >= files_a_step) terminal.write(fmt::format("\r{:{}}\r", "", width + 30));
        if (done == total || done % files_a_step != 0) return;
        terminal.write(
            fmt::format("\r[{:<{}}] {} of {} files", std::string(done * width / total, '#'), width, done, total));
    };
}

}  // namespace

bool CheckedTrees::open(const CheckSettings& settings, Console& console) {
    *this = {};
    baseline_ = settings.baseline;
    std::map<std::string, std::vector<std::string>> by_root;
    for (const std::string& path : settings.paths.empty() ? std::vector<std::string>{"."} : settings.paths) {
        if (!can_open(console, path, settings.read)) return false;
        by_root[root_key(path, settings.read)].push_back(path);
    }
    return std::ranges::all_of(by_root, [&](const auto& entry) { return add_tree(entry.second, settings, console); });
}

bool CheckedTrees::add_tree(std::vector<std::string> paths, const CheckSettings& settings, Console& console) {
    std::optional<Project> project = open_project(console, paths.front(), settings.read);
    if (!project) return false;
    Workspace workspace = workspace_for(console, paths.front(), project->read);
    CheckOptions& options = project->check;
    options.threads = settings.threads;
    if (!settings.no_cache) options.cache_folder = user_cache_folder();
    options.excludes.insert(options.excludes.end(), settings.excludes.begin(), settings.excludes.end());
    if (console.err.is_terminal()) options.progress = progress_bar(console.err);
    if (baseline_.empty()) baseline_ = project->baseline;
    for (const std::string& word : settings.levels) {
        if (const std::string problem = read_level(word, options); !problem.empty())
            return console.fail(Status::unusable, problem) == Status::ok;
    }
    for (const std::string& path : settings.schemas) {
        const std::optional<Document> schema = read_document(console, path, {});
        if (!schema) return false;
        options.schemas.push_back(*schema);
    }

    // Settings may be written while a watch is on.
    const std::string mod_folder = find_mod_folder(paths.front());
    const std::string project_file =
        !project->file.empty() ? project->file
                               : join_path(mod_folder.empty() ? find_root(paths.front()) : mod_folder, "extkit.ext");

    std::vector<std::string> nested_mods;
    for (std::string& path : paths) {
        if (path == "-") {
            std::optional<std::string> text = read_input(console);
            if (!text) return false;
            workspace.set_text(path = "<stdin>", std::move(*text));
        } else if (settings.read.root.empty()) {
            for (std::string& mod : find_mods_below(path)) {
                options.excludes.push_back("/" + std::string(path_below(mod, path)));
                nested_mods.push_back(std::move(mod));
            }
        }
    }

    const CheckSession& session = sessions_.emplace_back(std::move(workspace), std::move(paths), std::move(options));
    std::ranges::copy(session.watched_paths(), std::back_inserter(watched_));
    watched_.push_back(project_file);
    return std::ranges::all_of(nested_mods, [&](const std::string& mod) { return add_tree({mod}, settings, console); });
}

CheckResult CheckedTrees::run() {
    std::vector<CheckResult> results;
    results.reserve(sessions_.size());
    for (CheckSession& session : sessions_) results.push_back(session.run());
    return merge_results(std::move(results));
}

PlannedFixes CheckedTrees::plan_fixes() {
    PlannedFixes fixes;
    std::vector<CheckResult> results;
    for (CheckSession& session : sessions_) {
        const FixPlan plan = session.plan_fixes();
        for (const ChangedFile& file : plan.files()) {
            fixes.files.push_back(file);
            fixes.counts.push_back(plan.fix_count(file.target));
        }
        results.push_back(plan.result());
    }
    fixes.result = merge_results(std::move(results));
    return fixes;
}

void CheckedTrees::reload(const std::string& path) {
    for (CheckSession& session : sessions_) session.reload(path);
}

}  // namespace extkit::cli

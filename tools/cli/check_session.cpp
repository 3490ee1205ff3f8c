#include "cli/check_session.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "check/driver/levels.hpp"
#include "cli/reading.hpp"
#include "expand/tree.hpp"
#include "workspace/store.hpp"

namespace extkit::cli {
namespace {

using detail::Access;

/// Adds the mods that lie below a plain folder, such as a game's `mods`, each of which has a root of its own.
void add_nested_mods(const std::string& folder, std::vector<std::string>& mods, std::vector<std::string>& excludes) {
    for (std::vector<std::string> waiting = {folder}; !waiting.empty();) {
        const std::string next = std::move(waiting.back());
        waiting.pop_back();
        std::string error;
        for (const DiskEntry& entry : list_on_disk(next, error)) {
            if (entry.kind != DiskEntry::Kind::folder || entry.name.starts_with('.')) continue;
            std::string path = join_path(next, entry.name);
            if (is_home(path)) excludes.push_back("/" + std::string(path_below(path, folder)));
            (is_home(path) ? mods : waiting).push_back(std::move(path));
        }
    }
    std::ranges::sort(mods);
}

std::string read_level(const std::string& word, CheckOptions& options) {
    const std::string name = word.substr(0, word.find('='));
    const std::string level = word.substr(std::min(word.size(), name.size() + 1));
    const LevelSetting setting = read_level_setting(name, level);
    if (!setting.knows_rule) {
        const std::string_view meant = nearest_rule(name);
        return "there is no rule " + code(name) + (meant.empty() ? "" : "; did you mean " + code(meant) + "?");
    }
    options.levels[name] = setting.level;
    return setting.knows_level ? "" : "--rule takes NAME=LEVEL, where the level is off, note, warning or error";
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

bool CheckSession::open(const CheckSettings& settings, Console& console) {
    *this = {};
    baseline_ = settings.baseline;
    std::map<std::string, std::vector<std::string>> by_root;
    for (const std::string& path : settings.paths.empty() ? std::vector<std::string>{"."} : settings.paths) {
        if (!can_open(console, path, settings.read)) return false;
        by_root[root_key(path, settings.read)].push_back(path);
    }
    return std::ranges::all_of(by_root, [&](const auto& entry) { return add_tree(entry.second, settings, console); });
}

bool CheckSession::add_tree(std::vector<std::string> paths, const CheckSettings& settings, Console& console) {
    std::optional<Project> project = open_project(console, paths.front(), settings.read);
    if (!project) return false;
    Workspace workspace = workspace_for(console, paths.front(), project->read);
    CheckOptions& options = project->check;
    options.threads = settings.threads;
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

    const detail::Store& store = Access::store(workspace);
    std::vector<std::string> nested_mods;
    for (std::string& path : paths) {
        if (path == "-") {
            std::optional<std::string> text = read_input(console);
            if (!text) return false;
            workspace.set_text(path = "<stdin>", std::move(*text));
        } else if (settings.read.root.empty() && store.tree().home.empty() &&
                   same_path(absolute_path(path), store.tree().root)) {
            add_nested_mods(path, nested_mods, options.excludes);
        }
        watched_.push_back(store.is_game_tree() ? store.tree().root : path);
    }
    if (!project->file.empty()) watched_.push_back(project->file);
    if (!store.tree().home.empty()) watched_.push_back(join_path(store.tree().home, "mod.info"));

    trees_.push_back({workspace, std::make_unique<Checker>(workspace, std::move(paths), std::move(options))});
    return std::ranges::all_of(nested_mods, [&](const std::string& mod) { return add_tree({mod}, settings, console); });
}

CheckResult CheckSession::run(std::vector<FixedFile>* mended) {
    CheckResult all;
    for (auto& [workspace, checker] : trees_) {
        CheckResult result = checker->run();
        if (mended != nullptr)
            std::ranges::move(apply_safe_fixes(workspace, *checker, result), std::back_inserter(*mended));
        all.files += result.files;
        if (all.findings.empty()) all.findings.swap(result.findings);
        std::ranges::move(result.findings, std::back_inserter(all.findings));
        for (Skipped& skipped : result.skipped) {
            if (std::ranges::count(all.skipped, skipped.check, &Skipped::check) == 0)
                all.skipped.push_back(std::move(skipped));
        }
    }
    if (trees_.size() > 1) {
        std::ranges::sort(all.findings, precedes);
        const auto same = [](const Finding& a, const Finding& b) { return !precedes(a, b); };
        all.findings.erase(std::unique(all.findings.begin(), all.findings.end(), same), all.findings.end());
    }
    return all;
}

void CheckSession::reload(const std::string& path) {
    for (auto& [workspace, checker] : trees_) {
        workspace.reload(path);
        checker->invalidate(path);
    }
}

}  // namespace extkit::cli

#include "extkit/check/session.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "check/driver/checker.hpp"
#include "check/driver/finding_merger.hpp"
#include "check/driver/safe_fixes.hpp"
#include "check/jobs/readings.hpp"
#include "check/jobs/references.hpp"
#include "expand/tree.hpp"
#include "workspace/store.hpp"
#include "workspace/text_folders.hpp"

namespace extkit {
namespace {

std::vector<std::string> sorted_paths(std::span<const File* const> files) {
    std::vector<std::string> paths;
    paths.reserve(files.size());
    for (const File* file : files) paths.push_back(detail::Store::path_of(*file));
    std::ranges::sort(paths);
    return paths;
}

}  // namespace

struct CheckSession::State {
    State(Workspace layers, std::vector<std::string> targets, CheckOptions options)
        : workspace(std::move(layers)), paths(std::move(targets)), checker(workspace, paths, std::move(options)) {}

    [[nodiscard]] const detail::Store& store() const { return detail::Access::store(workspace); }

    Workspace workspace;
    std::vector<std::string> paths;
    Checker checker;
};

Checker& detail::SessionAccess::checker(CheckSession& session) {
    return session.state_->checker;
}

CheckSession::CheckSession(Workspace workspace, std::vector<std::string> paths, CheckOptions options)
    : state_(std::make_unique<State>(std::move(workspace), std::move(paths), std::move(options))) {}

CheckSession::CheckSession(CheckSession&& other) noexcept = default;
CheckSession& CheckSession::operator=(CheckSession&& other) noexcept = default;
CheckSession::~CheckSession() = default;

CheckResult CheckSession::run() {
    return state_->checker.run();
}

void CheckSession::reload(std::string_view path) {
    state_->workspace.reload(path);
    state_->checker.invalidate(path);
}

void CheckSession::set_text(std::string_view path, std::string text) {
    const bool is_new = !state_->workspace.contains(path);
    state_->workspace.set_text(path, std::move(text));
    state_->checker.invalidate(path);
    // One of the paths may name the file, which could not be found until now.
    if (is_new) state_->checker.set_paths(state_->paths);
}

void CheckSession::set_paths(std::vector<std::string> paths) {
    state_->paths = std::move(paths);
    state_->checker.set_paths(state_->paths);
}

std::vector<std::string> CheckSession::includers(std::string_view path) {
    state_->checker.update_index();
    return sorted_paths(state_->checker.index().includers(state_->store().find(path)));
}

std::vector<std::string> CheckSession::roots(std::string_view path) {
    state_->checker.check_roots();
    return sorted_paths(state_->checker.roots_of(state_->store().find(path)));
}

std::vector<std::string> CheckSession::name_kinds() {
    std::vector<std::string> kinds = {std::string(macro_kind)};
    for (const NameKind& kind : state_->checker.names().schema().name_kinds()) {
        if (!kind.is_internal) kinds.push_back(kind.name);
    }
    std::ranges::sort(kinds);
    return kinds;
}

std::vector<std::string> CheckSession::declared_names(std::string_view kind) {
    NameIndex& index = state_->checker.names();
    const NameKind* known = index.schema().name_kind(lower(kind));
    return known != nullptr ? extkit::declared_names(index, *known) : std::vector<std::string>();
}

std::vector<NamePlaces> CheckSession::find_name(std::string_view name, std::string_view kind) {
    return extkit::find_name(state_->checker, name, kind);
}

std::vector<std::string> CheckSession::watched_paths() const {
    const detail::Store& store = state_->store();
    const TreeLayout& tree = store.tree();
    if (tree.root.empty()) return {};
    if (!store.is_game_tree()) return state_->paths;
    if (tree.home.empty()) return {tree.root};
    std::vector<std::string> paths = {tree.root, join_path(tree.home, "mod.info")};
    std::ranges::move(as2_only_parts(tree.home), std::back_inserter(paths));
    if (std::string texts = find_part(tree.home, goh_texts); !texts.empty()) paths.push_back(std::move(texts));
    return paths;
}

FixPlan CheckSession::plan_fixes() {
    return FixPlan(std::make_shared<const detail::FixPlanData>(plan_safe_fixes(state_->workspace, state_->checker)));
}

CheckResult merge_results(std::vector<CheckResult> results) {
    if (results.size() == 1) return std::move(results.front());
    CheckResult all;
    for (CheckResult& result : results) {
        all.files += result.files;
        std::ranges::move(result.findings, std::back_inserter(all.findings));
        for (Skipped& skipped : result.skipped) {
            if (std::ranges::count(all.skipped, skipped.check, &Skipped::check) == 0)
                all.skipped.push_back(std::move(skipped));
        }
    }
    std::ranges::sort(all.findings, precedes);
    const auto same = [](const Finding& a, const Finding& b) { return !precedes(a, b); };
    all.findings.erase(std::unique(all.findings.begin(), all.findings.end(), same), all.findings.end());
    return all;
}

}  // namespace extkit

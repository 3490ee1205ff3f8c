// How a `Mod` keeps its findings up to date.

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/disk.hpp"
#include "extkit/check/baseline.hpp"
#include "ide/session/encodings.hpp"
#include "ide/session/mod.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit::ide {
namespace {

/// Editors go by the extension, which the `.inc` files of shaders share.
bool only_looks_like_ours(const File& file) {
    return is_extender_file(name_of(file.path)) && !is_extender_file(file.path);
}

using FindingKey = std::tuple<std::string_view, std::uint32_t, std::string_view, std::string_view>;

FindingKey key_of(const Finding& finding) {
    return {finding.location.file, finding.location.offset, finding.rule, finding.message};
}

}  // namespace

bool Mod::is_in_folders(const File& file) const {
    const std::string name = file.display_name();
    return is_own(file) && is_extender_file(file.path) && store().find_indexed(name) == &file &&
           std::ranges::any_of(folders_, [&](const std::string& folder) { return is_within(name, folder); });
}

Mod::Targets Mod::targets(const std::vector<const Buffer*>& buffers) {
    Targets found;
    std::vector<const File*> edited;
    for (const Buffer* buffer : buffers) {
        const File* file = file_named(buffer->path);
        if (file == nullptr || only_looks_like_ours(*file)) continue;
        const bool is_covered = is_in_folders(*file);
        const bool is_changed = changed_.contains(buffer->path);
        if (is_changed || !is_covered) found.paths.insert(detail::Store::path_of(*file));
        if (is_changed || (buffer->was_edited && !is_covered)) edited.push_back(file);
    }
    if (edited.empty()) return found;
    // Who includes a file is known only once the layers have been searched.
    checker_.update_index();
    for (const File* file : checker_.index().reaching(edited)) {
        if (!is_own(*file)) continue;
        found.paths.insert(detail::Store::path_of(*file));
        if (!changed_.empty()) found.outdated.insert(file->display_name());
    }
    return found;
}

CheckResult Mod::run(std::vector<std::string> paths) {
    if (paths != paths_) {
        paths_ = std::move(paths);
        session_.set_paths(paths_);
    }
    CheckResult result = session_.run();
    layers_.note_archives(store());
    game_ = checker_.shared().game();
    if (const std::string& path = project_.value.baseline; !path.empty()) {
        const BaselineUse use = apply_baseline(result, baseline_, parent_of(path));
        if (!use.error.empty()) result.skipped.push_back({"the baseline", use.error});
    }
    return result;
}

void Mod::check_folders(const Show& show, const Progress& progress) {
    changed_.clear();
    progress_ = paths_.empty() ? progress : nullptr;
    if (progress_) progress_(anchor_, 0, 0);
    CheckResult result = run(folders_);
    progress_ = nullptr;
    skipped_ = std::move(result.skipped);
    folder_findings_ = show(std::move(result.findings));
}

/// Those of the folders that no edit since has touched, and that were not found again.
void Mod::add_lasting_findings(const Targets& targets) {
    std::set<FindingKey> fresh;
    for (const auto& shown : findings_) fresh.insert(key_of(shown->finding));
    const auto is_in_changed_file = [&](const Note& note) { return changed_.contains(note.location.file); };
    for (const auto& shown : folder_findings_) {
        const Finding& finding = shown->finding;
        if (!targets.outdated.contains(finding.location.file) && !fresh.contains(key_of(finding)) &&
            std::ranges::none_of(finding.notes, is_in_changed_file))
            findings_.push_back(shown);
    }
}

void Mod::add_encoding_finding(const Buffer& buffer) {
    std::optional<ShownFinding> shown = encoding_finding(buffer);
    if (!shown) return;
    const auto& levels = project_.value.check.levels;
    if (const auto level = levels.find(shown->finding.rule); level != levels.end()) {
        if (!level->second) return;
        shown->finding.severity = *level->second;
    }
    findings_.push_back(std::make_shared<const ShownFinding>(std::move(*shown)));
}

void Mod::check(const std::vector<const Buffer*>& buffers, const Show& show, const Progress& progress) {
    is_due_ = false;
    if (std::exchange(are_folders_due_, false) && !folders_.empty()) check_folders(show, progress);

    const Targets open = targets(buffers);
    CheckResult result;
    if (!open.paths.empty() || folders_.empty()) result = run({open.paths.begin(), open.paths.end()});
    if (folders_.empty()) skipped_ = std::move(result.skipped);
    result.findings.insert(result.findings.end(), project_.findings.begin(), project_.findings.end());
    findings_ = show(std::move(result.findings));
    for (const Buffer* buffer : buffers) add_encoding_finding(*buffer);
    add_lasting_findings(open);
}

}  // namespace extkit::ide

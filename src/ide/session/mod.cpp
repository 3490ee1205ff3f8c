#include "ide/session/mod.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "expand/tree.hpp"
#include "extkit/check/baseline.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit::ide {
namespace {

Loaded<Project> open_project(const std::string& anchor, const Settings& settings) {
    ReadOptions given = settings.read;
    // One list of bases serves every mod in the editor, those on the list too: only what precedes a mod is beneath it.
    const auto itself = std::ranges::find_if(given.bases, [&](const std::string& base) {
        return is_folder(base) && is_folder(anchor) && tree_at(base).root == tree_at(anchor).root;
    });
    given.standalone = given.standalone || (itself == given.bases.begin() && !given.bases.empty());
    given.bases.erase(itself, given.bases.end());

    Loaded<Project> project = anchor.empty() ? Loaded<Project>{{.read = given}} : load_project(anchor, given);
    CheckOptions& check = project.value.check;
    check.each_place = true;
    check.excludes.insert(check.excludes.end(), settings.excludes.begin(), settings.excludes.end());
    for (const auto& [rule, level] : settings.levels) check.levels[rule] = level;
    return project;
}

/// Editors go by the extension, which the `.inc` files of shaders share.
bool only_looks_like_ours(const File& file) {
    return is_extender_file(name_of(file.path)) && !is_extender_file(file.path);
}

}  // namespace

Mod::Mod(std::string anchor, bool searches_folder, const Settings& settings)
    : anchor_(std::move(anchor)),
      project_(open_project(anchor_, settings)),
      workspace_(anchor_, project_.value.read),
      checker_(workspace_, {}, project_.value.check) {
    if (searches_folder) checker_.seek_includers_everywhere();
    if (!project_.value.baseline.empty())
        baseline_ = read_from_disk(project_.value.baseline, Limits().file_bytes).bytes;
}

const detail::Store& Mod::store() const {
    return detail::Access::store(workspace_);
}

bool Mod::covers(std::string_view path) const {
    return (!anchor_.empty() && is_within(path, anchor_)) || has_beneath(path);
}

bool Mod::has_beneath(std::string_view path) const {
    // A game's folder also holds its `mods`, which are not beneath anything.
    return std::ranges::any_of(store().options().bases, [&](const std::string& base) {
        return is_within(path, base) && (!is_folder(base) || is_within(path, tree_at(base).root));
    });
}

bool Mod::has_missed(const std::string& path) const {
    const bool is_in_layers = (!anchor_.empty() && is_within(path, store().tree().root)) || has_beneath(path);
    return is_in_layers && store().find_indexed(path) == nullptr && is_file(path);
}

bool Mod::is_configured_by(std::string_view path) const {
    const std::vector<Document>& schemas = project_.value.check.schemas;
    if (path == project_.value.baseline || std::ranges::count(schemas, path, &Document::file) > 0) return true;
    return parent_of(path) == anchor_ &&
           (same_name(name_of(path), "extkit.ext") || same_name(name_of(path), "mod.info"));
}

const File* Mod::file_named(const std::string& name) const {
    if (const File* file = store().find(name)) return file;
    for (const File* file : store().namesakes(lower(name_of(name)))) {
        if (file->display_name() == name) return file;
    }
    return nullptr;
}

bool Mod::holds(const std::string& path, std::string_view bytes) const {
    const File* file = store().find(path);
    const auto parsed = file != nullptr ? store().open(*file).parsed : nullptr;
    return parsed && parsed->source.bytes() == bytes;
}

void Mod::take(const Buffer& buffer) {
    is_due_ = true;
    std::string bytes = buffer.bytes();
    // Merely opening a shared file must not cost a reading of all that include it.
    const bool is_same = holds(buffer.path, bytes);
    workspace_.set_text(buffer.path, std::move(bytes));
    if (is_same) return;
    checker_.invalidate(buffer.path);
    // These findings are about the saved text, and come back with the next save.
    if (buffer.path == project_.value.file) project_.findings.clear();
}

void Mod::release(const std::string& path) {
    is_due_ = true;
    const FileSystem::Contents saved = read_from_disk(path, Limits().file_bytes);
    if (!saved.error.empty() || !holds(path, saved.bytes)) reload(path);
}

void Mod::reload(const std::string& path) {
    is_due_ = true;
    workspace_.reload(path);
    checker_.invalidate(path);
}

std::vector<std::string> Mod::targets(const std::vector<const Buffer*>& buffers) const {
    std::set<std::string> paths;
    std::vector<const File*> edited;
    for (const Buffer* buffer : buffers) {
        const File* file = store().find(buffer->path);
        if (file == nullptr || only_looks_like_ours(*file)) continue;
        paths.insert(buffer->path);
        if (buffer->was_edited) edited.push_back(file);
    }
    for (const File* file : checker_.index().reaching(edited)) {
        if (is_own(*file) && std::ranges::count(edited, file) == 0) paths.insert(detail::Store::path_of(*file));
    }
    return {paths.begin(), paths.end()};
}

void Mod::check(const std::vector<const Buffer*>& buffers) {
    is_due_ = false;
    // Who includes a file is known only once the layers have been searched.
    checker_.update_index();
    if (std::vector<std::string> paths = targets(buffers); paths != targets_) checker_.set_paths(targets_ = paths);
    result_ = checker_.run();
    hide_baseline();
    result_.findings.insert(result_.findings.end(), project_.findings.begin(), project_.findings.end());
}

void Mod::hide_baseline() {
    const std::string& path = project_.value.baseline;
    if (path.empty()) return;
    const BaselineUse use = apply_baseline(result_, baseline_, parent_of(path));
    if (!use.error.empty()) result_.skipped.push_back({"the baseline", use.error});
}

const File* Mod::root_for(const File* file) const {
    // This asks the index and not the last check, which an edit has made stale.
    const File* best = nullptr;
    const auto rank = [](const File* root) { return std::pair(~root->layer, std::string_view(root->path)); };
    for (const File* each : checker_.index().reaching({file})) {
        if (checker_.index().includers(each).empty() && (best == nullptr || rank(each) < rank(best))) best = each;
    }
    return best != nullptr ? best : file;
}

}  // namespace extkit::ide

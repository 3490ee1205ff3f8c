#include "ide/session/mod.hpp"

#include <algorithm>
#include <utility>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "check/jobs/readings.hpp"
#include "expand/tree.hpp"
#include "workspace/text_folders.hpp"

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
    check.cache_folder = user_cache_folder();
    check.excludes.insert(check.excludes.end(), settings.excludes.begin(), settings.excludes.end());
    for (const auto& [rule, level] : settings.levels) check.levels[rule] = level;
    return project;
}

}  // namespace

Mod::Mod(std::string anchor, std::vector<std::string> folders, bool searches_folder, const Settings& settings)
    : anchor_(std::move(anchor)),
      folders_(std::move(folders)),
      project_(open_project(anchor_, settings)),
      workspace_(anchor_, project_.value.read),
      session_(workspace_, {}, check_options()),
      checker_(detail::SessionAccess::checker(session_)),
      layers_(store()) {
    if (searches_folder) checker_.seek_includers_everywhere();
    if (!project_.value.baseline.empty())
        baseline_ = read_from_disk(project_.value.baseline, Limits().file_bytes).bytes;
}

CheckOptions Mod::check_options() {
    CheckOptions options = project_.value.check;
    options.progress = [this](std::size_t done, std::size_t total) {
        if (progress_) progress_(anchor_, done, total);
    };
    return options;
}

const detail::Store& Mod::store() const {
    return detail::Access::store(workspace_);
}

bool Mod::covers(std::string_view path) const {
    return (!anchor_.empty() && is_within(path, anchor_)) || layers_.has_beneath(path) || layers_.shapes_a_base(path);
}

bool Mod::has_missed(const std::string& path) const {
    const bool is_in_layers =
        (!anchor_.empty() && path_in_tree(path, store().tree().root)) || layers_.has_beneath(path);
    return is_in_layers && store().find_indexed(path) == nullptr && is_file(path);
}

bool Mod::is_configured_by(std::string_view path) const {
    const std::vector<Document>& schemas = project_.value.check.schemas;
    if (path == project_.value.baseline || std::ranges::count(schemas, path, &Document::file) > 0) return true;
    if (layers_.shapes_a_base(path)) return true;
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
    if (buffer.is_packed) return;
    std::string bytes = buffer.bytes();
    const bool is_saved = bytes == buffer.saved;
    // Merely opening a shared file must not cost a reading of all that include it.
    const bool is_same = holds(buffer.path, bytes);
    workspace_.set_text(buffer.path, std::move(bytes));
    if (is_same) return;
    checker_.invalidate(buffer.path);
    changed_.insert(buffer.path);
    if (is_saved) settle();
    // These findings are about the saved text, and come back with the next save.
    if (buffer.path == project_.value.file) project_.findings.clear();
}

void Mod::release(const Buffer& buffer) {
    is_due_ = true;
    if (buffer.is_packed) return;
    const std::string& path = buffer.path;
    const FileSystem::Contents saved = read_from_disk(path, Limits().file_bytes);
    if (!saved.error.empty() || !holds(path, saved.bytes)) reload(path);
    settle();
}

void Mod::reload(const std::string& path) {
    is_due_ = true;
    session_.reload(path);
    changed_.insert(path);
    settle();
}

void Mod::settle() {
    if (!changed_.empty()) is_due_ = are_folders_due_ = true;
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

#include "files/layers.hpp"

#include <algorithm>
#include <utility>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/files.hpp"
#include "diagnostics/source_file.hpp"
#include "files/archive.hpp"

namespace extkit {
namespace {

/// An archive that is not on disk has to be held in memory whole.
constexpr std::size_t largest_held_archive = 1U << 30U;
/// The game's own limit. It also bounds the depth of folders, over which deletions and destructors recurse.
constexpr std::size_t longest_path = 4096;

constexpr bool is_slash(char c) {
    return c == '/' || c == '\\';
}

}  // namespace

Folder& Folder::subfolder(const std::string& name) {
    auto& folder = folders[name];
    if (!folder) {
        folder = std::make_shared<Folder>();
        folder->path = join_path(path, name);
        folder->owner_ = owner_;
    }
    return *folder;
}

std::string File::display_name() const {
    return to_utf8(source->display_name(source_path));
}

std::string File::disk_path() const {
    return source->disk_path(source_path);
}

std::string index_path(std::string_view path, std::string_view start) {
    std::string result;
    result.reserve(start.size() + path.size() + 1);
    if (path.empty() || !is_slash(path.front())) result = start;
    while (!path.empty()) {
        const auto length = static_cast<std::size_t>(std::ranges::find_if(path, is_slash) - path.begin());
        const std::string_view name = path.substr(0, length);
        path.remove_prefix(std::min(length + 1, path.size()));
        if (name.empty() || name == ".") continue;
        if (name == ".." && !result.empty() && name_of(result) != "..") {
            const auto slash = result.rfind('/');
            result.resize(slash == std::string::npos ? 0 : slash);
            continue;
        }
        if (!result.empty()) result += '/';
        const auto first = static_cast<std::ptrdiff_t>(result.size());
        result += name;
        std::transform(result.begin() + first, result.end(), result.begin() + first, [](char c) { return lower(c); });
    }
    return result;
}

void Layers::mount(std::shared_ptr<const FileSystem> source, std::size_t layer, std::string_view folder,
                   std::string_view place) {
    queue(make_folder(place), {source.get(), std::string(folder), layer, true});
    sources_.push_back(std::move(source));
}

OpenedArchive Layers::archive(const std::string& disk_path, const std::string& name) const {
    OpenedArchive opened = archives_->open(disk_path, name, checksum_reporter());
    report_error_of(opened, name);
    return opened;
}

void Layers::report_error_of(const OpenedArchive& opened, const std::string& name) const {
    if (opened.error.empty()) return;
    const std::string archive_name = "the archive " + code(name_of(name));
    add_finding(opened.is_unreadable ? make_finding(file_rule("unreadable-file"), {.file = name},
                                                    "cannot read " + archive_name + ": " + opened.error)
                                     : make_finding(file_rule("damaged-archive"), {.file = name},
                                                    archive_name + " is damaged: " + opened.error));
}

ChecksumListener Layers::checksum_reporter() const {
    return [this](const std::string& name) {
        add_finding(make_finding(file_rule("wrong-checksum"), {.file = name},
                                 code(name_of(name)) + " does not match its checksum, and may be damaged"));
    };
}

void Layers::remove(std::string_view path) {
    if (std::string inside = index_path(path); !inside.empty()) queue(root_, {.path = std::move(inside)});
}

void Layers::remove_file(std::string_view path) {
    if (const File* file = find_file(path)) make_folder(parent_of(file->path)).files.erase(name_of(file->path));
}

void Layers::move(const File& file, std::string_view path) {
    const std::string place = index_path(path);
    if (place.empty() || place.size() > longest_path || is_within(place, "..")) return;
    remove_file(file.path);
    Folder& folder = make_folder(parent_of(place));
    open(folder);
    add_file(folder, name_of(place), file);
}

Folder& Layers::make_folder(std::string_view path) {
    Folder* folder = &root_;
    for (const std::string_view name : split(path, "/")) {
        open(*folder);
        folder = &folder->subfolder(std::string(name));
        folder->highest_layer_ = Folder::any_layer;
    }
    if (!path.empty()) open(*folder);
    return *folder;
}

void Layers::queue(Folder& folder, Folder::Change change) const {
    folder.highest_layer_ =
        std::max(folder.highest_layer_, change.source != nullptr ? change.layer : Folder::any_layer);
    if (folder.listed_) {
        apply(folder, change);
    } else {
        folder.pending_.push_back(std::move(change));
    }
}

const Folder& Layers::open(const Folder& folder) const {
    if (folder.listed_.load(std::memory_order_acquire)) return folder;
    // Casting away const is safe: a `Layers` owns every folder, and no caller has seen its contents yet.
    auto& unlisted = const_cast<Folder&>(folder);
    const std::lock_guard lock(unlisted.listing_);
    for (const Folder::Change& change : std::exchange(unlisted.pending_, {})) folder.owner_->apply(unlisted, change);
    if (!folder.listed_) folder.owner_->share_subfolders(unlisted);
    unlisted.listed_.store(true, std::memory_order_release);
    return folder;
}

void Layers::share(std::shared_ptr<const Layers> whole, std::size_t count) {
    whole_ = std::move(whole);
    shared_count_ = count;
    root_.above_ = &whole_->root_;
    for (std::vector<Folder*> waiting = {&root_}; !waiting.empty();) {
        Folder& folder = *waiting.back();
        waiting.pop_back();
        if (folder.owner_ != this || !folder.listed_) continue;
        share_subfolders(folder);
        for (const auto& [name, inner] : folder.folders) waiting.push_back(inner.get());
    }
}

void Layers::share_subfolders(Folder& folder) const {
    if (folder.above_ == nullptr) return;
    const Folder& above = open(*folder.above_);
    for (auto& [name, inner] : folder.folders) {
        const auto same = above.folders.find(name);
        if (same == above.folders.end()) continue;
        inner->above_ = same->second.get();
        if (same->second->highest_layer_ < shared_count_) inner = same->second;
    }
}

void Layers::apply(Folder& folder, const Folder::Change& change) const {
    if (change.source == nullptr) return apply_deletion(folder, change.path);

    FileSystem::Listing listing = change.source->list(change.path);
    const auto name_in_source = [&](const std::string& path) { return to_utf8(change.source->display_name(path)); };
    if (!listing.error.empty()) {
        add_finding(make_finding(file_rule("unreadable-file"), {.file = name_in_source(change.path)},
                                 "cannot list the folder: " + listing.error));
    }
    for (const auto& link : listing.refused)
        refuse_link(name_in_source(join_path(change.path, link.name)), link.reason);

    std::vector<std::pair<std::string, const FileSystem::Entry*>> entries;
    entries.reserve(listing.entries.size());
    for (const auto& entry : listing.entries) entries.emplace_back(lower(to_utf8(entry.name)), &entry);
    const auto precedes = [](const auto& a, const auto& b) {
        return std::tie(a.first, a.second->name) < std::tie(b.first, b.second->name);
    };
    if (!std::ranges::is_sorted(entries, precedes)) std::ranges::sort(entries, precedes);

    for (const auto& [name, entry] : entries) {
        std::string path = join_path(change.path, entry->name);
        if (name.empty() || name == "." || name == ".." || path.size() > longest_path) continue;
        if (entry->is_folder) {
            if (name == ".git" || name == ".svn") continue;
            queue(folder.subfolder(name), {change.source, std::move(path), change.layer, change.mounts_archives});
        } else if (change.mounts_archives && name.ends_with(".pak")) {
            mount_archive(folder, change, path);
        } else {
            add_file(folder, name, {.source = change.source, .source_path = std::move(path), .layer = change.layer});
        }
    }
}

void Layers::apply_deletion(Folder& folder, std::string_view path) const {
    const auto slash = path.find('/');
    const auto inner = folder.folders.find(path.substr(0, slash));
    if (slash != std::string_view::npos) {
        if (inner != folder.folders.end()) queue(*inner->second, {.path = std::string(path.substr(slash + 1))});
        return;
    }
    folder.files.erase(path);
    if (inner != folder.folders.end()) folder.folders.erase(inner);
}

void Layers::add_file(Folder& folder, std::string_view name, File file) const {
    file.path = join_path(folder.path, name);
    file.folder = &folder;
    std::unique_lock lock(mutex_);
    File& added = files_.emplace_back(std::move(file));
    lock.unlock();
    // A source lists its files in order.
    const std::string_view key = std::string_view(added.path).substr(added.path.size() - name.size());
    added.hides = std::exchange(folder.files.try_emplace(folder.files.end(), key)->second, &added);
}

void Layers::mount_archive(Folder& folder, const Folder::Change& holder, const std::string& path) const {
    const File file{.source = holder.source, .source_path = path};
    std::shared_ptr<const FileSystem> files;
    if (const std::string disk_path = file.disk_path(); !disk_path.empty()) {
        files = archive(disk_path, file.display_name()).files;
    } else {
        OpenedArchive opened = open_archive_bytes(holder.source->read(path, largest_held_archive).bytes,
                                                  file.display_name(), checksum_reporter());
        report_error_of(opened, file.display_name());
        files = std::move(opened.files);
    }
    apply(folder, {files.get(), "", holder.layer, false});
    const std::lock_guard lock(mutex_);
    sources_.push_back(std::move(files));
}

const Folder* Layers::find_folder(std::string_view path) const {
    const Folder* folder = &root();
    while (!path.empty()) {
        const auto slash = std::min(path.find('/'), path.size());
        const auto inner = folder->folders.find(path.substr(0, slash));
        if (inner == folder->folders.end()) return nullptr;
        folder = &open(*inner->second);
        path.remove_prefix(std::min(slash + 1, path.size()));
    }
    return folder;
}

const File* Layers::find_file(std::string_view path, const Folder* start) const {
    const std::string whole = index_path(path, start != nullptr ? std::string_view(start->path) : "");
    const Folder* folder = find_folder(parent_of(whole));
    if (folder == nullptr) return nullptr;
    const auto file = folder->files.find(name_of(whole));
    return file != folder->files.end() ? file->second : nullptr;
}

std::vector<const File*> Layers::files_below(const Folder& folder,
                                             const std::function<bool(const Folder&)>& skips) const {
    std::vector<const File*> found;
    std::vector<const Folder*> waiting = {&folder};
    while (!waiting.empty()) {
        const Folder& next = open(*waiting.back());
        waiting.pop_back();
        for (const auto& [name, file] : next.files) found.push_back(file);
        for (auto inner = next.folders.rbegin(); inner != next.folders.rend(); ++inner) {
            if (!skips(*inner->second)) waiting.push_back(inner->second.get());
        }
    }
    return found;
}

const File& Layers::keep(File file, std::shared_ptr<const FileSystem> source) const {
    const std::lock_guard lock(mutex_);
    file.source = source.get();
    sources_.push_back(std::move(source));
    return files_.emplace_back(std::move(file));
}

void Layers::add_finding(Finding finding) const {
    const std::lock_guard lock(mutex_);
    findings_.push_back(std::move(finding));
}

void Layers::refuse_link(const std::string& name, const std::string& reason) const {
    add_finding(
        make_finding(file_rule("refused-link"), {.file = name}, code(name_of(name)) + " was not read: " + reason));
}

std::vector<Finding> Layers::findings() const {
    const std::lock_guard lock(mutex_);
    return findings_;
}

}  // namespace extkit

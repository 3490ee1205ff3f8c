#include "ide/session/session.hpp"

#include <algorithm>
#include <utility>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "base/uri.hpp"
#include "expand/tree.hpp"
#include "extkit/document/folders.hpp"
#include "ide/session/findings.hpp"

namespace extkit::ide {
namespace {

bool is_game_folder(const std::string& folder) {
    return detail::Access::store(Workspace(folder)).is_game_tree();
}

/// A name for a text that has no file, such as `untitled:Untitled-1`.
std::string stand_in_path(std::string uri) {
    std::ranges::replace_if(
        uri, [](char c) { return !is_word_byte(c) && c != '-'; }, '_');
    return absolute_path(uri + ".ext");
}

/// Tools such as Git keep folders of their own within a mod, and write there all the time.
bool is_in_hidden_folder(std::string_view path, std::string_view anchor) {
    return is_within(path, anchor) && parent_of(path).find("/.", anchor.size()) != std::string_view::npos;
}

/// Whether a mod may have come or gone with this file or folder.
bool marks_a_mod(const std::string& path) {
    return same_name(name_of(path), "mod.info") || same_name(name_of(path), "resource") || is_home(path);
}

}  // namespace

void Session::configure(Settings settings, std::vector<OpenFolder> folders) {
    settings_ = std::move(settings);
    folders_ = std::move(folders);
    drop_mods([](const Mod&) { return true; });
    find_folder_mods();
}

void Session::open_folders() {
    are_folders_open_ = true;
    find_folder_mods();
}

void Session::find_folder_mods() {
    if (!are_folders_open_) return;
    const auto before = std::exchange(folder_mods_, {});
    for (const OpenFolder& folder : folders_) {
        // Whoever opens a game's folder is at work on the mods in it.
        const std::string mods = find_entry(folder.path, "mods");
        const bool is_game = !mods.empty() && is_home(folder.path) && find_entry(folder.path, "mod.info").empty();
        std::vector<std::string> found = find_mods_below(is_game ? mods : folder.path);
        if (found.empty() && is_game_folder(folder.path)) found.push_back(folder.path);
        for (const std::string& path : found) {
            if (const std::string anchor = tree_of(path); is_within(path, anchor)) folder_mods_[anchor].push_back(path);
        }
    }
    drop_mods([&](const Mod& mod) { return before.contains(mod.anchor()) != folder_mods_.contains(mod.anchor()); });
}

std::string Session::tree_of(const std::string& path) const {
    const TreeLayout tree = settings_.read.root.empty() ? find_tree(path) : tree_at(settings_.read.root);
    return tree.home.empty() ? tree.root : tree.home;
}

std::string Session::anchor_for(const std::string& path) const {
    const std::string parent(parent_of(path));
    std::string own = tree_of(is_home(parent) ? parent : path);
    if (mods_.contains(own) || folder_mods_.contains(own) || !find_part(own, "extkit.ext").empty()) return own;
    // A file of a base is analysed through the mod above it.
    for (const auto& [anchor, mod] : mods_) {
        if (mod->layers().has_beneath(path)) return anchor;
    }
    if (is_game_folder(own)) return own;
    const auto folder =
        std::ranges::find_if(folders_, [&](const OpenFolder& each) { return is_within(path, each.path); });
    return folder != folders_.end() && !is_game_folder(folder->path) ? folder->path : own;
}

/// Those of the innermost folder that holds the mod, or that is a part of it.
const Settings& Session::settings_for(const std::string& anchor) const {
    const OpenFolder* best = nullptr;
    for (const OpenFolder& folder : folders_) {
        const bool is_part =
            folder_mods_.contains(anchor) && std::ranges::count(folder_mods_.at(anchor), folder.path) > 0;
        if ((is_part || is_within(anchor, folder.path)) && (best == nullptr || folder.path.size() > best->path.size()))
            best = &folder;
    }
    return best != nullptr ? best->settings : settings_;
}

Buffer Session::place_of(const std::string& uri) const {
    if (const auto open = buffers_.find(uri); open != buffers_.end())
        return {
            .uri = uri, .path = open->second.path, .anchor = open->second.anchor, .is_packed = open->second.is_packed};
    const std::optional<std::string> on_disk = path_of_uri(uri);
    const std::string path = on_disk ? absolute_path(*on_disk) : stand_in_path(uri);
    const PackedFile* copied = copies_.original_of(path);
    if (const std::optional<PackedFile> packed = copied != nullptr ? *copied : read_archive_uri(uri))
        return {.uri = uri, .path = packed->name, .anchor = packed->anchor, .is_packed = true};
    return {.uri = uri, .path = path, .anchor = on_disk ? anchor_for(path) : ""};
}

std::string Session::uri_of_packed(PackedFile file, std::string_view bytes) {
    if (uses_archive_uris_) return archive_uri(file);
    const std::string copy = copies_.copy(std::move(file), bytes);
    return copy.empty() ? copy : uri_of_path(copy);
}

void Session::open(const std::string& uri, std::string text, std::optional<std::int32_t> version) {
    if (uri.empty()) return;
    close(uri);
    Buffer placed = place_of(uri);
    Buffer& opened = buffers_[uri] = std::move(placed);
    opened.version = version;
    opened.open(std::move(text));
    for (Mod* mod : mods_with(opened)) mod->take(opened);
    // A mod outlasts its last open file until another is needed, since the next file is likely to be its own too.
    const auto is_idle = [&](const Mod& mod) {
        return !folder_mods_.contains(mod.anchor()) &&
               std::ranges::none_of(buffers_, [&](const auto& each) { return each.second.anchor == mod.anchor(); });
    };
    if (!mods_.contains(opened.anchor)) drop_mods(is_idle);
    // An editor that watches no files has not reported one that another program made.
    drop_mods([&](const Mod& mod) { return mod.has_missed(opened.path); });
}

void Session::change(const std::string& uri, std::span<const TextChange> changes, std::optional<std::int32_t> version) {
    const auto found = buffers_.find(uri);
    if (found == buffers_.end()) return;
    Buffer& changed = found->second;
    changed.version = version;
    for (const TextChange& each : changes) changed.apply(each);
    for (Mod* mod : mods_with(changed)) mod->take(changed);
}

void Session::save(const std::string& uri) {
    if (const Buffer* saved = buffer(uri)) file_changed(saved->path, false);
}

void Session::close(const std::string& uri) {
    const auto closed = buffers_.extract(uri);
    if (!closed) return;
    const std::string& path = closed.mapped().path;
    for (Mod* mod : mods_with(closed.mapped())) mod->release(closed.mapped());
    if (closed.mapped().was_edited && same_name(name_of(path), "extkit.ext")) file_changed(path, false);
}

void Session::file_changed(const std::string& path, bool came_or_went) {
    const Buffer* open = buffer_at(path);
    if (open != nullptr) buffers_.at(open->uri).read_saved();
    const auto lies_below = [&](const auto& entry) { return is_within(entry.first, path); };
    if (came_or_went && (marks_a_mod(path) || std::ranges::any_of(folder_mods_, lies_below))) find_folder_mods();
    for (auto entry = mods_.begin(); entry != mods_.end();) {
        Mod& mod = *(entry++)->second;
        if (!mod.covers(path) || is_in_hidden_folder(path, mod.anchor())) continue;
        if (mod.is_configured_by(path) || lower(path).ends_with(".pak") || mod.has_missed(path) ||
            (came_or_went && !is_file(path))) {
            // It is opened again when it is next needed, so a burst of such changes costs one reading.
            mods_.erase(std::string(mod.anchor()));
            has_lost_mods_ = true;
        } else if (open != nullptr) {
            mod.take(*open);
            mod.settle();
        } else if (mod.store().find_indexed(path) != nullptr) {
            mod.reload(path);
        }
    }
}

std::vector<std::string> Session::open_uris() const {
    std::vector<std::string> uris;
    uris.reserve(buffers_.size());
    for (const auto& entry : buffers_) uris.push_back(entry.first);
    return uris;
}

const Buffer* Session::buffer(const std::string& uri) const {
    const auto found = buffers_.find(uri);
    return found != buffers_.end() ? &found->second : nullptr;
}

const Buffer* Session::buffer_at(const std::string& path) const {
    const auto found =
        std::ranges::find_if(buffers_, [&](const auto& entry) { return same_path(entry.second.path, path); });
    return found != buffers_.end() ? &found->second : nullptr;
}

std::vector<Mod*> Session::mods_with(const Buffer& buffer) const {
    std::vector<Mod*> found = mods();
    std::erase_if(found,
                  [&](Mod* mod) { return mod->anchor() != buffer.anchor && !mod->layers().has_beneath(buffer.path); });
    return found;
}

std::vector<Mod*> Session::mods() const {
    std::vector<Mod*> all;
    all.reserve(mods_.size());
    for (const auto& entry : mods_) all.push_back(entry.second.get());
    return all;
}

Mod& Session::mod_at(const std::string& anchor) {
    if (const auto known = mods_.find(anchor); known != mods_.end()) return *known->second;
    const bool is_open_folder = std::ranges::count(folders_, anchor, &OpenFolder::path) > 0;
    const auto whole = folder_mods_.find(anchor);
    auto mod = std::make_unique<Mod>(anchor, whole != folder_mods_.end() ? whole->second : std::vector<std::string>(),
                                     is_open_folder, settings_for(anchor));
    for (const auto& [uri, each] : buffers_) {
        if (each.anchor == anchor || mod->layers().has_beneath(each.path)) mod->take(each);
    }
    return *(mods_[anchor] = std::move(mod));
}

void Session::drop_mods(const std::function<bool(const Mod&)>& is_dropped) {
    if (std::erase_if(mods_, [&](const auto& entry) { return is_dropped(*entry.second); }) > 0) has_lost_mods_ = true;
}

void Session::drop_stale_mods() {
    drop_mods([](const Mod& mod) { return mod.layers().has_replaced_archive(); });
}

bool Session::check(const Progress& progress) {
    drop_stale_mods();
    for (const auto& entry : folder_mods_) mod_at(entry.first);
    for (const auto& entry : buffers_) mod_at(entry.second.anchor);
    bool was_due = std::exchange(has_lost_mods_, false);
    for (Mod* mod : mods()) {
        if (!mod->is_due()) continue;
        was_due = true;
        std::vector<const Buffer*> own;
        for (const auto& [uri, each] : buffers_) {
            if (each.anchor == mod->anchor()) own.push_back(&each);
        }
        const auto show = [&](std::vector<Finding> findings) {
            return show_findings(*this, *mod, std::move(findings));
        };
        mod->check(own, show, progress);
    }
    return was_due;
}

std::set<std::string> Session::outer_paths() const {
    std::set<std::string> paths;
    for (const auto& [anchor, mod] : mods_) {
        for (const std::string& base : mod->workspace().bases()) paths.insert(absolute_path(base));
        if (!mod->store().tree().home.empty()) paths.insert(anchor);
    }
    std::erase_if(paths, [&](const std::string& path) {
        return std::ranges::any_of(folders_, [&](const OpenFolder& folder) { return is_within(path, folder.path); });
    });
    return paths;
}

}  // namespace extkit::ide

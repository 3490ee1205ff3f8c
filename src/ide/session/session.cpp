#include "ide/session/session.hpp"

#include <algorithm>
#include <utility>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "base/uri.hpp"
#include "expand/tree.hpp"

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

}  // namespace

void Session::configure(Settings settings, std::vector<std::string> folders) {
    settings_ = std::move(settings);
    folders_ = std::move(folders);
    mods_.clear();
}

std::string Session::anchor_for(const std::string& path) const {
    const std::string parent(parent_of(path));
    const TreeLayout tree =
        settings_.read.root.empty() ? find_tree(is_home(parent) ? parent : path) : tree_at(settings_.read.root);
    const std::string& own = tree.home.empty() ? tree.root : tree.home;
    if (mods_.contains(own) || !find_part(own, "extkit.ext").empty()) return own;
    // A file of a base is analysed through the mod above it.
    for (const auto& [anchor, mod] : mods_) {
        if (mod->has_beneath(path)) return anchor;
    }
    if (is_game_folder(own)) return own;
    const auto folder = std::ranges::find_if(folders_, [&](const std::string& each) { return is_within(path, each); });
    return folder != folders_.end() && !is_game_folder(*folder) ? *folder : own;
}

void Session::open(const std::string& uri, std::string text, std::optional<std::int32_t> version) {
    if (uri.empty()) return;
    close(uri);
    Buffer buffer{.uri = uri, .version = version, .text = std::move(text)};
    const std::optional<std::string> path = path_of_uri(buffer.uri);
    buffer.path = path ? absolute_path(*path) : stand_in_path(buffer.uri);
    buffer.learn_encoding();
    if (const ArchiveCopies::Original* original = copies_.original_of(buffer.path)) {
        buffer.anchor = original->anchor;
        buffer.path = original->path;
    } else if (path) {
        buffer.anchor = anchor_for(buffer.path);
    }
    const Buffer& opened = buffers_[uri] = std::move(buffer);
    for (Mod* mod : mods_with(opened)) mod->take(opened);
    if (!mods_.contains(opened.anchor)) drop_idle_mods();
    // An editor that watches no files has not reported one that another program made.
    std::erase_if(mods_, [&](const auto& entry) { return entry.second->has_missed(opened.path); });
}

void Session::change(const std::string& uri, std::span<const TextChange> changes, std::optional<std::int32_t> version) {
    Buffer* changed = buffer(uri);
    if (changed == nullptr) return;
    changed->version = version;
    for (const TextChange& each : changes) changed->apply(each);
    for (Mod* mod : mods_with(*changed)) mod->take(*changed);
}

void Session::save(const std::string& uri) {
    if (const Buffer* saved = buffer(uri)) file_changed(saved->path, false);
}

void Session::close(const std::string& uri) {
    const auto closed = buffers_.extract(uri);
    if (!closed) return;
    const std::string& path = closed.mapped().path;
    for (Mod* mod : mods_with(closed.mapped())) mod->release(path);
    if (closed.mapped().was_edited && same_name(name_of(path), "extkit.ext")) file_changed(path, false);
}

void Session::file_changed(const std::string& path, bool came_or_went) {
    const Buffer* open = buffer_at(path);
    if (open != nullptr) buffers_.at(open->uri).learn_encoding();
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
        } else if (mod.store().find_indexed(path) != nullptr) {
            mod.reload(path);
        }
    }
}

Buffer* Session::buffer(const std::string& uri) {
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
    std::erase_if(found, [&](Mod* mod) { return mod->anchor() != buffer.anchor && !mod->has_beneath(buffer.path); });
    return found;
}

std::vector<Mod*> Session::mods() const {
    std::vector<Mod*> all;
    all.reserve(mods_.size());
    for (const auto& entry : mods_) all.push_back(entry.second.get());
    return all;
}

Mod& Session::mod_of(Buffer& buffer) {
    if (const auto known = mods_.find(buffer.anchor); known != mods_.end()) return *known->second;
    const bool is_open_folder = std::ranges::count(folders_, buffer.anchor) > 0;
    auto mod = std::make_unique<Mod>(buffer.anchor, is_open_folder, settings_);
    for (const auto& [uri, each] : buffers_) {
        if (each.anchor == buffer.anchor || mod->has_beneath(each.path)) mod->take(each);
    }
    return *(mods_[buffer.anchor] = std::move(mod));
}

/// A mod outlasts its last open file, since the next one is likely to be its own too.
void Session::drop_idle_mods() {
    has_lost_mods_ = true;
    std::erase_if(mods_, [&](const auto& mod) {
        return std::ranges::none_of(buffers_, [&](const auto& each) { return each.second.anchor == mod.first; });
    });
}

void Session::check(Mod& mod) {
    std::vector<const Buffer*> own;
    for (const auto& [uri, each] : buffers_) {
        if (each.anchor == mod.anchor()) own.push_back(&each);
    }
    mod.check(own);
}

bool Session::check() {
    for (auto& [uri, each] : buffers_) mod_of(each);
    bool was_due = std::exchange(has_lost_mods_, false);
    for (Mod* mod : mods()) {
        if (!mod->is_due()) continue;
        was_due = true;
        check(*mod);
    }
    return was_due;
}

}  // namespace extkit::ide

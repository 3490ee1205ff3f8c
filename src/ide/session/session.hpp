#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "ide/session/archive_copies.hpp"
#include "ide/session/buffer.hpp"
#include "ide/session/mod.hpp"
#include "ide/session/settings.hpp"

namespace extkit::ide {

/// The editor's open files and the mods that they belong to. Nothing is checked until that is asked for.
class Session {
public:
    /// `settings` hold outside the folders.
    void configure(Settings settings, std::vector<OpenFolder> folders);
    /// From now on the mods in the folders are checked whole, whether a file of theirs is open or not.
    void open_folders();
    /// The editor can ask for the text of an archive's entry, and needs no copy on disk.
    void use_archive_uris() { uses_archive_uris_ = true; }

    /// What the editor does with a file. An unknown URI is ignored.
    void open(const std::string& uri, std::string text, std::optional<std::int32_t> version);
    void change(const std::string& uri, std::span<const TextChange> changes, std::optional<std::int32_t> version);
    void save(const std::string& uri);
    void close(const std::string& uri);
    /// A file or folder has changed on disk; or it was created or deleted, if `came_or_went`.
    void file_changed(const std::string& path, bool came_or_went);

    /// Null if no such file is open.
    [[nodiscard]] const Buffer* buffer(const std::string& uri) const;
    [[nodiscard]] const Buffer* buffer_at(const std::string& path) const;
    [[nodiscard]] std::vector<std::string> open_uris() const;
    /// Where the file of a URI belongs, be it open or not. It has no text.
    [[nodiscard]] Buffer place_of(const std::string& uri) const;
    /// Opens the mod if need be. The reference is valid until a file or a setting changes.
    Mod& mod_at(const std::string& anchor);
    /// Empty if the editor cannot be sent there.
    std::string uri_of_packed(PackedFile file, std::string_view bytes);

    /// Lets go of the mods whose archives have been replaced. Call it before work that reads files.
    void drop_stale_mods();
    /// Brings the findings of every mod up to date, and returns whether there was anything to do.
    bool check(const Progress& progress);
    [[nodiscard]] std::vector<Mod*> mods() const;
    /// The games, mods and archives in use that lie outside the editor's folders, where it watches nothing unasked.
    [[nodiscard]] std::set<std::string> outer_paths() const;

private:
    [[nodiscard]] std::string tree_of(const std::string& path) const;
    [[nodiscard]] std::string anchor_for(const std::string& path) const;
    [[nodiscard]] const Settings& settings_for(const std::string& anchor) const;
    [[nodiscard]] std::vector<Mod*> mods_with(const Buffer& buffer) const;
    void find_folder_mods();
    void drop_mods(const std::function<bool(const Mod&)>& is_dropped);

    Settings settings_;
    std::vector<OpenFolder> folders_;
    std::map<std::string, std::vector<std::string>> folder_mods_;  // The folders to check whole, by their anchor.
    std::map<std::string, Buffer> buffers_;                        // By URI.
    std::map<std::string, std::unique_ptr<Mod>> mods_;             // By anchor.
    ArchiveCopies copies_;
    bool are_folders_open_ = false;
    bool uses_archive_uris_ = false;
    bool has_lost_mods_ = false;
};

}  // namespace extkit::ide

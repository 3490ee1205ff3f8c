#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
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
    /// `folders` are those that are open in the editor.
    void configure(Settings settings, std::vector<std::string> folders);

    /// What the editor does with a file. An unknown URI is ignored.
    void open(const std::string& uri, std::string text, std::optional<std::int32_t> version);
    void change(const std::string& uri, std::span<const TextChange> changes, std::optional<std::int32_t> version);
    void save(const std::string& uri);
    void close(const std::string& uri);
    /// A file or folder has changed on disk; or it was created or deleted, if `came_or_went`.
    void file_changed(const std::string& path, bool came_or_went);

    /// Null if no such file is open.
    [[nodiscard]] Buffer* buffer(const std::string& uri);
    [[nodiscard]] const Buffer* buffer_at(const std::string& path) const;
    /// Opens the mod if need be. The reference is valid until a file or a setting changes.
    Mod& mod_of(Buffer& buffer);

    /// Brings the findings of every mod up to date, and returns whether there was anything to do.
    bool check();
    [[nodiscard]] std::vector<Mod*> mods() const;
    [[nodiscard]] ArchiveCopies& copies() { return copies_; }

private:
    [[nodiscard]] std::string anchor_for(const std::string& path) const;
    [[nodiscard]] std::vector<Mod*> mods_with(const Buffer& buffer) const;
    void drop_idle_mods();
    void check(Mod& mod);

    Settings settings_;
    std::vector<std::string> folders_;
    std::map<std::string, Buffer> buffers_;             // By URI.
    std::map<std::string, std::unique_ptr<Mod>> mods_;  // By anchor.
    ArchiveCopies copies_;
    bool has_lost_mods_ = false;
};

}  // namespace extkit::ide

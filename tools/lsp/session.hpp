#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "lsp/archive_copies.hpp"
#include "lsp/buffer.hpp"
#include "lsp/mod.hpp"
#include "lsp/settings.hpp"

namespace extkit::lsp {

/// The editor's open files and the mods that they belong to. Nothing is checked until that is asked for.
class Session {
public:
    /// `folders` are those that are open in the editor.
    void configure(Settings settings, std::vector<std::string> folders);

    /// These take the parameters of the protocol's notifications.
    void open(const Json& params);
    void change(const Json& params);
    void save(const Json& params);
    void close(const Json& params);
    void change_on_disk(const Json& params);

    /// Null if no such file is open.
    [[nodiscard]] Buffer* buffer(const std::string& uri);
    [[nodiscard]] const Buffer* buffer_at(const std::string& path) const;
    /// Opens the mod if need be. The reference is valid until the next notification.
    Mod& mod_of(Buffer& buffer);

    /// Brings the findings of every mod up to date, and tells whether there was anything to do.
    bool check();
    [[nodiscard]] std::vector<Mod*> mods() const;
    [[nodiscard]] ArchiveCopies& copies() { return copies_; }

private:
    [[nodiscard]] std::string anchor_for(const std::string& path) const;
    [[nodiscard]] std::vector<Mod*> mods_with(const Buffer& buffer) const;
    void file_changed(const std::string& path, bool came_or_went);
    void drop_idle_mods();
    void check(Mod& mod);

    Settings settings_;
    std::vector<std::string> folders_;
    std::map<std::string, Buffer> buffers_;             // by URI
    std::map<std::string, std::unique_ptr<Mod>> mods_;  // by anchor
    ArchiveCopies copies_;
    bool has_lost_mods_ = false;
};

}  // namespace extkit::lsp

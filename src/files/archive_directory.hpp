#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/hash.hpp"
#include "extkit/source/file_system.hpp"
#include "files/zip_reader.hpp"

namespace extkit {

/// The entries of an archive by their paths, in any letter case. Those that can be read are there even if something is
/// wrong with the archive. Immutable, so threads can share it.
class ArchiveDirectory {
public:
    explicit ArchiveDirectory(ZipInput source);

    ZipInput input;
    std::string identity;  ///< See `archive_identity`.
    std::string error;
    bool is_unreadable = false;

    [[nodiscard]] std::vector<FileSystem::Entry> list(std::string_view folder) const;
    /// In the order of the directory.
    [[nodiscard]] std::span<const ZipEntry* const> find(std::string_view path) const;

private:
    struct Contents {
        std::vector<const ZipEntry*> files;  ///< Sorted by name.
        std::vector<std::string_view> folders;
    };

    Contents& make_folder(std::string_view path);

    std::vector<ZipEntry> entries_;
    std::deque<std::string> lowered_paths_;
    std::unordered_map<std::string_view, Contents, TextHash>
        folders_;  ///< By the path in lower case, with its last `/`.
};

}  // namespace extkit

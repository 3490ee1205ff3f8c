#pragma once

#include <map>
#include <string>
#include <string_view>

#include "ide/session/archive_uris.hpp"

namespace extkit::ide {

/// Read-only copies of archive entries in a temporary folder, for an editor that opens only files. They go with
/// this object.
class ArchiveCopies {
public:
    ArchiveCopies() = default;
    ArchiveCopies(const ArchiveCopies&) = delete;
    ArchiveCopies& operator=(const ArchiveCopies&) = delete;
    ~ArchiveCopies();

    /// The path of the entry's copy. Empty if it cannot be written.
    std::string copy(PackedFile original, std::string_view bytes);

    /// Null if `path` is no copy.
    [[nodiscard]] const PackedFile* original_of(const std::string& path) const;

private:
    bool make_folder();

    std::string folder_;
    std::map<std::string, std::string> paths_;  // By anchor, name and contents.
    std::map<std::string, PackedFile> originals_;
};

}  // namespace extkit::ide

#pragma once

#include <map>
#include <string>
#include <string_view>

namespace extkit::ide {

/// Read-only copies of archive entries in a temporary folder, which any editor can open. They go with this object.
class ArchiveCopies {
public:
    struct Original {
        std::string anchor;  ///< Of the mod through which it was reached.
        std::string path;    ///< As that mod's workspace takes it.
    };

    ArchiveCopies() = default;
    ArchiveCopies(const ArchiveCopies&) = delete;
    ArchiveCopies& operator=(const ArchiveCopies&) = delete;
    ~ArchiveCopies();

    /// The path of the copy of the entry that findings call `name`. Empty if it cannot be written.
    std::string copy(const std::string& name, std::string_view bytes, Original original);

    /// Null if `path` is no copy.
    [[nodiscard]] const Original* original_of(const std::string& path) const;

private:
    bool make_folder();

    std::string folder_;
    std::map<std::string, std::string> paths_;  // By anchor, name and contents.
    std::map<std::string, Original> originals_;
};

}  // namespace extkit::ide

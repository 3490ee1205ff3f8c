#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace extkit {

/// Finds changed files by comparing listings, which works alike on every system and on network drives.
class FolderWatch {
public:
    /// Watches the given files, and all files below the given folders.
    explicit FolderWatch(std::vector<std::string> paths);

    /// The files that have changed, appeared or gone since the last call.
    std::vector<std::string> changes();

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
    [[nodiscard]] std::map<std::string, Stamp> look() const;

    std::vector<std::string> paths_;
    std::map<std::string, Stamp> seen_;
};

}  // namespace extkit

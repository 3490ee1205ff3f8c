#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/disk.hpp"

namespace extkit {

/// Finds changed files by comparing listings, which works alike on every system and on network drives.
class FolderWatch {
public:
    /// Watches the given files, and all files below the given folders.
    explicit FolderWatch(std::vector<std::string> paths);

    /// The files that have changed, appeared or gone since the last call.
    std::vector<std::string> changes();

private:
    [[nodiscard]] std::map<std::string, DiskStatus> look() const;

    std::vector<std::string> paths_;
    std::map<std::string, DiskStatus> seen_;
};

}  // namespace extkit

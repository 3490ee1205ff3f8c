#pragma once

// The game's `.pak` and `.pat` archives, which are zip files.

#include <memory>
#include <string>

#include "extkit/source/file_system.hpp"

namespace extkit {

struct OpenedArchive {
    std::shared_ptr<const FileSystem> files;  ///< The entries that can be read, if any. Never null.
    std::string error;                        ///< What is wrong with it, if anything.
};

/// Reads only the directory; an entry is inflated when it is read. Findings call the archive `name`.
OpenedArchive open_archive(const std::string& disk_path, std::string name);

/// The same for an archive that is held in memory.
OpenedArchive open_archive_bytes(std::string bytes, std::string name);

}  // namespace extkit

#pragma once

// The game's `.pak` and `.pat` archives, which are zip files. Paths in them ignore letter case, and of a repeated
// path the last entry wins.

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/source/file_system.hpp"

namespace extkit {

struct OpenedArchive {
    std::shared_ptr<const FileSystem> files;  ///< The entries that can be read, if any. Never null.
    std::string error;                        ///< What is wrong with it, if anything.
    bool is_unreadable = false;               ///< The error came from the system, so the archive may be intact.
};

/// Is given the display name of an entry that does not match its checksum, when that is first read, on any thread.
using ChecksumListener = std::function<void(const std::string&)>;

/// Reads only the directory; an entry is inflated when it is read. Findings call the archive `name`. The file is not
/// kept open. If it is replaced, a read gives the entry as it was listed, or says that the archive has changed.
OpenedArchive open_archive(const std::string& disk_path, std::string name, ChecksumListener listener = {});

class ArchiveDirectory;

/// Opens archives for several indexes of the same layers, and reads the directory of each once. Thread-safe.
class ArchiveOpener {
public:
    /// As `open_archive`. One that has been opened before is as it was listed then.
    OpenedArchive open(const std::string& disk_path, std::string name, ChecksumListener listener);

private:
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<const ArchiveDirectory>> by_path_;
};

/// As `open_archive`, for one that is held in memory.
OpenedArchive open_archive_bytes(std::string bytes, std::string name, ChecksumListener listener = {});

/// A name for the contents of an archive on disk, made of its size, its time and the checksum of its directory. Empty
/// for any other source.
std::string archive_identity(const FileSystem& source);

/// Whether `source` is an archive in which `path` has been read and did not match its checksum.
bool has_wrong_checksum(const FileSystem& source, std::string_view path);

/// The display names of the entries that lose `path` to a later one. None if `source` is not an archive.
std::vector<std::string> replaced_entries(const FileSystem& source, std::string_view path);

}  // namespace extkit

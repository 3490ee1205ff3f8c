#pragma once

// The real disk, with paths as UTF-8 strings. Nothing here throws over a missing or unreadable file.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/source/file_system.hpp"

namespace extkit {

std::filesystem::path to_path(std::string_view utf8);

/// With `/` between the names.
std::string from_path(const std::filesystem::path& path);

/// Absolute, without `.`, `..` or a final slash, and with a capital drive letter. Links stay as they are.
std::string absolute_path(std::string_view path);

/// The one spelling of an absolute Windows path with `/` in it: no `//?/` in front, and a capital drive letter.
std::string usual_windows_path(std::string path);

enum class LetterCase : std::uint8_t { counts, ignored };
inline constexpr LetterCase case_on_disk =
    std::filesystem::path::preferred_separator == '/' ? LetterCase::counts : LetterCase::ignored;

/// Compares only the text of the paths, without asking the disk.
bool same_path(std::string_view a, std::string_view b, LetterCase letter_case = case_on_disk);

/// `folder/name`, or whichever of the two is not empty.
std::string join_path(std::string_view folder, std::string_view name);

/// What precedes and what follows the last `/`. The parent of a bare name is empty.
std::string_view parent_of(std::string_view path);
std::string_view name_of(std::string_view path);

/// Whether `path` is `folder` or lies below it, comparing only the text. Everything lies below the empty folder.
bool is_within(std::string_view path, std::string_view folder, LetterCase letter_case = case_on_disk);

/// The part of `path` after `folder`, which it must be within.
std::string_view path_below(std::string_view path, std::string_view folder);

/// What a path leads to, with links followed. It differs once a file has been written or replaced.
struct DiskStatus {
    enum class Kind : std::uint8_t { missing, file, folder, other };
    Kind kind = Kind::missing;
    std::uint64_t size = 0;
    std::uint64_t written = 0;   ///< In the system's own ticks. Later is larger.
    std::uint64_t identity = 0;  ///< The file's number on its drive, where that is reliable.

    bool operator==(const DiskStatus&) const = default;
};

DiskStatus status_on_disk(const std::string& path);

bool is_folder(std::string_view path);
bool is_file(std::string_view path);

/// Whether the last name of the path is a symbolic link or a junction. MinGW's `std::filesystem` sees neither.
bool is_link(const std::string& path);

/// Absolute, with every link followed. Empty if it leads nowhere.
std::string real_path(const std::string& path);

/// Whether `path` exists and, with the links of both followed, is within `folder`.
bool really_within(const std::string& path, const std::string& folder);

/// The path of the entry of `folder` that has that name in any letter case, or an empty string.
std::string find_entry(std::string_view folder, std::string_view name);

/// Reads a regular file of at most `limit` bytes.
FileSystem::Contents read_from_disk(const std::string& path, std::size_t limit);

/// A part of a file, as it was when `status` was taken.
struct FilePart {
    std::size_t size = 0;  ///< Less than was asked for where the file ends.
    DiskStatus status;
    std::string error;
};

/// Fills `buffer` from `offset` on. The file is open only during the call.
FilePart read_part(const std::string& path, std::uint64_t offset, std::span<char> buffer);

/// The error of a file that is larger than `limit`.
std::string too_large(std::size_t limit);

/// An entry of a folder, as the system lists it.
struct DiskEntry {
    enum class Kind { file, folder, link };
    std::string name;
    Kind kind = Kind::file;
};

/// Lists files, folders and links, but no devices or pipes. Sets `error` if it cannot.
std::vector<DiskEntry> list_on_disk(const std::string& folder, std::string& error);

}  // namespace extkit

#ifdef _WIN32

#include <algorithm>
#include <memory>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include "base/disk.hpp"
#include "base/disk_windows.hpp"

namespace extkit {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// Null on failure. Other programs may go on writing, renaming and deleting the file.
Handle open_shared(const std::string& path, DWORD access, DWORD flags) {
    const HANDLE file =
        CreateFileW(long_form(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                    OPEN_EXISTING, flags, nullptr);
    return {file == INVALID_HANDLE_VALUE ? nullptr : file, CloseHandle};
}

std::uint64_t joined(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32U | low;
}

DiskStatus::Kind kind_from(DWORD attributes) {
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? DiskStatus::Kind::folder : DiskStatus::Kind::file;
}

/// The result has no `identity`, since some network and FAT drives change it each time a file is opened.
DiskStatus status_from(const auto& about) {
    return {.kind = kind_from(about.dwFileAttributes),
            .size = joined(about.nFileSizeHigh, about.nFileSizeLow),
            .written = joined(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime)};
}

DiskStatus status_of_open(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &about))
        return {.kind = DiskStatus::Kind::other};
    return status_from(about);
}

/// Reads until the buffer is full or the file ends.
FilePart fill_from(HANDLE file, std::span<char> buffer) {
    std::size_t filled = 0;
    for (DWORD count = 1; filled < buffer.size() && count > 0; filled += count) {
        const auto wanted = static_cast<DWORD>(std::min<std::size_t>(buffer.size() - filled, 1U << 30U));
        if (!ReadFile(file, buffer.data() + filled, wanted, &count, nullptr)) return {.error = last_windows_error()};
    }
    return {.size = filled};
}

/// Files that OneDrive keeps are reparse points too, but do not stand for another name.
bool stands_for_another_name(const WIN32_FIND_DATAW& entry) {
    return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(entry.dwReserved0);
}

}  // namespace

std::string last_windows_error() {
    switch (const DWORD error = GetLastError()) {
        case ERROR_FILE_NOT_FOUND:
        case ERROR_PATH_NOT_FOUND: return "no such file or directory";
        case ERROR_ACCESS_DENIED: return "permission denied";
        case ERROR_SHARING_VIOLATION: return "another program has locked it";
        case ERROR_DISK_FULL:
        case ERROR_HANDLE_DISK_FULL: return "no space left on device";
        default: return "Windows error " + std::to_string(error);
    }
}

std::wstring long_form(const std::string& path) {
    std::wstring whole = to_path(absolute_path(path)).make_preferred().native();
    if (whole.size() < MAX_PATH - 16 || whole.starts_with(LR"(\\?\)")) return whole;
    return whole.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + whole.substr(1) : LR"(\\?\)" + whole;
}

std::string utf8_of(std::wstring_view wide) {
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr));
    return text;
}

bool is_link(const std::string& path) {
    WIN32_FIND_DATAW found;
    const HANDLE search = FindFirstFileW(long_form(path).c_str(), &found);
    if (search == INVALID_HANDLE_VALUE) return false;
    FindClose(search);
    return stands_for_another_name(found);
}

std::string real_path(const std::string& path) {
    if (path.empty()) return {};
    const Handle file = open_shared(path, 0, FILE_FLAG_BACKUP_SEMANTICS);
    if (!file) return {};
    std::wstring wide(GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0) + 1, L'\0');
    const DWORD length = GetFinalPathNameByHandleW(file.get(), wide.data(), static_cast<DWORD>(wide.size()), 0);
    // Some RAM disks and cloud drives do not support this query.
    if (length == 0 || length >= wide.size()) return is_link(path) ? "" : absolute_path(path);
    std::string real = utf8_of({wide.data(), length});
    std::ranges::replace(real, '\\', '/');
    return usual_windows_path(std::move(real));
}

DiskStatus status_on_disk(const std::string& path) {
    WIN32_FILE_ATTRIBUTE_DATA about;
    if (path.empty() || !GetFileAttributesExW(long_form(path).c_str(), GetFileExInfoStandard, &about)) return {};
    if ((about.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return status_from(about);
    const Handle target = open_shared(path, 0, FILE_FLAG_BACKUP_SEMANTICS);
    return target ? status_of_open(target.get()) : DiskStatus();
}

FileSystem::Contents read_from_disk(const std::string& path, std::size_t limit) {
    const Handle file = open_shared(path, GENERIC_READ, FILE_FLAG_SEQUENTIAL_SCAN);
    if (!file) {
        std::string error = last_windows_error();
        return {.error = is_folder(path) ? "it is a folder" : std::move(error)};
    }
    LARGE_INTEGER size;
    if (GetFileType(file.get()) != FILE_TYPE_DISK || !GetFileSizeEx(file.get(), &size))
        return {.error = "it is not a regular file"};
    if (static_cast<std::uintmax_t>(size.QuadPart) > limit) return {.error = too_large(limit)};

    std::string bytes(static_cast<std::size_t>(size.QuadPart), '\0');
    FilePart part = fill_from(file.get(), bytes);
    bytes.resize(part.size);
    return {.bytes = std::move(bytes), .error = std::move(part.error)};
}

FilePart read_part(const std::string& path, std::uint64_t offset, std::span<char> buffer) {
    const Handle file = open_shared(path, GENERIC_READ, 0);
    LARGE_INTEGER start;
    start.QuadPart = static_cast<LONGLONG>(offset);
    if (!file || !SetFilePointerEx(file.get(), start, nullptr, FILE_BEGIN)) return {.error = last_windows_error()};
    FilePart part = fill_from(file.get(), buffer);
    // The status is read last, so that a write during the read is noticed.
    part.status = status_of_open(file.get());
    return part;
}

std::vector<DiskEntry> list_on_disk(const std::string& folder, std::string& error) {
    WIN32_FIND_DATAW found;
    const HANDLE search = FindFirstFileExW((long_form(folder) + L"\\*").c_str(), FindExInfoBasic, &found,
                                           FindExSearchNameMatch, nullptr, FIND_FIRST_EX_LARGE_FETCH);
    if (search == INVALID_HANDLE_VALUE) {
        error = last_windows_error();
        return {};
    }
    const std::unique_ptr<void, decltype(&FindClose)> closer(search, FindClose);
    std::vector<DiskEntry> entries;
    do {
        const std::wstring_view name = found.cFileName;
        if (name == L"." || name == L"..") continue;
        auto kind =
            (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? DiskEntry::Kind::folder : DiskEntry::Kind::file;
        if (stands_for_another_name(found)) kind = DiskEntry::Kind::link;
        entries.push_back({utf8_of(name), kind});
    } while (FindNextFileW(search, &found));
    return entries;
}

}  // namespace extkit

#endif

#ifdef _WIN32

#include <algorithm>
#include <vector>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include "base/disk_windows.hpp"
#include "files/disk_writing.hpp"

namespace extkit::disk_writing {
namespace {

/// Virus scanners and indexers open a new file for a moment, so a refusal is tried again for about two seconds.
template <typename Call>
std::string with_retries(Call call) {
    constexpr DWORD longest_pause_ms = 1024;
    for (DWORD pause = 1; !call(); pause *= 2) {
        const DWORD error = GetLastError();
        const bool may_pass = error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION ||
                              error == ERROR_LOCK_VIOLATION || error == ERROR_USER_MAPPED_FILE;
        if (!may_pass || pause > longest_pause_ms) return last_windows_error();
        Sleep(pause);
    }
    return {};
}

bool write_all(HANDLE file, std::string_view bytes) {
    while (!bytes.empty()) {
        DWORD written = 0;
        const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1U << 30U));
        if (!WriteFile(file, bytes.data(), size, &written, nullptr)) return false;
        bytes.remove_prefix(written);
    }
    return true;
}

/// The access list of a file; empty if it has none or is not there.
std::vector<char> access_list(const wchar_t* path) {
    DWORD size = 0;
    GetFileSecurityW(path, DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> list(size);
    if (size > 0 && !GetFileSecurityW(path, DACL_SECURITY_INFORMATION, list.data(), size, &size)) list.clear();
    return list;
}

DWORD kept_attributes(const wchar_t* path) {
    const DWORD attributes = GetFileAttributesW(path);
    if (attributes == INVALID_FILE_ATTRIBUTES) return FILE_ATTRIBUTE_NORMAL;
    return FILE_ATTRIBUTE_ARCHIVE | (attributes & (FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM));
}

}  // namespace

FileState state_of(const std::string& path) {
    if (path.empty()) return {};
    const HANDLE file = CreateFileW(long_form(path).c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION) return {};
        return {.exists = true, .obstacle = last_windows_error()};
    }
    BY_HANDLE_FILE_INFORMATION facts = {};
    const bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts);
    CloseHandle(file);
    FileState state = {.exists = true, .hard_links = facts.nNumberOfLinks};
    if (!is_on_disk || (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
        state.obstacle = "it is not a regular file";
    } else if ((facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0) {
        state.obstacle = "it is read-only";
    }
    return state;
}

std::string write_new_file(const std::string& path, std::string_view bytes, const std::string& model) {
    const std::wstring old = long_form(model);
    std::vector<char> access = access_list(old.c_str());
    SECURITY_ATTRIBUTES security = {sizeof(SECURITY_ATTRIBUTES), access.empty() ? nullptr : access.data(), FALSE};
    const HANDLE file = CreateFileW(long_form(path).c_str(), GENERIC_WRITE, 0, &security, CREATE_NEW,
                                    kept_attributes(old.c_str()), nullptr);
    if (file == INVALID_HANDLE_VALUE) return last_windows_error();

    std::string error;
    if (!write_all(file, bytes) || !FlushFileBuffers(file)) error = last_windows_error();
    if (!CloseHandle(file) && error.empty()) error = last_windows_error();
    if (!error.empty()) static_cast<void>(remove_file(path));
    return error;
}

// ReplaceFileW would copy the access list for us, but it moves the old file away before the new one is in place.
std::string move_over(const std::string& from, const std::string& to) {
    const std::wstring source = long_form(from);
    const std::wstring target = long_form(to);
    return with_retries([&] { return MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != 0; });
}

std::string remove_file(const std::string& path) {
    const std::wstring name = long_form(path);
    return with_retries([&] { return DeleteFileW(name.c_str()) != 0; });
}

bool make_folder(const std::string& path, std::string& error) {
    const std::wstring name = long_form(path);
    if (CreateDirectoryW(name.c_str(), nullptr)) return true;
    if (GetLastError() != ERROR_ALREADY_EXISTS) error = last_windows_error();
    return false;
}

void remove_empty_folder(const std::string& path) {
    RemoveDirectoryW(long_form(path).c_str());
}

// Windows cannot lock a folder, so one mutex serves the whole machine. It exists only while someone holds or tries it,
// so being denied another user's mutex means that it is taken.
bool Lock::try_acquire(std::span<const std::string_view> /*files*/) {
    const HANDLE mutex = CreateMutexW(nullptr, FALSE, LR"(Global\extkit-transaction)");
    if (mutex == nullptr) return GetLastError() != ERROR_ACCESS_DENIED;
    const DWORD outcome = WaitForSingleObject(mutex, 0);
    if (outcome != WAIT_OBJECT_0 && outcome != WAIT_ABANDONED) {
        CloseHandle(mutex);
        return false;
    }
    mutex_ = mutex;
    return true;
}

void Lock::release() {
    if (mutex_ == nullptr) return;
    ReleaseMutex(mutex_);
    CloseHandle(mutex_);
    mutex_ = nullptr;
}

}  // namespace extkit::disk_writing

#endif

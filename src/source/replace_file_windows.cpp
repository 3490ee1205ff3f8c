#ifdef _WIN32

#include <algorithm>
#include <vector>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include "source/disk.hpp"
#include "source/replace_file.hpp"

namespace extkit {
namespace {

std::error_code last_error() {
    const DWORD error = GetLastError();
    if (error == ERROR_FILE_EXISTS) return std::make_error_code(std::errc::file_exists);
    return {static_cast<int>(error), std::system_category()};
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

// ReplaceFileW would copy the access list for us, but it moves the old file away before the new one is in place.
std::error_code write_and_swap(const std::string& target, const std::string& spare, std::string_view bytes) {
    const std::wstring to = to_path(target).wstring();
    const std::wstring from = to_path(spare).wstring();
    std::vector<char> access = access_list(to.c_str());
    SECURITY_ATTRIBUTES security = {sizeof(SECURITY_ATTRIBUTES), access.empty() ? nullptr : access.data(), FALSE};
    const HANDLE file =
        CreateFileW(from.c_str(), GENERIC_WRITE, 0, &security, CREATE_NEW, kept_attributes(to.c_str()), nullptr);
    if (file == INVALID_HANDLE_VALUE) return last_error();

    std::error_code error;
    if (!write_all(file, bytes) || !FlushFileBuffers(file)) error = last_error();
    if (!CloseHandle(file) && !error) error = last_error();
    if (!error && !MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING)) error = last_error();
    if (error) DeleteFileW(from.c_str());
    return error;
}

}  // namespace extkit

#endif

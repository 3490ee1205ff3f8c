#ifdef _WIN32

#include <array>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
// Needs windows.h first.
#include <shlobj.h>

#include "base/disk.hpp"
#include "workspace/steam/user_folders.hpp"

namespace extkit::steam {
namespace {

using PathBuffer = std::array<wchar_t, 1024>;

std::string from_environment(const wchar_t* name) {
    PathBuffer path{};
    const DWORD length = GetEnvironmentVariableW(name, path.data(), static_cast<DWORD>(path.size()));
    return length < path.size() ? from_path(path.data()) : "";
}

std::string from_registry(HKEY hive, const wchar_t* key, const wchar_t* name) {
    PathBuffer path{};
    DWORD bytes = sizeof(path);
    const bool found = RegGetValueW(hive, key, name, RRF_RT_REG_SZ, nullptr, path.data(), &bytes) == ERROR_SUCCESS;
    return found ? from_path(path.data()) : "";
}

/// OneDrive and users move these, so they cannot be worked out from the home folder.
std::string known_folder(int id) {
    PathBuffer path{};
    return SHGetFolderPathW(nullptr, id, nullptr, SHGFP_TYPE_CURRENT, path.data()) == S_OK ? from_path(path.data())
                                                                                           : "";
}

}  // namespace

UserFolders user_folders() {
    UserFolders folders = {
        {from_environment(L"EXTKIT_STEAM")}, known_folder(CSIDL_PERSONAL), known_folder(CSIDL_LOCAL_APPDATA)};
    if (!folders.steam.front().empty()) return folders;
    folders.steam = {from_registry(HKEY_CURRENT_USER, LR"(Software\Valve\Steam)", L"SteamPath"),
                     from_registry(HKEY_LOCAL_MACHINE, LR"(SOFTWARE\WOW6432Node\Valve\Steam)", L"InstallPath"),
                     join_path(known_folder(CSIDL_PROGRAM_FILESX86), "Steam")};
    std::erase(folders.steam, std::string());
    return folders;
}

std::string cache_home() {
    return known_folder(CSIDL_LOCAL_APPDATA);
}

}  // namespace extkit::steam

#endif

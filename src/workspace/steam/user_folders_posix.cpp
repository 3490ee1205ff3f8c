#ifndef _WIN32

#include <cstdlib>

#include "base/disk.hpp"
#include "workspace/steam/user_folders.hpp"

namespace extkit::steam {

// The games run under Proton here, which keeps their profiles in the Steam library.
UserFolders user_folders() {
    if (const char* given = std::getenv("EXTKIT_STEAM"); given != nullptr && *given != '\0') return {{given}};
    UserFolders folders;
    const char* const home = std::getenv("HOME");
    if (home == nullptr) return folders;
    for (const char* place :
         {".local/share/Steam", ".steam/steam", ".var/app/com.valvesoftware.Steam/.local/share/Steam",
          "snap/steam/common/.local/share/Steam"}) {
        folders.steam.push_back(join_path(home, place));
    }
    return folders;
}

std::string cache_home() {
    if (const char* given = std::getenv("XDG_CACHE_HOME"); given != nullptr && *given == '/') return given;
    const char* const home = std::getenv("HOME");
    return home != nullptr && *home == '/' ? join_path(home, ".cache") : "";
}

}  // namespace extkit::steam

#endif

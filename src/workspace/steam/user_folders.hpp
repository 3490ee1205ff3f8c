#pragma once

#include <string>
#include <vector>

namespace extkit::steam {

/// Where this user's Steam and game profiles may be. The paths need not exist.
struct UserFolders {
    std::vector<std::string> steam;  ///< Folders that hold `steamapps/`.
    std::string documents;
    std::string local_data;
};

/// Asks the system. If the environment sets EXTKIT_STEAM, that is the one Steam folder.
UserFolders user_folders();

/// Where programs keep their caches. Empty if that is not known.
std::string cache_home();

}  // namespace extkit::steam

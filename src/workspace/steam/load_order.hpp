#pragma once

// Which mods the game mounts before a given one.

#include <string>
#include <vector>

#include "workspace/steam/installs.hpp"

namespace extkit::steam {

struct ModsBeneath {
    std::vector<std::string> homes;   ///< Lowest first.
    std::vector<Finding> missing;     ///< One for each required mod that is not installed.
    std::vector<Finding> unloadable;  ///< One for each mod that the game skips, and for each cycle of requirements.
};

/// The active mods that come before the mod at `home`, and all that it and they require. For a mod that is not active,
/// only what it requires is known.
ModsBeneath mods_beneath(const std::string& home, const Install& install);

/// All active mods, and what they require.
ModsBeneath active_mods(const Install& install);

}  // namespace extkit::steam

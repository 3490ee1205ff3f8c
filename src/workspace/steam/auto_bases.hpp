#pragma once

// What the base `auto` stands for.

#include <optional>
#include <string>
#include <vector>

#include "extkit/document/folders.hpp"
#include "workspace/installation.hpp"
#include "workspace/steam/user_folders.hpp"

namespace extkit::steam {

struct AutoBases {
    std::vector<std::string> bases;  ///< The game, then mods, lowest first. None beneath the game itself.
    std::optional<Game> game;
    std::vector<Finding> missing;     ///< If there is one, `bases` are not all that lies beneath.
    std::vector<Finding> unloadable;  ///< Mods that the game would refuse.
};

/// The layers beneath `tree`. With an empty tree, all that the game would mount. `game` is the user's choice, if any.
AutoBases find_bases(const TreeLayout& tree, std::optional<Game> game, const UserFolders& user);

}  // namespace extkit::steam

#pragma once

// Where Steam has put the games, their Workshop mods and their settings.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/document/workspace.hpp"
#include "workspace/steam/user_folders.hpp"

namespace extkit::steam {

/// One copy of a game. Paths are absolute.
struct Install {
    Game game = Game::as2;
    std::string home;
    std::vector<std::string> workshops;  ///< Folders that hold a mod for each Workshop id.
    std::string options;                 ///< The `options.set` that was written last; empty if there is none.
};

/// The game's name in a message.
std::string_view title_of(Game game);

/// The games in the library that the absolute path `near` lies in, if any, then in the user's libraries.
std::vector<Install> find_installs(std::string_view near, const UserFolders& user);

/// The `game.log` that was written last, by either game if none is given. Empty if there is none.
std::string newest_log(std::optional<Game> game, std::string_view near, const UserFolders& user);

/// A copy of a game that lies outside Steam. It shares the user's profiles.
Install install_at(std::string home, Game game, const UserFolders& user);

}  // namespace extkit::steam

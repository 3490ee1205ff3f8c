#pragma once

// What lies beneath a mod, and naming its game in `extkit.ext`.

#include <optional>
#include <string>
#include <vector>

#include "ide/session/session.hpp"

namespace extkit::ide {

struct ModStatus {
    std::string folder;
    std::string game;  ///< Its title; empty if it is not known.
    std::vector<std::string> bases;
    bool needs_game = false;  ///< It is not known what lies beneath.
    std::vector<Skipped> skipped;
};

/// Of each game tree that is in use.
std::vector<ModStatus> statuses(const Session& session);

struct InstalledGame {
    std::string id;  ///< As `{Game}` takes it.
    std::string title;
    std::string folder;
};

/// The games in Steam that a mod may be for.
std::vector<InstalledGame> installed_games(const Mod& mod);

/// Writes a base into the mod's `extkit.ext`, which is made if need be. `base` is a folder, or the id of an installed
/// game. Returns why it cannot, or an empty string.
std::string name_game(Session& session, const std::string& anchor, const std::string& base);

}  // namespace extkit::ide

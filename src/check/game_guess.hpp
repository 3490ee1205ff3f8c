#pragma once

// Which game a mod is for, where the user has not said.

#include <optional>

#include "diagnostics/diagnostic.hpp"
#include "workspace/store.hpp"

namespace extkit {

/// The game that the store knows, or else the one whose own keys the entities of the top layer use.
std::optional<Game> likely_game(const detail::Store& store);

/// Whether the user, `mod.info` or the whole of the layers show this game. A mod's own files may have been ported.
bool is_sure_of_game(const detail::Store& store, Game game);

/// Completes an `other-game-key`, since a schema does not know which game it was built for.
void name_the_games(Diagnostic& diagnostic, std::optional<Game> checked);

}  // namespace extkit

#pragma once

// Starting a mod.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/document/workspace.hpp"
#include "extkit/load/reader.hpp"
#include "extkit/source/transaction.hpp"

namespace extkit {

/// Adds to `transaction` whichever of `mod.info`, `extkit.ext` and `resource/` the folder lacks, and returns the paths
/// of the new files. The folder need not exist. After an error nothing has been added; a warning says why the game
/// would skip the mod.
[[nodiscard]] Loaded<std::vector<std::string>> start_mod(Transaction& transaction, std::string_view folder, Game game);

/// The game that the mod in a folder indicates, or else that the folder lies in, or else the only one installed.
[[nodiscard]] std::optional<Game> guess_game(std::string_view folder);

}  // namespace extkit

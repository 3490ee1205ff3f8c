#pragma once

// What makes a game skip a mod.

#include <string>
#include <string_view>

#include "workspace/installation.hpp"

namespace extkit {

/// Why the game does not load a mod; empty if it does. Pass no `folder` for a working copy, which may have any name.
std::string why_skipped(Game game, std::string_view folder, const ModInfo& info);

/// The finding that the game skips the mod at `home`.
Finding skipped_mod(const std::string& home, std::string_view why);

}  // namespace extkit

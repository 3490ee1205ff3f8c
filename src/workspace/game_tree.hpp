#pragma once

// Whether a folder is what `/` means to the game.

#include <algorithm>
#include <array>
#include <string_view>

#include "base/disk.hpp"
#include "base/text.hpp"

namespace extkit {

/// Whether `has_folder` finds one of the folders by which the top of a game tree is known, whatever it is called.
template <typename HasFolder>
bool holds_game_folders(HasFolder has_folder) {
    return std::ranges::any_of(std::array<std::string_view, 3>{"properties", "set", "entity"}, has_folder);
}

/// Whether a folder on disk is a `resource/`, or holds what one holds. Letter case makes no difference.
inline bool is_game_root(std::string_view folder) {
    return same_name(name_of(absolute_path(folder)), "resource") ||
           holds_game_folders([&](std::string_view name) { return !find_entry(folder, name).empty(); });
}

}  // namespace extkit

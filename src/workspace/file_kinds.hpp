#pragma once

// What kind of file a path of the index is to the game.

#include <optional>
#include <string>
#include <string_view>

namespace extkit {

inline constexpr std::string_view items_folder = "set/stuff";

/// What follows the last dot of the name; empty if it has none.
std::string_view extension_of(std::string_view path);

/// Whether the file is in the extender format. A file without an extension counts only in the folders where the game
/// reads such files.
bool is_extender_file(std::string_view path);

/// Whether the game loads the file as an item, which also gets the `.presets` of its folder.
bool is_item_file(std::string_view path);

/// Whether the game reads the file only through another: `.inc`, `.ext` and `.presets`.
bool is_fragment_file(std::string_view path);

/// A path that a file writes, in a form that the layers can look up. Nothing if it points into the game's folder
/// outside `resource/`, as `//mods/x` does, or into the user's, as `@x` does.
std::optional<std::string> path_in_layers(std::string_view written);

}  // namespace extkit

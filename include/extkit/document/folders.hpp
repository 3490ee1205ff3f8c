#pragma once

// Where games and mods lie on disk. These functions look only at the names of files and folders.

#include <string>
#include <string_view>
#include <vector>

namespace extkit {

/// The word in `ReadOptions::bases` that stands for the game and its mods as found through Steam.
inline constexpr std::string_view auto_base = "auto";

/// The absolute path of the folder that `/` means for a file or folder, unless `ReadOptions::root` names another.
/// Paths with the same root can share a `Workspace`.
[[nodiscard]] std::string find_root(std::string_view path);

/// The absolute path of the game or mod that a file or folder belongs to, which is the folder that holds `resource/`.
/// Empty if there is none.
[[nodiscard]] std::string find_mod_folder(std::string_view path);

/// The games and mods at any depth below a plain folder, such as a game's `mods`, sorted. Each needs a `Workspace` of
/// its own. There are none if the folder is a game or a mod, or lies below a root.
[[nodiscard]] std::vector<std::string> find_mods_below(std::string_view folder);

}  // namespace extkit

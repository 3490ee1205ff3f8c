#pragma once

// How games and mods are laid out on disk, and the order in which the engine mounts their parts.

#include <optional>
#include <string>
#include <vector>

#include "extkit/document/workspace.hpp"
#include "files/disk_folder.hpp"
#include "files/layers.hpp"

namespace extkit {

/// The folders of one game or mod. Paths are absolute.
struct TreeLayout {
    std::string root;  ///< What `/` means. It need not exist in a mod that has only archives.
    std::string home;  ///< The folder that holds `resource/` and `mod.info`. Empty if the root is not a `resource/`.
};

/// The tree that a file or folder belongs to: the nearest `resource/` at, just inside or above it; else the folder that
/// holds `properties/`, `set/` or `entity/`; else its own folder.
TreeLayout find_tree(std::string_view path);

/// The tree of a folder that the user gave as a root or a base, without looking above it.
TreeLayout tree_at(std::string_view folder);

/// Whether the folder holds `resource/` or `resource.pak`, as a game or a mod does.
bool is_home(std::string_view folder);

/// The path of a part of a game or mod, such as `mod.info`. Empty if it is absent, or a link that leads elsewhere.
std::string find_part(const std::string& home, std::string_view name);

inline constexpr std::size_t largest_description = 1U << 20U;

/// Reads a small file that describes a mod or a profile. The document is empty if the file cannot be read.
Document read_description(const std::string& path);

/// Its top-level blocks and theirs, since some released mods have lines after the outer block.
std::vector<Node> entries_of(const Document& description);

struct Requirement {
    std::string name;  ///< A folder name or `mod_` and a Workshop id, perhaps with `:` and a number.
    Location location;
};

/// What a `mod.info` says.
struct ModInfo {
    std::vector<std::string> deletions;  ///< Paths below `resource/`.
    std::vector<Requirement> required;
    std::string file_id;        ///< Its Workshop id.
    std::int64_t priority = 1;  ///< In Gates of Hell, a higher one is mounted later.
    std::string title;
    std::string min_version;
    std::string max_version;
    std::optional<Game> game;
    bool is_broken = false;  ///< It has no block, or cannot be parsed.
};

/// Empty if the folder has none.
ModInfo read_mod_info(std::string_view home);

struct MountOptions {
    std::size_t layer = 0;
    std::optional<Game> game;       ///< If it is not known, the parts of either game are mounted.
    bool knows_all_layers = false;  ///< A file that has not been mounted does not exist.
};

/// Mounts a game or a mod as one layer. Returns the game that its own files indicate.
std::optional<Game> mount_tree(Layers& layers, const TreeLayout& tree, const Spelling& spelling,
                               const MountOptions& options);

/// The paths of the parts of a game or mod that Gates of Hell does not read.
std::vector<std::string> as2_only_parts(const std::string& home);

/// The game that the files in the index indicate.
std::optional<Game> detect_game(const Layers& layers);

}  // namespace extkit

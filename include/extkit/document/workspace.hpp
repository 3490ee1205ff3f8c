#pragma once

// The files that the game would see, and reading them into documents.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/document/document.hpp"
#include "extkit/source/file_system.hpp"

namespace extkit {

namespace detail {
class Store;
}

enum class Game : std::uint8_t {
    as2,  ///< Men of War: Assault Squad 2
    goh,  ///< Call to Arms: Gates of Hell
};

[[nodiscard]] std::string_view to_string(Game game);

/// Bounds on what an input may cost. Going past one is an error that names it.
struct Limits {
    std::size_t nesting = 1000;                ///< Blocks within blocks, and arithmetic within arithmetic.
    std::size_t depth = 200;                   ///< Includes and macro calls within each other.
    std::size_t file_bytes = 128U << 20U;      ///< The size of one file.
    std::size_t calls = 4'000'000;             ///< Macro calls and includes for one root.
    std::size_t expanded_bytes = 256U << 20U;  ///< The text that they yield for one root.
};

struct ReadOptions {
    /// The layers beneath, lowest first: game installs, mods, `resource/` folders or `.pak` archives. The word `auto`
    /// stands for the game, as found through Steam, and the mods that the tree requires or that are active beneath it.
    std::vector<std::string> bases;
    /// The folder that `/` means. By default it is worked out from the path.
    std::string root;
    /// Nothing lies beneath. With neither this nor a base, a missing file or macro is only a warning.
    bool standalone = false;
    /// The game whose rules apply. By default it is detected.
    std::optional<Game> game;
    /// The flags that are on, as tested by `(mod "name" ...)`.
    std::vector<std::string> flags;
    Limits limits;
};

/// A mod over its bases. Folders are listed, and included files parsed, once, when they are first needed.
///
/// Copies share their state. The const functions may run on many threads at once; the others need exclusive access.
/// Paths are UTF-8: a path on disk, or `res:/properties/human.ext` for the file that wins among the layers.
class Workspace {
public:
    /// The tree that the file or folder at `path` belongs to, over `options.bases`. With an empty path and no
    /// `options.root`, the bases alone.
    explicit Workspace(std::string_view path, ReadOptions options = {});

    /// The given layers, lowest first, over `options.bases`. The top of each is what `/` means.
    explicit Workspace(const std::vector<std::shared_ptr<const FileSystem>>& layers, ReadOptions options = {});

    /// Reads a file as a root. One that cannot be opened gives an empty document with an `unreadable-file` finding.
    [[nodiscard]] Document read(std::string_view path) const;
    /// Reads text as if it were a file at the top of the tree. Findings call it `name`.
    [[nodiscard]] Document read_text(std::string text, std::string_view name = "<text>") const;

    /// Whether `path` names a file in the layers.
    [[nodiscard]] bool contains(std::string_view path) const;
    /// The files in the extender format at or below `path`, sorted, as paths that `read` takes.
    [[nodiscard]] std::vector<std::string> files(std::string_view path) const;

    [[nodiscard]] Game game() const;
    /// The bases of the options, with what was found in place of `auto`.
    [[nodiscard]] const std::vector<std::string>& bases() const;
    /// What has gone wrong so far with the layers themselves, such as a missing base or a damaged archive.
    [[nodiscard]] std::vector<Finding> findings() const;

    /// Forgets what is known of a file that has changed, appeared or gone. Documents already read stay as they are.
    void reload(std::string_view path);
    /// Lets `text` stand in for a file, as for an editor's unsaved buffer, until it is reloaded.
    void set_text(std::string_view path, std::string text);

private:
    friend struct detail::Access;
    explicit Workspace(std::shared_ptr<detail::Store> store) : store_(std::move(store)) {}

    std::shared_ptr<detail::Store> store_;
};

/// Reads one file. To read several of one tree, keep a `Workspace`.
[[nodiscard]] Document read_file(std::string_view path, ReadOptions options = {});

/// Reads text that includes no file.
[[nodiscard]] Document read_text(std::string text);

}  // namespace extkit

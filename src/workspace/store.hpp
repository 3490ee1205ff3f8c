#pragma once

// The inside of a `Workspace`: its layers, and each included file parsed once.

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>

#include "base/spelling_index.hpp"
#include "extkit/document/workspace.hpp"
#include "files/layers.hpp"
#include "syntax/syntax_tree.hpp"
#include "workspace/installation.hpp"
#include "workspace/namesake_index.hpp"

namespace extkit::detail {

struct OpenedFile {
    std::shared_ptr<const ParsedFile> parsed;  ///< Null if the file cannot be read.
    std::string error;
};

/// Thread safety is that of `Workspace`.
class Store {
public:
    using Sources = std::vector<std::shared_ptr<const FileSystem>>;

    /// The layers are the bases, then `sources`, then the tree of `path` or of the root option, if either is given.
    /// `archives` is that of a store that has the same layers among its own.
    Store(std::string path, Sources sources, ReadOptions options,
          std::shared_ptr<ArchiveOpener> archives = std::make_shared<ArchiveOpener>());

    [[nodiscard]] const Layers& layers() const { return *layers_; }
    [[nodiscard]] const ReadOptions& options() const { return options_; }
    /// The top layer's folders. Both are empty if it is not on disk.
    [[nodiscard]] const TreeLayout& tree() const { return tree_; }
    [[nodiscard]] std::size_t layer_count() const { return layer_count_; }
    /// The user has said what lies beneath, so what is not in the layers does not exist.
    [[nodiscard]] bool knows_all_layers() const {
        return options_.standalone || (missing_bases_.empty() && (!options_.bases.empty() || !sources_.empty()));
    }
    /// The top layer is one that the game reads, rather than any folder with files in it.
    [[nodiscard]] bool is_game_tree() const;
    /// Whether the file lies under a `resource/` folder or in an archive.
    [[nodiscard]] bool is_for_the_game(const File& file) const;
    /// Nothing if it was neither given nor can be detected.
    [[nodiscard]] std::optional<Game> game() const;
    /// Increases whenever the layers are rebuilt, which invalidates every `File`.
    [[nodiscard]] std::size_t generation() const { return generation_; }

    /// The file that a user's path names, or null. One on disk is found even if it is hidden or outside the layers.
    [[nodiscard]] const File* find(std::string_view path) const;
    /// The same for an absolute path on disk, among only the files that the layers list.
    [[nodiscard]] const File* find_indexed(const std::string& absolute) const;
    enum class Kinds { extender, all };
    /// The files of those kinds at or below a user's path. A path on disk yields only files that lie there.
    [[nodiscard]] std::vector<const File*> files(std::string_view path, Kinds kinds = Kinds::extender) const;
    /// The files that win their paths. It lists every folder, so it is only for a game tree or a stack of layers.
    [[nodiscard]] std::span<const File* const> all_files() const;
    /// The files of any folder that have this lower-case name, sorted by path.
    [[nodiscard]] std::span<const File* const> namesakes(std::string_view name) const;
    /// For suggestions among the names of the files in a folder.
    [[nodiscard]] const SpellingIndex& file_names(const Folder& folder) const;
    /// A path that `find` turns back into the file.
    [[nodiscard]] static std::string path_of(const File& file);

    /// The bytes of a file in any format, or the unsaved text that stands in for it.
    [[nodiscard]] FileSystem::Contents read(const File& file) const;
    /// Reads and parses a file, and keeps the result for the next caller.
    [[nodiscard]] OpenedFile open(const File& file) const;
    /// The same without keeping it, for a file that is needed once.
    [[nodiscard]] OpenedFile open_once(const File& file) const;

    /// A store of only the lowest `count` layers, which must be fewer than all. While one is held, this store and
    /// those made from it give the same again.
    [[nodiscard]] std::shared_ptr<Store> lowest(std::size_t count) const;

    /// A store of the same layers and staged texts that shares nothing with this one.
    [[nodiscard]] std::shared_ptr<Store> fork() const;
    /// Whether a text stands in for the file.
    [[nodiscard]] bool is_staged(const File& file) const;
    [[nodiscard]] std::vector<const File*> staged_files() const;

    void reload(std::string_view path);
    void set_text(std::string_view path, std::string text);

private:
    /// A folder or an archive on disk that is mounted at the root.
    struct DiskRoot {
        std::string path;
        Spelling spelling;
        std::size_t layer = 0;
    };

    /// What this store shares with those of its lower layers.
    struct Stacks {
        std::mutex mutex;
        std::map<std::size_t, std::weak_ptr<Store>> by_count;
        /// The files that one of them keeps, by layer and name.
        std::map<std::pair<std::size_t, std::string>, std::weak_ptr<const ParsedFile>> parsed;
    };

    [[nodiscard]] TreeLayout find_top_tree() const;
    void replace_auto_base();
    void build(std::shared_ptr<ArchiveOpener> archives = std::make_shared<ArchiveOpener>());
    void mount_all(std::optional<Game> game);
    void mount_on_disk(const std::string& typed, const TreeLayout& tree, std::optional<Game> game);
    [[nodiscard]] const DiskRoot* root_of(const std::string& absolute) const;
    [[nodiscard]] OpenedFile find_or_parse(const File& file, bool will_be_kept) const;
    [[nodiscard]] const File* keep_unindexed(const std::string& absolute, std::string_view typed) const;

    std::string path_;
    Sources sources_;
    ReadOptions options_;
    std::map<std::string, std::string, std::less<>> texts_;  // Replacement texts, by the file's `identity`.
    std::vector<Finding> missing_bases_;                     // What `auto` did not find.
    std::vector<Finding> unloadable_mods_;                   // What `auto` found and the game would refuse.
    std::size_t generation_ = 0;

    std::shared_ptr<ArchiveOpener> archives_;
    std::shared_ptr<Layers> layers_;
    TreeLayout tree_;
    std::vector<DiskRoot> disk_roots_;
    std::vector<std::string> mounted_bases_;
    std::size_t layer_count_ = 0;
    std::optional<Game> declared_game_;
    std::optional<Game> mounted_game_;  // If set, only this game's parts are mounted.
    bool has_as2_only_parts_ = false;

    std::shared_ptr<Stacks> stacks_;
    bool is_lower_stack_ = false;
    mutable std::mutex mutex_;
    mutable std::unordered_map<const File*, OpenedFile> opened_;
    mutable std::map<std::string, const File*> unindexed_;
    mutable std::optional<std::vector<const File*>> all_files_;
    mutable std::optional<NamesakeIndex> by_name_;
    mutable std::unordered_map<const Folder*, SpellingIndex> file_names_;
};

}  // namespace extkit::detail

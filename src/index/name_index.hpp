#pragma once

// Every name of all layers: who declares it and who uses it. It asks for the symbols of a root only when a question
// needs them, so checking one unit does not read the whole game.

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "index/include_graph.hpp"
#include "index/item_table.hpp"
#include "index/name_table.hpp"
#include "schema/schema.hpp"
#include "workspace/store.hpp"

namespace extkit {

/// Walks roots for the index, and keeps their symbols until a file that they read changes.
class SymbolSource {
public:
    /// One for each file, or null for one that cannot be read. Those that are not known yet are walked in parallel.
    virtual std::vector<const RootSymbols*> symbols_of(std::span<const File* const> files) = 0;
    /// The same for readings that have `has_only_declarations`, which are kept apart from the others. They have at
    /// least those of `kind`.
    virtual std::vector<const RootSymbols*> declarations_of(std::span<const File* const> files,
                                                            const NameKind& kind) = 0;
    /// The files to choose among outside a game tree, where the root may be any folder and is not listed.
    [[nodiscard]] virtual std::vector<const File*> given_files() const = 0;

protected:
    ~SymbolSource() = default;
};

/// A root with the files that share its names: a mission with its map, an entity with its model.
struct Scope {
    std::vector<const RootSymbols*> roots;  ///< The first is the root itself.
    bool is_complete = true;                ///< False if one of them is missing, or could not be read in full.

    /// The first of that kind of file, or null.
    [[nodiscard]] const RootSymbols* find(std::string_view file_kind) const;
};

/// The files that the `With` of a kind finds beside one of its files.
std::vector<const File*> companions_of(const Layers& layers, const File& file, const FileKind& kind);

/// For one thread at a time. What it hands out is valid until `forget_symbols`.
class NameIndex {
public:
    NameIndex(const detail::Store& store, const Schema& schema, const IncludeGraph& includes, SymbolSource& source)
        : store_(store), schema_(schema), includes_(includes), source_(source) {}

    [[nodiscard]] const Schema& schema() const { return schema_; }
    [[nodiscard]] const Layers& layers() const { return store_.layers(); }
    [[nodiscard]] const IncludeGraph& includes() const { return includes_; }

    /// Call this before the symbols of any root change. What rests on the names of files alone is kept.
    void forget_symbols();

    /// Null if it cannot be read.
    const RootSymbols* root(const File& file) { return source_.symbols_of(std::array{&file}).front(); }
    std::vector<const RootSymbols*> roots(std::span<const File* const> files) { return source_.symbols_of(files); }
    /// The files of a kind that win their paths, lowest layer first and then by path.
    const std::vector<const File*>& files_of(const FileKind& kind);
    /// Those of them that nothing includes and that the game loads.
    const std::vector<const RootSymbols*>& roots_of(const FileKind& kind);
    /// The files of those roots, for a caller that needs only some of them.
    [[nodiscard]] std::vector<const File*> loaded_roots(const FileKind& kind);
    /// `roots_of` with the fragments and unloaded files that nothing includes, in which a name can still be written.
    std::vector<const RootSymbols*> all_roots_of(const FileKind& kind);
    /// `roots_of` by the kind's name. Empty if there is no such kind.
    const std::vector<const RootSymbols*>& roots_of(std::string_view kind);

    const Scope& scope_of(const RootSymbols& root);
    /// Walks the files that join any of these roots, all at once.
    void prepare_scopes(std::span<const RootSymbols* const> roots);

    /// What one root declares of a kind.
    const NameTable& names_in(const RootSymbols& root, const NameKind& kind);
    /// What the whole game declares of a kind, but for items and for paths, which are looked up.
    const NameTable& names(const NameKind& kind);
    /// The same for a caller that wants only their places. It is quicker where the roots have not been read.
    const NameTable& declared_names(const NameKind& kind);
    /// The tables in which a name is sought from a root. There are several if other files join it.
    std::vector<const NameTable*> tables_for(const RootSymbols& root, const NameKind& kind);

    /// By their file names alone, which is enough for nearly every query.
    const ItemTable& item_names();
    /// With the tags that they declare, which takes reading all of them.
    const ItemTable& items();

    /// The paths that a name of a kind with `is_path` may stand for, as a file would write them.
    [[nodiscard]] static std::vector<std::string> paths_for(const NameKind& kind, std::string_view name);
    /// The one that comes from one of the kind's patterns.
    [[nodiscard]] static std::string path_for(const NameKind& kind, std::string_view name, const PathPattern& pattern);
    /// The file that such a name stands for when `folder` is where relative paths start. For a folder, any file in it.
    [[nodiscard]] const File* find_path(const NameKind& kind, std::string_view name, const Folder* folder) const;
    /// The same for a use: from the folder of its root, or else of a file through which it came.
    [[nodiscard]] const File* find_path(const RootSymbols& root, const Symbol& use) const;

    /// What a use refers to. Empty for a name that is built in, as for one that is unknown.
    std::vector<Declaration> declarations(const RootSymbols& root, const Symbol& use);
    /// Whether a use is declared or built in. It is quicker than `declarations`.
    bool resolves(const RootSymbols& root, const Symbol& use);

private:
    [[nodiscard]] std::vector<NameTable::NamedFile> named_files(const NameKind& kind);
    [[nodiscard]] std::vector<const File*> files_matching(const PathPattern& pattern);
    /// Sets `is_complete` to false if one is missing.
    [[nodiscard]] std::vector<const File*> joined_files(const RootSymbols& root, bool& is_complete) const;

    const detail::Store& store_;
    const Schema& schema_;
    const IncludeGraph& includes_;
    SymbolSource& source_;

    std::unordered_map<const Folder*, std::vector<const File*>> files_below_;
    std::unordered_map<const FileKind*, std::vector<const File*>> files_;
    std::optional<ItemTable> item_names_;
    NameTable no_names_;
    std::unordered_map<const NameKind*, NameTable> names_;
    std::unordered_map<const NameKind*, NameTable> declared_names_;

    std::unordered_map<const FileKind*, std::vector<const RootSymbols*>> roots_;
    std::unordered_map<const RootSymbols*, Scope> scopes_;
    std::unordered_map<const RootSymbols*, std::map<const NameKind*, NameTable>> names_in_roots_;
    std::optional<ItemTable> items_;
    bool items_are_current_ = false;
};

}  // namespace extkit

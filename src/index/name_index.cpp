#include "index/name_index.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

void sort_by_layer(std::vector<const File*>& files) {
    std::ranges::sort(files, [](const File* a, const File* b) {
        return std::tie(a->layer, a->path, a) < std::tie(b->layer, b->path, b);
    });
    files.erase(std::unique(files.begin(), files.end()), files.end());
}

bool is_built_in(const NameKind& kind, std::string_view name) {
    return std::ranges::any_of(kind.built_in, [&](const std::string& known) {
        return kind.case_matters ? known == name : same_name(known, name);
    });
}

}  // namespace

std::vector<const File*> companions_of(const Layers& layers, const File& file, const FileKind& kind) {
    const std::string_view name = name_of(file.path);
    std::vector<const File*> files;
    for (const PathPattern& companion : kind.companions) {
        if (const File* found = layers.find_file(companion.with(name.substr(0, name.rfind('.'))), file.folder))
            files.push_back(found);
    }
    return files;
}

const RootSymbols* Scope::find(std::string_view file_kind) const {
    const auto found = std::ranges::find_if(
        roots, [&](const RootSymbols* root) { return root->kind != nullptr && root->kind->name == file_kind; });
    return found != roots.end() ? *found : nullptr;
}

void NameIndex::forget_symbols() {
    std::erase_if(names_, [](const auto& entry) { return !entry.first->declared_in.empty(); });
    declared_names_.clear();
    roots_.clear();
    scopes_.clear();
    names_in_roots_.clear();
    items_are_current_ = false;
    if (store_.is_game_tree()) return;
    files_.clear();
    names_.clear();
}

std::vector<const File*> NameIndex::files_matching(const PathPattern& pattern) {
    const auto matching = [&](const std::vector<const File*>& all) {
        std::vector<const File*> files;
        std::ranges::copy_if(all, std::back_inserter(files), [&](const File* file) {
            return pattern.has_name() ? pattern.name_in(file->path).has_value() : pattern.matches(file->path);
        });
        return files;
    };
    if (pattern.fixed_folder().empty() && !store_.is_game_tree() && store_.layer_count() < 2)
        return matching(source_.given_files());
    const Folder* folder = store_.layers().find_folder(pattern.fixed_folder());
    if (folder == nullptr) return {};
    const auto [entry, is_new] = files_below_.try_emplace(folder);
    if (is_new) entry->second = store_.layers().files_below(*folder);
    return matching(entry->second);
}

const std::vector<const File*>& NameIndex::files_of(const FileKind& kind) {
    const auto [entry, is_new] = files_.try_emplace(&kind);
    if (!is_new) return entry->second;
    for (const PathPattern& pattern : kind.paths) {
        for (const File* file : files_matching(pattern)) {
            if ((pattern.has_fixed_end() || is_extender_file(file->path)) && schema_.kind_of_file(file->path) == &kind)
                entry->second.push_back(file);
        }
    }
    sort_by_layer(entry->second);
    return entry->second;
}

std::vector<const File*> NameIndex::loaded_roots(const FileKind& kind) {
    if (kind.is_unloaded) return {};
    std::vector<const File*> files = files_of(kind);
    std::erase_if(files,
                  [&](const File* file) { return !includes_.includers(file).empty() || is_fragment_file(file->path); });
    return files;
}

const std::vector<const RootSymbols*>& NameIndex::roots_of(const FileKind& kind) {
    const auto [entry, is_new] = roots_.try_emplace(&kind);
    if (!is_new) return entry->second;
    entry->second = source_.symbols_of(loaded_roots(kind));
    std::erase(entry->second, nullptr);
    return entry->second;
}

std::vector<const RootSymbols*> NameIndex::all_roots_of(const FileKind& kind) {
    std::vector<const File*> files = files_of(kind);
    std::erase_if(files, [&](const File* file) { return !includes_.includers(file).empty(); });
    std::vector<const RootSymbols*> roots = source_.symbols_of(files);
    std::erase(roots, nullptr);
    return roots;
}

const std::vector<const RootSymbols*>& NameIndex::roots_of(std::string_view kind) {
    const FileKind* known = schema_.file_kind(kind);
    return known != nullptr ? roots_of(*known) : roots_[nullptr];
}

std::vector<const File*> NameIndex::joined_files(const RootSymbols& root, bool& is_complete) const {
    std::vector<const File*> files;
    for (const Symbol& symbol : root.all()) {
        if (!symbol.binding->joins) continue;
        const File* file = find_path(root, symbol);
        if (file != nullptr) files.push_back(file);
        if (file == nullptr) is_complete = false;
    }
    if (root.kind != nullptr)
        std::ranges::copy(companions_of(store_.layers(), *root.file, *root.kind), std::back_inserter(files));
    return files;
}

void NameIndex::prepare_scopes(std::span<const RootSymbols* const> roots) {
    std::vector<const File*> files;
    bool ignored = true;
    for (const RootSymbols* root : roots) {
        if (!scopes_.contains(root)) std::ranges::copy(joined_files(*root, ignored), std::back_inserter(files));
    }
    sort_by_layer(files);
    source_.symbols_of(files);
}

const Scope& NameIndex::scope_of(const RootSymbols& root) {
    const auto [entry, is_new] = scopes_.try_emplace(&root, Scope{{&root}});
    Scope& scope = entry->second;
    // Real scopes have two or three files.
    constexpr std::size_t most_joined = 64;
    for (std::size_t i = 0; is_new && i < scope.roots.size(); ++i) {
        if (scope.roots[i]->is_incomplete) scope.is_complete = false;
        for (const RootSymbols* joined : source_.symbols_of(joined_files(*scope.roots[i], scope.is_complete))) {
            if (joined == nullptr || scope.roots.size() == most_joined) {
                scope.is_complete = false;
            } else if (std::ranges::count(scope.roots, joined) == 0) {
                scope.roots.push_back(joined);
            }
        }
    }
    return scope;
}

const NameTable& NameIndex::names_in(const RootSymbols& root, const NameKind& kind) {
    if (!root.may_declare(kind) && !root.is_incomplete) return no_names_;
    const std::array roots = {&root};
    return names_in_roots_[&root]
        .try_emplace(&kind, kind, std::span<const NameTable::NamedFile>(), roots)
        .first->second;
}

std::vector<NameTable::NamedFile> NameIndex::named_files(const NameKind& kind) {
    std::vector<NameTable::NamedFile> named;
    for (const PathPattern& pattern : kind.paths) {
        if (!pattern.is_absolute()) continue;
        std::vector<const File*> files = files_matching(pattern);
        sort_by_layer(files);
        for (const File* file : files) named.push_back({pattern.name_in(file->path).value_or(""), file});
    }
    return named;
}

const NameTable& NameIndex::names(const NameKind& kind) {
    const auto [entry, is_new] = names_.try_emplace(&kind);
    if (!is_new || kind.matches_tags) return entry->second;
    std::vector<const RootSymbols*> roots;
    for (const FileKind* file_kind : kind.declared_in)
        std::ranges::copy(roots_of(*file_kind), std::back_inserter(roots));
    return entry->second = NameTable(kind, named_files(kind), roots);
}

const NameTable& NameIndex::declared_names(const NameKind& kind) {
    const auto [entry, is_new] = declared_names_.try_emplace(&kind);
    if (!is_new || kind.matches_tags) return entry->second;
    std::vector<const File*> files;
    for (const FileKind* file_kind : kind.declared_in)
        std::ranges::copy(loaded_roots(*file_kind), std::back_inserter(files));
    std::vector<const RootSymbols*> roots = source_.declarations_of(files, kind);
    std::erase(roots, nullptr);
    return entry->second = NameTable(kind, named_files(kind), roots);
}

std::vector<const NameTable*> NameIndex::tables_for(const RootSymbols& root, const NameKind& kind) {
    if (kind.scope == NameKind::Scope::game) return {&names(kind)};
    std::vector<const NameTable*> tables;
    for (const RootSymbols* each : scope_of(root).roots) tables.push_back(&names_in(*each, kind));
    return tables;
}

const ItemTable& NameIndex::item_names() {
    if (item_names_) return *item_names_;
    const Folder* folder = store_.layers().find_folder(items_folder);
    std::vector<const File*> files =
        folder != nullptr ? store_.layers().files_below(*folder) : std::vector<const File*>();
    std::erase_if(files, [](const File* file) { return !is_item_file(file->path); });
    std::ranges::sort(files, {}, &File::path);
    return item_names_.emplace(files);
}

const ItemTable& NameIndex::items() {
    if (items_ && items_are_current_) return *items_;
    // Few edits change a tag, and the table has the suggestions that were made from it.
    std::vector<ItemTable::Declared> declared = ItemTable::declared_in(source_.symbols_of(item_names().files()));
    items_are_current_ = true;
    return items_ && items_->declared() == declared ? *items_ : items_.emplace(item_names(), std::move(declared));
}

std::string NameIndex::path_for(const NameKind& kind, std::string_view name, const PathPattern& pattern) {
    std::string aliased;
    std::string_view meant = name;
    for (const NameKind::Alias& alias : kind.aliases) {
        if (name.starts_with(alias.written)) meant = aliased = concat({alias.meant, name.substr(alias.written.size())});
    }
    // A name that starts at the root does so whichever folder its kind usually lies in.
    const bool is_rooted = meant.starts_with('/') && pattern.is_absolute() && pattern.fixed_folder().empty();
    return pattern.with(is_rooted ? meant.substr(1) : meant);
}

std::vector<std::string> NameIndex::paths_for(const NameKind& kind, std::string_view name) {
    std::vector<std::string> paths;
    paths.reserve(kind.paths.size());
    for (const PathPattern& pattern : kind.paths) paths.push_back(path_for(kind, name, pattern));
    return paths;
}

const File* NameIndex::find_path(const NameKind& kind, std::string_view name, const Folder* folder) const {
    const Layers& layers = store_.layers();
    for (const PathPattern& pattern : kind.paths) {
        const std::optional<std::string> path = path_in_layers(path_for(kind, name, pattern));
        if (!path) continue;
        if (!path->ends_with('/')) {
            if (const File* file = layers.find_file(*path, folder)) return file;
        } else if (const Folder* named = layers.find_folder(index_path(*path, folder != nullptr ? folder->path : ""))) {
            if (const std::vector<const File*> files = layers.files_below(*named); !files.empty()) return files.front();
        }
    }
    return nullptr;
}

const File* NameIndex::find_path(const RootSymbols& root, const Symbol& use) const {
    const NameKind& kind = use.kind();
    const File* file = find_path(kind, root.name(use), root.file->folder);
    if (file != nullptr || !use.trace || std::ranges::all_of(kind.paths, &PathPattern::is_absolute)) return file;
    // The folder of the template that holds it serves too, as for the stance graph beside `human.ext`.
    std::vector<std::string_view> holders = {root.place(use).name()};
    for (const TraceStep* step = use.trace.get(); step != nullptr; step = step->outer.get())
        holders.push_back(step->place.name());
    const File* best = nullptr;
    for (const File* included : root.reached) {
        const File* found = best == nullptr || included->path < best->path
                                ? find_path(kind, root.name(use), included->folder)
                                : nullptr;
        if (found != nullptr && std::ranges::count(holders, included->display_name()) > 0)
            std::tie(file, best) = std::tie(found, included);
    }
    return file;
}

std::vector<Declaration> NameIndex::declarations(const RootSymbols& root, const Symbol& use) {
    std::vector<Declaration> found;
    if (use.kind().matches_tags) {
        for (const File* item : (item_names().has(root.key(use)) ? item_names() : items()).find(root.key(use)))
            found.push_back({item});
    } else if (use.kind().is_path()) {
        if (const File* file = find_path(root, use)) found.push_back({file});
    } else {
        for (const NameTable* table : tables_for(root, use.kind()))
            std::ranges::copy(table->find(root.key(use)), std::back_inserter(found));
    }
    return found;
}

bool NameIndex::resolves(const RootSymbols& root, const Symbol& use) {
    const NameKind& kind = use.kind();
    const std::string_view key = root.key(use);
    if (is_built_in(kind, root.name(use))) return true;
    if (kind.matches_tags) return item_names().has(key) || items().has(key) || ItemTable::tags_in(key).empty();
    if (kind.is_path()) return find_path(root, use) != nullptr;
    if (kind.scope == NameKind::Scope::game) return !names(kind).find(key).empty();
    return use.declares() || use.has_own_declaration ||
           std::ranges::any_of(scope_of(root).roots, [&](const RootSymbols* each) {
               return each != &root && !names_in(*each, kind).find(key).empty();
           });
}

}  // namespace extkit

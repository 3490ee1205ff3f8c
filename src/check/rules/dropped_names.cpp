#include "check/rules/dropped_names.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>

#include "base/parallel.hpp"

namespace extkit {
namespace {

/// The files among those that a root reads which replace one of a lower layer.
void add_replacements(const RootSymbols& root, std::vector<const File*>& files) {
    const auto add = [&](const File* file) {
        if (file->hides != nullptr && file->hides->layer < file->layer) files.push_back(file);
    };
    add(root.file);
    std::ranges::for_each(root.reached, add);
}

/// The layers just beneath the mod are also checked by themselves, so their roots are read in full, and only once.
const NameTable& names_beneath(ModContext& mod, NameIndex& lower, std::size_t count, const NameKind& kind) {
    const NameKind& same = *lower.schema().name_kind(kind.name);
    return count + 1 == mod.run.store().layer_count() ? lower.names(same) : lower.declared_names(same);
}

/// The declarations of the same name in the lowest `count` layers, for the root at the same path.
std::vector<Declaration> declarations_beneath(ModContext& mod, std::size_t count, const RootSymbols& root,
                                              const Symbol& use) {
    NameIndex& lower = mod.index_beneath(count);
    const NameKind* kind = lower.schema().name_kind(use.kind().name);
    const std::string_view key = root.key(use);
    std::vector<Declaration> found;
    if (kind->matches_tags) {
        for (const File* item : lower.items().find(key)) found.push_back({item});
    } else if (kind->is_path()) {
        if (const File* file =
                lower.find_path(*kind, root.name(use), lower.layers().find_folder(root.file->folder->path)))
            found.push_back({file});
    } else if (kind->scope == NameKind::Scope::game) {
        std::ranges::copy(names_beneath(mod, lower, count, *kind).find(key), std::back_inserter(found));
    } else if (const File* file = lower.layers().find_file(root.file->path)) {
        const RootSymbols* same = lower.root(*file);
        for (const NameTable* table :
             same != nullptr ? lower.tables_for(*same, *kind) : std::vector<const NameTable*>())
            std::ranges::copy(table->find(key), std::back_inserter(found));
    }
    return found;
}

}  // namespace

DroppedNames::Suspects DroppedNames::suspects_among(const std::vector<const RootSymbols*>& roots,
                                                    const NameKind& kind) const {
    Suspects suspects;
    for (const RootSymbols* root : roots) add_replacements(*root, suspects.replacements);
    std::set<std::size_t, std::greater<>> counts;
    for (const File* file : suspects.replacements) counts.insert(file->layer);
    const std::size_t layer_count = mod_.run.store().layer_count();
    if (!kind.paths.empty() && layer_count > 1 && !mod_.run.deletions().empty()) counts.insert(layer_count - 1);
    suspects.layer_counts.assign(counts.begin(), counts.end());
    return suspects;
}

const DroppedNames::Suspects& DroppedNames::suspects_in_game(const NameKind& kind) {
    const auto [entry, is_new] = in_game_.try_emplace(&kind);
    if (!is_new) return entry->second;
    std::vector<const RootSymbols*> roots;
    for (const FileKind* file_kind : kind.declared_in)
        std::ranges::copy(mod_.index.roots_of(*file_kind), std::back_inserter(roots));
    entry->second = suspects_among(roots, kind);

    // Most names are in no layer, so all stacks will be read. Each may have one large root, so they are read at once.
    const std::vector<std::size_t>& counts = entry->second.layer_counts;
    for_each_parallel(kind.is_path() ? 0 : counts.size(), mod_.run.options().threads,
                      [&](std::size_t i) { names_beneath(mod_, mod_.index_beneath(counts[i]), counts[i], kind); });
    return entry->second;
}

std::optional<DroppedDeclaration> DroppedNames::find(const RootSymbols& root, const Symbol& use) {
    const bool is_local = use.kind().scope == NameKind::Scope::root;
    const Suspects local = is_local ? suspects_among(mod_.index.scope_of(root).roots, use.kind()) : Suspects();
    const Suspects& suspects = is_local ? local : suspects_in_game(use.kind());
    const std::vector<const File*>& replacements = suspects.replacements;
    for (const std::size_t count : suspects.layer_counts) {
        for (const Declaration& found : declarations_beneath(mod_, count, root, use)) {
            const FileRange place = found.place();
            if (found.symbol == nullptr) return DroppedDeclaration{nullptr, place};
            // The file that held it, or else the one that no longer includes that.
            const auto hides_holder = [&](const File* file) {
                return file->layer == count && file->hides->display_name() == place.name();
            };
            const auto hides_includer = [&](const File* file) {
                bool is_on_the_way = file->path == found.file->path;
                for (const TraceStep* step = found.symbol->trace.get(); step != nullptr; step = step->outer.get())
                    is_on_the_way = is_on_the_way || step->place.name() == file->hides->display_name();
                return file->layer == count && is_on_the_way;
            };
            auto replacement = std::ranges::find_if(replacements, hides_holder);
            if (replacement == replacements.end()) replacement = std::ranges::find_if(replacements, hides_includer);
            if (replacement != replacements.end()) return DroppedDeclaration{*replacement, place};
        }
    }
    return std::nullopt;
}

}  // namespace extkit

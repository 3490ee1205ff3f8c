#include "index/name_search.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/disk.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

template <typename Visit>
void for_each_symbol(NameIndex& index, const std::vector<const FileKind*>& file_kinds, const NameKind& kind,
                     Visit visit) {
    for (const FileKind* file_kind : file_kinds) {
        for (const RootSymbols* root : index.roots_of(*file_kind)) {
            for (const Symbol& symbol : root->all()) {
                if (&symbol.kind() == &kind) visit(*root, symbol);
            }
        }
    }
}

/// Collects the places of one name, each once however many roots read it.
class Places {
public:
    void add_declaration(const FileRange& place) {
        if (is_new(place, true)) found_.declarations.push_back(place.location());
    }

    void add_use(const RootSymbols& root, const Symbol& use) {
        if (is_new(root.place(use), false)) found_.uses.push_back({root.place(use).location(), use.is_exact});
    }

    NamePlaces take(std::string kind, std::string name) {
        const auto order = [](const Location& at) { return std::tie(at.file, at.offset); };
        std::ranges::sort(found_.declarations, {}, order);
        std::ranges::sort(found_.uses, {}, [&](const NameUse& use) { return order(use.location); });
        found_.kind = std::move(kind);
        found_.name = std::move(name);
        return std::move(found_);
    }

private:
    bool is_new(const FileRange& place, bool declares) {
        return seen_.emplace(place.name(), place.offset, declares).second;
    }

    NamePlaces found_;
    std::set<std::tuple<std::string, std::uint32_t, bool>> seen_;
};

NamePlaces find_of_kind(NameIndex& index, const NameKind& kind, std::string_view name) {
    const std::string key = kind.case_matters ? std::string(name) : lower(name);
    Places places;
    std::vector<const File*> items;
    if (kind.matches_tags) items = index.items().find(key);
    for (const File* item : items) places.add_declaration(Declaration{item}.place());
    if (!kind.paths.empty()) {
        for (const Declaration& each : index.names(kind).find(key)) places.add_declaration(each.place());
    }
    for_each_symbol(index, kind.declared_in, kind, [&](const RootSymbols& root, const Symbol& symbol) {
        if (symbol.declares() && root.key(symbol) == key) places.add_declaration(root.place(symbol));
    });
    for_each_symbol(index, kind.used_in, kind, [&](const RootSymbols& root, const Symbol& symbol) {
        if (symbol.declares()) return;
        // An item goes by many names, so a use counts if it finds one of the same items.
        const bool is_same = root.key(symbol) == key ||
                             (!items.empty() && std::ranges::count(items, index.items().best(root.key(symbol))) > 0);
        if (!is_same) return;
        places.add_use(root, symbol);
        if (const File* file = kind.is_path() ? index.find_path(root, symbol) : nullptr)
            places.add_declaration(Declaration{file}.place());
    });
    return places.take(kind.name, key);
}

}  // namespace

std::vector<NamePlaces> find_name(NameIndex& index, std::string_view name, std::string_view kind) {
    std::vector<NamePlaces> found;
    for (const NameKind& each : index.schema().name_kinds()) {
        if (!kind.empty() && !same_name(each.name, kind)) continue;
        NamePlaces places = find_of_kind(index, each, name);
        if (!places.declarations.empty() || !places.uses.empty()) found.push_back(std::move(places));
    }
    std::ranges::sort(found, {}, &NamePlaces::kind);
    return found;
}

std::vector<std::string> declared_names(NameIndex& index, const NameKind& kind) {
    std::set<std::string, std::less<>> names;
    if (kind.matches_tags) {
        for (const File* item : index.item_names().files()) names.emplace(name_of(item->path));
    } else {
        for (const std::string_view key : index.names(kind).keys()) names.emplace(key);
    }
    return {names.begin(), names.end()};
}

}  // namespace extkit

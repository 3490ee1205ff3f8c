#include "check/rules/items/catalogue.hpp"

#include <algorithm>
#include <vector>

#include "base/disk.hpp"
#include "base/text.hpp"

namespace extkit {

const Symbol* ItemCatalogue::last(const RootSymbols& root, std::string_view kind, std::string_view label) {
    const auto symbols = root.all();
    const auto found =
        std::find_if(symbols.rbegin(), symbols.rend(), [&](const Symbol& symbol) { return symbol.is(kind, label); });
    return found != symbols.rend() ? &*found : nullptr;
}

const ItemTraits* ItemCatalogue::traits(const File& item) {
    const auto [entry, is_new] = traits_.try_emplace(&item);
    ItemTraits& traits = entry->second;
    const File* source = is_new ? &item : nullptr;
    for (int steps = 0; source != nullptr && steps < longest_chain; ++steps) {
        const RootSymbols* root = index_.root(*source);
        if (root == nullptr || root->is_incomplete) break;
        traits.is_weapon = traits.is_weapon || last(*root, "item trait", "weapon") != nullptr;
        traits.is_preloaded = traits.is_preloaded || last(*root, "item trait", "preloaded") != nullptr;
        if (const Symbol* filling = last(*root, "item", "filling");
            filling != nullptr && traits.filling.symbol == nullptr) {
            const Symbol* capacity = last(*root, "item trait", "capacity");
            traits.filling = {.file = source, .root = root, .symbol = filling};
            traits.holds_nothing = capacity != nullptr && root->key(*capacity) == "0";
        }
        const Symbol* from = last(*root, "item", "from");
        if (from == nullptr) traits.file = &item;
        source = from != nullptr ? taken_by(root->key(*from)) : nullptr;
    }
    return traits.file != nullptr ? &traits : nullptr;
}

const ItemTraits* ItemCatalogue::meant_by(std::string_view query) {
    if (const auto known = meant_.find(query); known != meant_.end()) return known->second;
    const File* item = index_.item_names().best(query);
    const bool is_exact = item != nullptr && std::ranges::is_permutation(ItemTable::tags_in(name_of(item->path)),
                                                                         ItemTable::tags_in(query));
    if (!is_exact) {
        const std::vector<const File*> matches = index_.items().find(query);
        item = matches.size() == 1 ? matches.front() : nullptr;
    }
    return meant_[std::string(query)] = item != nullptr ? traits(*item) : nullptr;
}

const File* ItemCatalogue::taken_by(std::string_view query) {
    if (const auto known = taken_.find(query); known != taken_.end()) return known->second;
    const File* item = index_.item_names().best(query);
    return taken_[std::string(query)] = item != nullptr ? item : index_.items().best(query);
}

bool ItemCatalogue::has(std::string_view query, std::string_view more) {
    const std::string both = concat({query, " ", more});
    return index_.item_names().has(both) || index_.items().has(both);
}

}  // namespace extkit

#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "index/name_index.hpp"

namespace extkit {

/// What an item is, with all that it copies `from` others.
struct ItemTraits {
    const File* file = nullptr;
    bool is_weapon = false;
    bool is_preloaded = false;
    bool holds_nothing = false;  ///< Its `filling` has room for 0, as that of binoculars does.
    Declaration filling;         ///< Without a symbol if it has none.

    [[nodiscard]] std::string_view ammunition() const { return filling.root->key(*filling.symbol); }
    [[nodiscard]] bool is_gun() const { return is_weapon && filling.symbol != nullptr && !holds_nothing; }
};

/// Answers questions about items. It reads all of them only when their file names do not settle one. Queries are in
/// lower case.
class ItemCatalogue {
public:
    explicit ItemCatalogue(NameIndex& index) : index_(index) {}

    /// Null unless the item and all that it copies can be read in full.
    const ItemTraits* traits(const File& item);
    /// Those of the item that a query surely means: the one of just that name, or the only match. Else null.
    const ItemTraits* meant_by(std::string_view query);
    /// The item that a `from` or a `filling` most likely takes, or null.
    const File* taken_by(std::string_view query);
    /// Whether an item has the tags of both queries.
    bool has(std::string_view query, std::string_view more = {});

    /// The last symbol of that kind and label, which is the one that counts, or null.
    static const Symbol* last(const RootSymbols& root, std::string_view kind, std::string_view label);

    /// Real chains of `from` have a few steps. The bound keeps a made-up one from taking quadratic time.
    static constexpr int longest_chain = 64;

private:
    NameIndex& index_;
    std::unordered_map<const File*, ItemTraits> traits_;  ///< Without a file where they are not known.
    std::map<std::string, const ItemTraits*, std::less<>> meant_;
    std::map<std::string, const File*, std::less<>> taken_;
};

}  // namespace extkit

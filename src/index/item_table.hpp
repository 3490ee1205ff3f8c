#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/hash.hpp"
#include "base/spelling_index.hpp"
#include "schema/symbols.hpp"

namespace extkit {

/// Items are asked for by tags, in any order: `"ammo rifle"` finds `rifle.ammo`, and `"bullet75"` every
/// `bullet75.*.ammo`. An item has the dotted parts of its file's name, and those that it declares.
class ItemTable {
public:
    /// A tag that an item declares, or the query for the item that it is copied `from`.
    struct Declared {
        std::size_t item = 0;
        bool is_base = false;
        std::string text;

        friend bool operator==(const Declared&, const Declared&) = default;
    };

    /// `roots` are those of the items, in their order, or null.
    [[nodiscard]] static std::vector<Declared> declared_in(std::span<const RootSymbols* const> roots);

    explicit ItemTable(std::span<const File* const> items);
    /// Gives each item the tags that it declares too, and those of its base.
    ItemTable(const ItemTable& by_names, std::vector<Declared> declared);

    [[nodiscard]] const std::vector<Declared>& declared() const { return declared_; }

    [[nodiscard]] const std::vector<const File*>& files() const { return files_; }
    /// Queries are in lower case. The items that have all the tags of one, in the order of their paths.
    [[nodiscard]] std::vector<const File*> find(std::string_view query) const;
    [[nodiscard]] bool has(std::string_view query) const;
    /// The one that is most likely taken: the first whose name has just those words, else the first. Or null.
    [[nodiscard]] const File* best(std::string_view query) const;
    /// The query with its one misspelt tag put right, or an empty string. Only a table with declared tags knows any.
    /// Thread-safe.
    [[nodiscard]] std::string nearest(std::string_view query) const;

    /// The words of a query, or of an item's file name.
    [[nodiscard]] static std::vector<std::string_view> tags_in(std::string_view text);

private:
    struct Suggestions {
        std::mutex mutex;
        std::unordered_map<std::string, std::string, TextHash> by_query;
    };

    /// Calls `visit` with each item's position until it returns false.
    template <typename Visit>
    void for_each_with(std::span<const std::string_view> tags, Visit visit) const;
    void add_declared_tags();
    void index_spellings();
    [[nodiscard]] std::string search_nearest(std::string_view query) const;

    std::vector<const File*> files_;
    std::unordered_map<std::string_view, std::vector<std::size_t>, TextHash> by_tag_;  ///< Each in rising order.
    std::vector<Declared> declared_;
    SpellingIndex spellings_;
    std::unique_ptr<Suggestions> suggestions_ = std::make_unique<Suggestions>();
};

}  // namespace extkit

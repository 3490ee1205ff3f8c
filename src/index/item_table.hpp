#pragma once

#include <cstddef>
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
/// `bullet75.*.ammo`. An item has the dotted parts of its file's name, and those that `add_declared_tags` brings.
class ItemTable {
public:
    explicit ItemTable(std::span<const File* const> items);

    /// Gives each item the tags that it declares, and those of the items that it is copied `from`. `roots` are those
    /// of `files()`, in that order, or null; they must outlive the table.
    void add_declared_tags(std::span<const RootSymbols* const> roots);

    [[nodiscard]] const std::vector<const File*>& files() const { return files_; }
    /// Queries are in lower case. The items that have all the tags of one, in the order of their paths.
    [[nodiscard]] std::vector<const File*> find(std::string_view query) const;
    [[nodiscard]] bool has(std::string_view query) const;
    /// The one that is most likely taken: the first whose name has just those words, else the first. Or null.
    [[nodiscard]] const File* best(std::string_view query) const;
    /// The query with its one misspelt tag put right, or an empty string.
    [[nodiscard]] std::string nearest(std::string_view query) const;

    /// The words of a query, or of an item's file name.
    [[nodiscard]] static std::vector<std::string_view> tags_in(std::string_view text);

private:
    /// Calls `visit` with each item's position until it returns false.
    template <typename Visit>
    void for_each_with(std::span<const std::string_view> tags, Visit visit) const;
    void index_spellings();

    std::vector<const File*> files_;
    std::unordered_map<std::string_view, std::vector<std::size_t>, TextHash> by_tag_;  ///< Each in rising order.
    SpellingIndex spellings_;
};

}  // namespace extkit

#include "index/item_table.hpp"

#include <algorithm>
#include <utility>

#include "base/disk.hpp"
#include "base/text.hpp"

namespace extkit {

std::vector<std::string_view> ItemTable::tags_in(std::string_view text) {
    return split(text, " \t.");
}

ItemTable::ItemTable(std::span<const File* const> items) : files_(items.begin(), items.end()) {
    for (std::size_t item = 0; item < files_.size(); ++item) {
        for (const std::string_view tag : tags_in(name_of(files_[item]->path))) {
            std::vector<std::size_t>& tagged = by_tag_[tag];
            if (tagged.empty() || tagged.back() != item) tagged.push_back(item);
        }
    }
}

ItemTable::ItemTable(const ItemTable& by_names, std::vector<Declared> declared)
    : files_(by_names.files_), by_tag_(by_names.by_tag_), declared_(std::move(declared)) {
    add_declared_tags();
    index_spellings();
}

std::vector<ItemTable::Declared> ItemTable::declared_in(std::span<const RootSymbols* const> roots) {
    std::vector<Declared> declared;
    for (std::size_t item = 0; item < roots.size(); ++item) {
        for (const Symbol& symbol : roots[item] != nullptr ? roots[item]->all() : std::span<const Symbol>()) {
            const bool is_base = symbol.is("item", "from");
            if (is_base || symbol.is("item tag"))
                declared.push_back({item, is_base, std::string(roots[item]->key(symbol))});
        }
    }
    return declared;
}

void ItemTable::add_declared_tags() {
    const std::size_t none = files_.size();
    std::unordered_map<const File*, std::size_t> positions;
    for (std::size_t item = 0; item < files_.size(); ++item) positions[files_[item]] = item;

    std::vector<std::size_t> bases(files_.size(), none);
    std::vector<std::vector<std::string_view>> declared(files_.size());
    for (const auto& [item, is_base, text] : declared_) {
        if (!is_base) declared[item].push_back(text);
        if (const File* base = is_base ? best(text) : nullptr) bases[item] = positions[base];
    }
    // Real chains have a few steps. The bound ends a cycle, and keeps a made-up chain from taking quadratic time.
    constexpr int longest_chain = 64;
    for (std::size_t item = 0; item < files_.size(); ++item) {
        int steps = 0;
        for (std::size_t source = item; source != none && steps++ < longest_chain; source = bases[source]) {
            for (const std::string_view tag : declared[source]) by_tag_[tag].push_back(item);
        }
    }
    for (auto& [tag, items] : by_tag_) {
        std::ranges::sort(items);
        items.erase(std::unique(items.begin(), items.end()), items.end());
    }
}

void ItemTable::index_spellings() {
    std::vector<std::string_view> tags;
    tags.reserve(by_tag_.size());
    for (const auto& [tag, items] : by_tag_) tags.push_back(tag);
    spellings_ = SpellingIndex(tags);
}

template <typename Visit>
void ItemTable::for_each_with(std::span<const std::string_view> tags, Visit visit) const {
    std::vector<const std::vector<std::size_t>*> lists;
    lists.reserve(tags.size());
    for (const std::string_view tag : tags) {
        const auto items = by_tag_.find(tag);
        if (items == by_tag_.end()) return;
        lists.push_back(&items->second);
    }
    if (lists.empty()) return;
    std::ranges::sort(lists, {}, [](const auto* items) { return items->size(); });
    for (const std::size_t item : *lists.front()) {
        const auto holds = [item](const auto* items) { return std::ranges::binary_search(*items, item); };
        if (std::all_of(lists.begin() + 1, lists.end(), holds) && !visit(item)) return;
    }
}

std::vector<const File*> ItemTable::find(std::string_view query) const {
    std::vector<const File*> found;
    for_each_with(tags_in(query), [&](std::size_t item) {
        found.push_back(files_[item]);
        return true;
    });
    return found;
}

bool ItemTable::has(std::string_view query) const {
    bool found = false;
    for_each_with(tags_in(query), [&](std::size_t /*item*/) { return !(found = true); });
    return found;
}

const File* ItemTable::best(std::string_view query) const {
    const std::vector<std::string_view> tags = tags_in(query);
    const File* found = nullptr;
    for_each_with(tags, [&](std::size_t item) {
        const std::vector<std::string_view> own = tags_in(name_of(files_[item]->path));
        const bool is_exact = std::ranges::is_permutation(own, tags);
        if (found == nullptr || is_exact) found = files_[item];
        return !is_exact;
    });
    return found;
}

std::string ItemTable::nearest(std::string_view query) const {
    std::string key(query);
    auto& [mutex, by_query] = *suggestions_;
    std::unique_lock lock(mutex);
    if (const auto known = by_query.find(key); known != by_query.end()) return known->second;
    lock.unlock();
    std::string meant = search_nearest(query);
    lock.lock();
    // An editor asks about each name on the way to the one that is being typed.
    constexpr std::size_t most_kept = 100'000;
    if (by_query.size() >= most_kept) by_query.clear();
    return by_query.emplace(std::move(key), std::move(meant)).first->second;
}

std::string ItemTable::search_nearest(std::string_view query) const {
    const std::vector<std::string_view> tags = tags_in(query);
    const auto unknown = std::ranges::count_if(tags, [&](std::string_view tag) { return !by_tag_.contains(tag); });
    // Trying each tag of a long list in turn would take quadratic time.
    constexpr std::size_t most_tags = 8;
    for (std::size_t i = 0; i < tags.size() && tags.size() <= most_tags && unknown <= 1; ++i) {
        if (unknown == 1 && by_tag_.contains(tags[i])) continue;
        const auto with = [&](std::string_view tag) {
            return std::string(query).replace(static_cast<std::size_t>(tags[i].data() - query.data()), tags[i].size(),
                                              tag);
        };
        const std::string_view meant = spellings_.nearest(
            tags[i], [&](std::string_view tag) { return std::ranges::count(tags, tag) == 0 && has(with(tag)); });
        if (!meant.empty()) return with(meant);
    }
    return {};
}

}  // namespace extkit

#include "index/name_table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace extkit {

std::string_view qualifier_of(const RootSymbols& root, const Symbol& symbol) {
    const std::string_view key = root.key(symbol);
    const std::size_t own = root.name(symbol).size() + 1;
    return symbol.binding->within != Binding::Within::nothing && key.size() > own ? key.substr(0, key.size() - own)
                                                                                  : "";
}

NameTable::NameTable(const NameKind& kind, std::span<const NamedFile> files,
                     std::span<const RootSymbols* const> roots) {
    std::vector<std::pair<std::uint32_t, Declaration>> all;
    const auto add = [&](std::string_view key, Declaration declaration) {
        const auto [position, is_new] = positions_.find_or_add(
            hash_of(key), keys_.size(), [&](std::uint32_t known) { return keys_[known] == key; });
        if (is_new) keys_.push_back(key);
        all.emplace_back(position, declaration);
    };
    std::size_t count = files.size();
    const auto is_declaration = [&](const Symbol& symbol) { return symbol.declares() && &symbol.kind() == &kind; };
    for (const RootSymbols* root : roots) {
        if (root->may_declare(kind))
            count += static_cast<std::size_t>(std::ranges::count_if(root->all(), is_declaration));
    }
    if (count > 0) positions_ = PositionTable(count);
    keys_.reserve(count);
    all.reserve(count);
    for (const auto& [name, file] : files) add(name, {file});
    for (const RootSymbols* root : roots) {
        if (root->is_incomplete) is_complete_ = false;
        if (!root->may_declare(kind)) continue;
        for (const Symbol& symbol : root->all()) {
            if (!is_declaration(symbol)) continue;
            add(root->key(symbol), {root->file, root, &symbol});
            if (symbol.binding->within != Binding::Within::nothing) qualifiers_.insert(qualifier_of(*root, symbol));
        }
    }
    if (all.empty()) return;

    starts_.resize(keys_.size() + 1);
    for (const auto& [position, declaration] : all) ++starts_[position];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    declarations_.resize(all.size());
    for (auto each = all.rbegin(); each != all.rend(); ++each) declarations_[--starts_[each->first]] = each->second;
}

std::span<const Declaration> NameTable::find(std::string_view key) const {
    const auto position = positions_.find(hash_of(key), [&](std::uint32_t known) { return keys_[known] == key; });
    if (!position) return {};
    return std::span(declarations_).subspan(starts_[*position], starts_[*position + 1] - starts_[*position]);
}

const SpellingIndex& NameTable::spellings() const {
    return spellings_ ? *spellings_ : spellings_.emplace(keys_);
}

}  // namespace extkit

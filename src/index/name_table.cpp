#include "index/name_table.hpp"

namespace extkit {

std::string_view qualifier_of(const RootSymbols& root, const Symbol& symbol) {
    const std::string_view key = root.key(symbol);
    const std::size_t own = root.name(symbol).size() + 1;
    return symbol.binding->within != Binding::Within::nothing && key.size() > own ? key.substr(0, key.size() - own)
                                                                                  : "";
}

void NameTable::add(std::string_view key, Declaration declaration) {
    std::vector<Declaration>& declarations = by_key_[key];
    if (declarations.empty()) keys_.push_back(key);
    declarations.push_back(declaration);
}

void NameTable::add_root(const RootSymbols& root, const NameKind& kind) {
    if (root.is_incomplete) mark_incomplete();
    for (const Symbol& symbol : root.all()) {
        if (&symbol.kind() != &kind || !symbol.declares()) continue;
        add(root.key(symbol), {root.file, &root, &symbol});
        if (symbol.binding->within != Binding::Within::nothing) qualifiers_.insert(qualifier_of(root, symbol));
    }
}

std::span<const Declaration> NameTable::find(std::string_view key) const {
    const auto found = by_key_.find(key);
    return found != by_key_.end() ? found->second : std::span<const Declaration>();
}

const SpellingIndex& NameTable::spellings() const {
    return spellings_ ? *spellings_ : spellings_.emplace(keys_);
}

}  // namespace extkit

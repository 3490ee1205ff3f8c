#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/spelling_index.hpp"
#include "schema/symbols.hpp"

namespace extkit {

struct Declaration {
    const File* file = nullptr;         ///< The root that has it, or the file that declares it by its own name.
    const RootSymbols* root = nullptr;  ///< Null for the second.
    const Symbol* symbol = nullptr;

    [[nodiscard]] FileRange place() const {
        return symbol != nullptr ? root->place(*symbol) : FileRange::start_of(file->display_name());
    }
};

/// The declarations of one kind of name, in one root or in the whole game. Keys are views of the roots and files.
class NameTable {
public:
    void add(std::string_view key, Declaration declaration);
    void add_root(const RootSymbols& root, const NameKind& kind);
    void mark_incomplete() { is_complete_ = false; }

    /// In the order of adding. Empty if there is none.
    [[nodiscard]] std::span<const Declaration> find(std::string_view key) const;
    /// Whether any name is declared within that qualifier.
    [[nodiscard]] bool has_qualifier(std::string_view qualifier) const { return qualifiers_.contains(qualifier); }
    /// In the order of adding.
    [[nodiscard]] const std::vector<std::string_view>& keys() const { return keys_; }
    /// False if a file that could not be read in full may declare more.
    [[nodiscard]] bool is_complete() const { return is_complete_; }

    /// For suggestions. It is built by the first call, which must not be made by several threads at once.
    [[nodiscard]] const SpellingIndex& spellings() const;

private:
    std::unordered_map<std::string_view, std::vector<Declaration>> by_key_;
    std::vector<std::string_view> keys_;
    std::unordered_set<std::string_view> qualifiers_;
    bool is_complete_ = true;
    mutable std::optional<SpellingIndex> spellings_;
};

/// The part of a symbol's key that precedes its own name, without the `/`. Empty if it has none.
std::string_view qualifier_of(const RootSymbols& root, const Symbol& symbol);

}  // namespace extkit

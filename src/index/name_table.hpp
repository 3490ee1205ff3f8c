#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "base/position_table.hpp"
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
    /// A file that declares a name by existing.
    struct NamedFile {
        std::string_view name;
        const File* file = nullptr;
    };

    NameTable() = default;
    NameTable(const NameKind& kind, std::span<const NamedFile> files, std::span<const RootSymbols* const> roots);

    /// In the order of the files and then the roots. Empty if there is none.
    [[nodiscard]] std::span<const Declaration> find(std::string_view key) const;
    /// Whether any name is declared within that qualifier.
    [[nodiscard]] bool has_qualifier(std::string_view qualifier) const { return qualifiers_.contains(qualifier); }
    /// In the order of their first declarations.
    [[nodiscard]] const std::vector<std::string_view>& keys() const { return keys_; }
    /// False if a file that could not be read in full may declare more.
    [[nodiscard]] bool is_complete() const { return is_complete_; }

    /// For suggestions. It is built by the first call, which must not be made by several threads at once.
    [[nodiscard]] const SpellingIndex& spellings() const;

private:
    std::vector<std::string_view> keys_;
    PositionTable positions_;
    std::vector<Declaration> declarations_;  ///< Those of each key together.
    std::vector<std::uint32_t> starts_;      ///< Where those of each key start, and the last ones end.
    std::unordered_set<std::string_view> qualifiers_;
    bool is_complete_ = true;
    mutable std::optional<SpellingIndex> spellings_;
};

/// The part of a symbol's key that precedes its own name, without the `/`. Empty if it has none.
std::string_view qualifier_of(const RootSymbols& root, const Symbol& symbol);

}  // namespace extkit

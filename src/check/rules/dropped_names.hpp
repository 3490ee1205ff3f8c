#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "check/mod_context.hpp"

namespace extkit {

/// A declaration that the layers beneath have, and that a file of a higher layer has done away with.
struct DroppedDeclaration {
    const File* replacement = nullptr;  ///< Null if the file was deleted.
    FileRange declaration;
};

/// Looks for names that nothing declares in the layers beneath.
class DroppedNames {
public:
    explicit DroppedNames(ModContext& mod) : mod_(mod) {}

    std::optional<DroppedDeclaration> find(const RootSymbols& root, const Symbol& use);

private:
    /// The files that may have done away with a name, and the stacks of layers beneath them, highest first.
    struct Suspects {
        std::vector<const File*> replacements;
        std::vector<std::size_t> layer_counts;
    };

    [[nodiscard]] Suspects suspects_among(const std::vector<const RootSymbols*>& roots, const NameKind& kind) const;
    const Suspects& suspects_in_game(const NameKind& kind);

    ModContext& mod_;
    std::unordered_map<const NameKind*, Suspects> in_game_;
};

}  // namespace extkit

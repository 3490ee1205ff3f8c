#pragma once

#include <optional>
#include <span>

#include "schema/draft.hpp"

namespace extkit {

/// Merges the `{Schema}` blocks of documents into a draft: first those for both games, and then those for one. A block
/// for another game than `game` adds only its new keys, which are marked if `game` is known.
void read_schemas(SchemaDraft& draft, std::span<const Document> documents, std::optional<Game> game, bool are_users);

}  // namespace extkit

#pragma once

// The keys that count as known in one check. Each is a `CheckRun::shared` value.

#include <string>
#include <vector>

#include "check/context.hpp"
#include "schema/schema.hpp"

namespace extkit {

/// The schema of the game, with the user's schemas.
struct GameSchema : Schema {
    explicit GameSchema(CheckRun& run) : Schema(run.game(), run.options().schemas) {}
};

/// What either game reads, to tell a key of the other game from a misspelt one.
struct EitherSchema : Schema {
    explicit EitherSchema(CheckRun& /*run*/) : Schema(std::nullopt) {}
};

/// Tells whether a block that the built-in tables refuse is known all the same: a user's schema lists it, or the
/// entities of the lowest layer have it at that place. So a patch of the game needs no new release. The name of an
/// extender or a brain counts as a part of its key.
class BaseGameKeys {
public:
    BaseGameKeys(CheckRun& run, const Document& document);

    /// Blocks that are asked about in document order cost one pass in all.
    bool knows(Node block);

private:
    std::vector<Node> way_to(Node block);

    CheckRun& run_;
    Node top_;
    std::vector<NodeRange::Iterator> last_way_;
};

/// The block that holds the keys of an entity: the outer block of a `.def`, or the top level of a template.
Node entity_block(const Document& document, std::string_view path);

}  // namespace extkit

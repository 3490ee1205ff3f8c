#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "schema/schema.hpp"

namespace extkit {

/// Where in a file the names of one kind can be declared.
struct DeclaringShapes {
    DeclaringShapes(const Schema& schema, const NameKind& kind);

    /// By the id of each shape: whether the blocks within one may declare such a name, at any depth.
    std::vector<bool> surrounding;
    /// No declaration rests on a value that has more blocks than this around it. Nothing if there is no such bound.
    std::optional<std::size_t> depth;
};

}  // namespace extkit

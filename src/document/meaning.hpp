#pragma once

// Digests of what nodes mean: equal where `compare` sees no difference.

#include <cstdint>
#include <unordered_map>

#include "extkit/document/document.hpp"

namespace extkit {

using Digest = std::uint64_t;

Digest key_digest(Node block);
Digest value_digest(Node value);
Digest values_digest(Node block);
Digest combine(Digest a, Digest b);

/// The digest of each block at or below a node, with all that it holds.
class BlockDigests {
public:
    explicit BlockDigests(Node top);

    Digest operator()(Node block) const { return digests_.at(block.id()); }

private:
    std::unordered_map<std::uint32_t, Digest> digests_;
};

}  // namespace extkit

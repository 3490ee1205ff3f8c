#pragma once

// Digests of what nodes mean: equal where `compare` sees no difference.

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

#include "extkit/document/compare.hpp"

namespace extkit {

using Digest = std::uint64_t;

Digest text_digest(char kind, std::string_view text);
Digest key_digest(Node block);
Digest value_digest(Node value);
Digest values_digest(Node block);
Digest combine(Digest a, Digest b);

/// A key that is equal for the same difference, whichever root or include leads to its blocks.
std::string identity_of(const Difference& difference);

/// The digest of each block at or below a node, with all that it holds.
class BlockDigests {
public:
    explicit BlockDigests(Node top);

    Digest operator()(Node block) const { return digests_.at(block.id()); }

private:
    std::unordered_map<std::uint32_t, Digest> digests_;
};

}  // namespace extkit

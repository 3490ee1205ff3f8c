#pragma once

#include <cstdint>

#include "syntax/syntax_tree.hpp"

namespace extkit {

/// Whether deleting the `)` at `index`, which closes nothing, is the one possible repair. It is not if a `(` may have
/// been lost, or an earlier `)` may be the one too many.
bool is_surely_doubled(const SyntaxTree& tree, std::uint32_t index);

}  // namespace extkit

#pragma once

// Making and opening the blocks that `detail::Folds` describes.

#include <array>
#include <cstdint>

#include "expand/tree.hpp"

namespace extkit::detail {

/// Whether the node of an array of `Folds` is a block that has a key, and is large enough to be folded.
bool can_fold(const Folds& folds, Folds::Original block);

/// The two nodes that stand for such a block. The first has the id 0.
std::array<NodeData, 2> fold(Folds& folds, Folds::Original block);

/// Copies the items from `first` up to the id `last`, with their large blocks folded. The first copy has the id 0.
/// They were yielded within the frame `from`, and the copies lie within `to`, for which further frames are added.
RawVector<NodeData> copy_folded(Tree& tree, Folds::Original first, std::uint32_t last, std::uint32_t from,
                                std::uint32_t to);

/// The id of a block that is like the folded one, and holds its items.
std::uint32_t unfold(const Tree& tree, std::uint32_t block);

}  // namespace extkit::detail

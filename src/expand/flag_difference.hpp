#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace extkit {

/// How the reading of a root with one more flag differs from its first reading.
struct FlagDifference {
    /// Nodes that are there in just one of the two: those of a mod list, or the items of a block that is now folded.
    struct Change {
        std::uint32_t first = 0;  ///< The ids that they have in the first reading.
        std::uint32_t last = 0;
        std::uint32_t new_first = 0;
        std::uint32_t new_last = 0;
    };

    std::vector<Change> changes;  ///< In document order.
    /// The root and the blocks around the changes, by their ids in the first reading. Sorted.
    std::vector<std::uint32_t> holders;

    /// The id that a node has in the first reading, unless the flag brought it.
    [[nodiscard]] std::optional<std::uint32_t> first_id(std::uint32_t new_id) const {
        const auto after = std::ranges::upper_bound(changes, new_id, {}, &Change::new_first);
        if (after == changes.begin()) return new_id;
        if (new_id < after[-1].new_last) return std::nullopt;
        return new_id - after[-1].new_last + after[-1].last;
    }

    /// The other way round, for a node that the flag leaves.
    [[nodiscard]] std::uint32_t new_id(std::uint32_t first_id) const {
        const auto after = std::ranges::upper_bound(changes, first_id, {}, &Change::last);
        return after == changes.begin() ? first_id : first_id - after[-1].last + after[-1].new_last;
    }
};

}  // namespace extkit

#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/hash.hpp"

namespace extkit {

/// A hash index over an array that the caller keeps. Unlike `std::unordered_map` it allocates only to grow, which
/// counts where every root fills a few of them.
class PositionTable {
public:
    PositionTable() = default;
    explicit PositionTable(std::size_t expected) : slots_(std::bit_ceil(expected * 2 + 2)) {}

    /// The position for which `is_equal` holds, or else `next`, which is then added; and whether it was.
    template <typename IsEqual>
    std::pair<std::uint32_t, bool> find_or_add(std::uint64_t hash, std::size_t next, const IsEqual& is_equal) {
        if (count_ * 2 >= slots_.size()) grow();
        Slot& slot = slots_[slot_of(hash, is_equal)];
        if (slot.after != 0) return {slot.after - 1, false};
        slot = {static_cast<std::uint32_t>(hash), static_cast<std::uint32_t>(next + 1)};
        ++count_;
        return {static_cast<std::uint32_t>(next), true};
    }

    template <typename IsEqual>
    [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t hash, const IsEqual& is_equal) const {
        const std::uint32_t after = slots_.empty() ? 0 : slots_[slot_of(hash, is_equal)].after;
        return after != 0 ? std::optional(after - 1) : std::nullopt;
    }

private:
    struct Slot {
        std::uint32_t key = 0;
        std::uint32_t after = 0;  ///< The position plus one, or 0.
    };

    template <typename IsEqual>
    [[nodiscard]] std::size_t slot_of(std::uint64_t hash, const IsEqual& is_equal) const {
        const auto key = static_cast<std::uint32_t>(hash);
        const std::size_t mask = slots_.size() - 1;
        std::size_t index = key & mask;
        while (slots_[index].after != 0 && !(slots_[index].key == key && is_equal(slots_[index].after - 1)))
            index = (index + 1) & mask;
        return index;
    }

    void grow() {
        const std::size_t size = slots_.empty() ? 64 : slots_.size() * 4;
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(size))) {
            if (slot.after == 0) continue;
            std::size_t index = slot.key & (size - 1);
            while (slots_[index].after != 0) index = (index + 1) & (size - 1);
            slots_[index] = slot;
        }
    }

    std::vector<Slot> slots_;
    std::size_t count_ = 0;
};

}  // namespace extkit

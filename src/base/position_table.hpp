#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace extkit {

/// Stirs one more value into a hash.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ value) * 0x9E37'79B9'7F4A'7C15U;
    return hash ^ (hash >> 32U);
}

/// A hash index over an array that the caller keeps. Unlike `std::unordered_map` it allocates only to grow, which
/// counts where every root fills a few of them.
class PositionTable {
public:
    /// The position for which `is_equal` holds, or else `next`, which is then added; and whether it was.
    template <typename IsEqual>
    std::pair<std::uint32_t, bool> find_or_add(std::uint64_t hash, std::size_t next, const IsEqual& is_equal) {
        if (count_ * 2 >= slots_.size()) grow();
        const auto key = static_cast<std::uint32_t>(hash);
        const std::size_t mask = slots_.size() - 1;
        std::size_t index = key & mask;
        for (; slots_[index].after != 0; index = (index + 1) & mask) {
            if (slots_[index].key == key && is_equal(slots_[index].after - 1)) return {slots_[index].after - 1, false};
        }
        slots_[index] = {key, static_cast<std::uint32_t>(next + 1)};
        ++count_;
        return {static_cast<std::uint32_t>(next), true};
    }

private:
    struct Slot {
        std::uint32_t key = 0;
        std::uint32_t after = 0;  ///< The position plus one, or 0.
    };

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

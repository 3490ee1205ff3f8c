#pragma once

#include <memory>
#include <type_traits>
#include <vector>

namespace extkit {

template <typename T>
struct UnfillingAllocator : std::allocator<T> {
    static_assert(std::is_trivially_copyable_v<T>);

    template <typename Other>
    void construct(Other* /*place*/) noexcept {}
};

/// A vector whose `resize` leaves new elements unset, so that room for a hot loop costs nothing until it is written.
template <typename T>
using RawVector = std::vector<T, UnfillingAllocator<T>>;

}  // namespace extkit

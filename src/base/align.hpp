#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace extkit {

/// The indices of an item that two sequences share.
struct Pair {
    std::size_t before = 0;
    std::size_t after = 0;

    friend bool operator==(Pair, Pair) = default;
};

/// Pairs equal items of two sequences, in rising order on both sides. Items that occur once on each side are paired
/// first, which gives the differences that a person would see. Time is close to linear whatever the input.
std::vector<Pair> align(std::span<const std::uint64_t> before, std::span<const std::uint64_t> after);

}  // namespace extkit

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "extkit/document/workspace.hpp"

namespace extkit::fuzz {

/// Aborts, naming the invariant, unless it holds.
void require(bool holds, std::string_view promise);

/// Requires UTF-8 without control characters, other than tabs and line ends.
void require_text(std::string_view text);

/// Renders each finding, and requires text.
void require_printable(std::span<const Finding> findings);

/// Limits so low that an input which reaches them is still quick.
ReadOptions small_limits();
Document read_small(std::string_view text);

/// Choices that follow from an input, so that a failure repeats.
class Random {
public:
    explicit Random(std::string_view input);

    /// From 0 up to `count`, which must be positive.
    std::uint32_t below(std::size_t count);

private:
    std::uint64_t state_ = 0;
};

}  // namespace extkit::fuzz

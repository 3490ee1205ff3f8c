#pragma once

// A few lines of macros can yield millions of mistakes. These bounds keep what is spent on them in proportion.

#include <cstddef>

#include "diagnostics/diagnostic.hpp"

namespace extkit {

/// The limit for one expansion of a root, and again for its rules. One `limit-exceeded` replaces the rest.
inline constexpr std::size_t most_findings = 10'000;

/// That finding, at the first place that is left out.
Diagnostic too_many_findings(FileRange place);

/// Whether a suggestion may search that many candidates, given that `earlier` findings have been raised already.
constexpr bool is_worth_searching(std::size_t earlier, std::size_t candidates) {
    constexpr std::size_t always_advised = 100;
    constexpr std::size_t comparisons = 2'000'000;
    return earlier < always_advised || candidates <= comparisons / earlier;
}

}  // namespace extkit

#pragma once

#include <cstdint>
#include <vector>

#include "schema/shape.hpp"

namespace extkit {

/// What the walk met in the first reading of a root, around its mod lists. With it the walk of a later reading passes
/// over the blocks that the flag leaves alone.
struct Trail {
    /// How the walk entered one of `holders`.
    struct Entry {
        std::uint32_t block = 0;
        const Shape* shape = nullptr;
        std::uint32_t parent = 0;
        bool is_loose = false;

        friend bool operator==(const Entry&, const Entry&) = default;
    };

    /// A block directly inside one of them.
    struct Step {
        std::uint32_t block = 0;
        std::uint32_t first_symbol = 0;  ///< A range of `symbols`.
        std::uint32_t last_symbol = 0;
        bool looks_outside = false;  ///< One of its rules read the block around it.
    };

    std::vector<std::uint32_t> holders;  ///< The root and the blocks around mod lists. Sorted.
    std::vector<Entry> entries;          ///< These two are in document order.
    std::vector<Step> steps;
    std::vector<std::uint32_t> symbols;  ///< Positions in `RootSymbols::all`, each time that one was met.
};

}  // namespace extkit

#pragma once

// Which blocks a later one replaces. All of this is inferred from how the game's own files are written.

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "extkit/document/document.hpp"

namespace extkit {

namespace detail {
struct Tree;
}

/// Merges the blocks of one thing, which may come from several documents, in the order in which the game reads them.
class ReplacedBlocks {
public:
    /// Adds a block of `parent`, which is the body of the thing, with all that it holds.
    void add(Node parent, Node block);

    [[nodiscard]] bool contains(Node block) const;

private:
    struct Setting {
        Node parent;
        /// The blocks in force, by name. There are several if they form a list or a table.
        std::map<std::string, Node> blocks;
    };
    /// The number of a merged block, and a key in it.
    using Slot = std::pair<std::size_t, std::string>;

    void set(std::size_t merged, Node parent, Node block);
    void replace(Node block);

    std::map<Slot, std::size_t> merged_;  ///< Numbers the blocks that hold others, from 1.
    std::map<Slot, Setting> settings_;
    std::set<std::pair<const detail::Tree*, std::uint32_t>> replaced_;
};

}  // namespace extkit

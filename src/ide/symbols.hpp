#pragma once

// The names that one block declares and others refer to within a document: states, constraints and their like.

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "extkit/document/document.hpp"

namespace extkit::ide {

/// One mention of a name.
struct Symbol {
    std::string_view kind;
    Node name;
    Node scope;  ///< The block within which the name is unique; empty for the whole document.
    bool declares = false;
};

/// What value number `index` of the last of `blocks` names, if anything. `blocks` runs from the top level inwards.
std::optional<Symbol> symbol_in(std::span<const Node> blocks, std::size_t index);

/// The same for a value that follows the blocks around it.
std::optional<Symbol> symbol_of(std::span<const Node> nodes);

/// Every mention of a name of that kind and scope, in the order of the document.
std::vector<Symbol> symbols_like(const Document& document, const Symbol& symbol);

/// The place of a value among those of its block; nothing for the key.
std::optional<std::size_t> index_of_value(Node block, Node value);

}  // namespace extkit::ide

#pragma once

// Which shape a block has. The walk and the editor both go by this.

#include <string_view>

#include "extkit/document/document.hpp"
#include "schema/shape.hpp"

namespace extkit {

struct KeyMatch {
    const Shape* table = nullptr;   ///< Where it was looked up: the holder, or its quoted keys.
    std::string_view name;          ///< What was looked up, as written.
    const Shape* listed = nullptr;  ///< The key of that name in any letter case, even one of the other game.
    bool has_wrong_case = false;

    [[nodiscard]] bool is_known() const { return listed != nullptr && !listed->is_of_other_game && !has_wrong_case; }
    /// Null if nothing is known of it.
    [[nodiscard]] const Shape* shape() const { return is_known() ? listed : table->any_key; }
    /// Tells the keys of this table from all others.
    [[nodiscard]] const void* table_identity() const {
        return table->keys ? static_cast<const void*>(table->keys.get()) : table;
    }
};

/// Looks up the key of a block, or a word or string, among the keys of `holder`.
KeyMatch match_key(const Shape& holder, Node block_or_word);

/// The value of a block that picks one of `shape.variants`. Empty if there is none.
Node variant_value(const Shape& shape, Node block);

/// The shape that has the keys within `block`, which itself has `shape`. Null if those are not known.
const Shape* inner_shape(const Shape& shape, Node block);
/// The same for a block whose variant has been looked up.
const Shape* inner_shape(const Shape& shape, const KeyMatch& variant);

}  // namespace extkit

#include "schema/lookup.hpp"

#include <algorithm>

#include "expand/nodes.hpp"

namespace extkit {

// It runs for nearly every block of a mod, and its parts cost less than calling them.
#if __has_cpp_attribute(gnu::flatten)
[[gnu::flatten]]
#endif
KeyMatch
match_key(const Shape& holder, Node block_or_word) {
    const bool is_block = kind_of(block_or_word) == Node::Kind::block;
    std::string_view name = is_block ? key_of(block_or_word) : detail::spelling_of(block_or_word);
    const bool is_quoted = (!is_block || holder.quoted != nullptr) &&
                           kind_of(is_block ? *first_item(block_or_word) : block_or_word) == Node::Kind::string;
    if (is_quoted && !is_block) name = name.substr(1, name.size() - 2);

    const Shape& table = is_quoted && holder.quoted != nullptr ? *holder.quoted : holder;
    if (const std::string& after = table.unknown.after; !after.empty() && name.find(after) != std::string_view::npos)
        name.remove_prefix(name.find(after) + after.size());
    const Shape* listed = table.find(name);
    return {&table, name, listed,
            listed != nullptr && table.case_matters && listed->name != name &&
                std::ranges::count(listed->other_spellings, name) == 0};
}

Node variant_value(const Shape& shape, Node block) {
    if (shape.variants == nullptr) return {};
    for (auto next = first_value(block); *next; step(next)) {
        const Node value = *next;
        const auto is_value = [&](const std::string& word) { return value.is(word); };
        if (kind_of(value) != Node::Kind::word || std::ranges::none_of(shape.variants->skipped_words, is_value))
            return value;
    }
    return {};
}

const Shape* inner_shape(const Shape& shape, Node block) {
    const Node value = variant_value(shape, block);
    return value ? inner_shape(shape, match_key(*shape.variants, value)) : &shape;
}

const Shape* inner_shape(const Shape& shape, const KeyMatch& variant) {
    if (const Shape* own = variant.shape()) return own->has_keys() ? own : &shape;
    // What a variant that is refused holds is anybody's guess.
    return variant.table->unknown.mode == KeyPolicy::Mode::closed ? nullptr : &shape;
}

}  // namespace extkit

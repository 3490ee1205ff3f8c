#include "schema/lookup.hpp"

#include <algorithm>

#include "expand/tree.hpp"

namespace extkit {

KeyMatch match_key(const Shape& holder, Node block_or_word) {
    const bool is_block = block_or_word.kind() == Node::Kind::block;
    std::string_view name = is_block ? block_or_word.key() : detail::spelling_of(block_or_word);
    const bool is_quoted = (!is_block || holder.quoted != nullptr) &&
                           (is_block ? block_or_word.items().front() : block_or_word).kind() == Node::Kind::string;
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
    for (const Node value : block.values()) {
        const auto is_value = [&](const std::string& word) { return value.is(word); };
        if (value.kind() != Node::Kind::word || std::ranges::none_of(shape.variants->skipped_words, is_value))
            return value;
    }
    return {};
}

const Shape* inner_shape(const Shape& shape, Node block) {
    const Node value = variant_value(shape, block);
    if (!value) return &shape;
    const KeyMatch match = match_key(*shape.variants, value);
    if (const Shape* variant = match.shape()) return variant->has_keys() ? variant : &shape;
    // What a variant that is refused holds is anybody's guess.
    return match.table->unknown.mode == KeyPolicy::Mode::closed ? nullptr : &shape;
}

}  // namespace extkit

#include "document/meaning.hpp"

#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "expand/tree.hpp"

namespace extkit {

// FNV-1a, since std::hash has only 32 bits on some systems.
Digest text_digest(char kind, std::string_view text) {
    Digest digest = 0xCBF29CE484222325U ^ static_cast<unsigned char>(kind);
    for (const char c : text) digest = (digest ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
    return combine(digest, static_cast<unsigned char>(kind));
}

Digest combine(Digest a, Digest b) {
    Digest mixed = (a + 0x9E3779B97F4A7C15U) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 29U) ^ b) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 32U);
}

Digest key_digest(Node block) {
    return text_digest('k', lower(to_utf8(block.key())));
}

Digest value_digest(Node value) {
    if (const auto integer = value.integer()) return text_digest('n', std::to_string(*integer));
    if (const auto real = value.number()) {
        const double number = *real + 0.0;
        return text_digest('n',
                           number == std::trunc(number) ? fmt::format("{:.0f}", number) : fmt::format("{}", number));
    }
    return value.kind() == Node::Kind::string ? text_digest('s', value.text()) : text_digest('w', lower(value.text()));
}

Digest values_digest(Node block) {
    Digest digest = 0;
    for (const Node value : block.values()) digest = combine(digest, value_digest(value));
    return digest;
}

std::string identity_of(const Difference& difference) {
    std::string identity(to_string(difference.kind));
    for (const Node block : {difference.before, difference.after}) {
        identity += ' ';
        if (!block) continue;
        const detail::Provenance place = detail::place_of(block.id() == 0 && block.value(0) ? block.value(0) : block);
        identity += fmt::format("{}:{}:{}", place.file->source.name(), place.offset,
                                combine(key_digest(block), values_digest(block)));
    }
    return identity;
}

BlockDigests::BlockDigests(Node top) {
    std::vector<Node> blocks = {top};
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        for (const Node inner : blocks[i].blocks()) blocks.push_back(inner);
    }
    digests_.reserve(blocks.size());
    for (auto block = blocks.rbegin(); block != blocks.rend(); ++block) {
        Digest digest = key_digest(*block);
        const Node first_value = block->value(0);
        for (const Node item : block->items()) {
            if (item.kind() == Node::Kind::block) {
                if (!item.disabled()) digest = combine(digest, digests_.at(item.id()));
            } else if (first_value && item.id() >= first_value.id()) {
                digest = combine(digest, value_digest(item));
            }
        }
        digests_.emplace(block->id(), digest);
    }
}

}  // namespace extkit

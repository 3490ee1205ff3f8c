#pragma once

// What `Node` and `NodeRange` do, in a form that the loops over every node of a mod can inline.

#include <cstdint>
#include <string_view>

#include "expand/folding.hpp"
#include "expand/tree.hpp"

namespace extkit::detail {

inline void Access::seek(NodeRange::Iterator& iterator, std::uint32_t id) {
    const Tree& tree = *iterator.node_.tree_;
    const auto filter = static_cast<Filter>(iterator.filter_);
    for (; id < iterator.end_; id = tree.after(id)) {
        const NodeData& node = tree.nodes[id];
        const bool is_block = node.kind() == Node::Kind::block;
        if (filter == Filter::all ||
            (filter == Filter::values ? !is_block : is_block && !node.has(NodeData::disabled))) {
            iterator.node_.id_ = id;
            return;
        }
    }
    iterator.node_ = {};
}

inline NodeRange Access::range(const Tree* tree, std::uint32_t first, std::uint32_t end, Filter filter) {
    NodeRange range;
    range.first_.node_ = {tree, first};
    range.first_.end_ = end;
    range.first_.filter_ = static_cast<std::uint8_t>(filter);
    seek(range.first_, first);
    return range;
}

}  // namespace extkit::detail

namespace extkit {

inline void step(NodeRange::Iterator& iterator) {
    detail::Access::seek(iterator, detail::Access::tree(*iterator)->after((*iterator).id()));
}

inline Node::Kind kind_of(Node node) {
    return node ? detail::Access::data(node).kind() : Node::Kind::none;
}

/// See `Reader::has_error`.
inline bool has_error(Node node) {
    return node &&
           (kind_of(node) == Node::Kind::invalid || detail::Access::data(node).has(detail::NodeData::has_error));
}

/// `Node::items`, `Node::blocks` or `Node::values`.
inline NodeRange inside(Node block, detail::Access::Filter filter) {
    if (kind_of(block) != Node::Kind::block) return {};
    const detail::Tree* tree = detail::Access::tree(block);
    const bool is_folded = detail::Access::data(block).has(detail::NodeData::folded);
    const std::uint32_t id = is_folded ? detail::unfold(*tree, block.id()) : block.id();
    const std::uint32_t end = tree->nodes[id].end;
    const std::uint32_t first = id + 1;
    const bool skips_key = filter == detail::Access::Filter::values && id != 0 && first < end;
    return detail::Access::range(tree, skips_key ? tree->after(first) : first, end, filter);
}

inline NodeRange::Iterator first_item(Node block) {
    return inside(block, detail::Access::Filter::all).begin();
}

inline NodeRange::Iterator first_block(Node block) {
    return inside(block, detail::Access::Filter::blocks).begin();
}

inline NodeRange::Iterator first_value(Node block) {
    return inside(block, detail::Access::Filter::values).begin();
}

inline std::string_view without_quotes(const detail::Tree& tree, const detail::NodeData& node) {
    const std::string_view spelling = tree.spelling(node);
    return node.kind() == Node::Kind::string ? std::string_view(spelling.data() + 1, spelling.size() - 2) : spelling;
}

inline std::string_view key_of(Node block) {
    if (kind_of(block) != Node::Kind::block || block.id() == 0 || detail::Access::data(block).end == block.id() + 1)
        return {};
    const detail::Tree& tree = *detail::Access::tree(block);
    const detail::NodeData& first = tree.nodes[block.id() + 1];
    return first.kind() == Node::Kind::block || first.has(detail::NodeData::computed) ? std::string_view()
                                                                                      : without_quotes(tree, first);
}

}  // namespace extkit

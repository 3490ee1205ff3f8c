#include "expand/tree_builder.hpp"

#include <array>
#include <cstring>

namespace extkit {
namespace {

/// What a token does to the tree.
struct Step {
    std::ptrdiff_t depth = 0;
    std::uint32_t nodes = 1;
    std::uint32_t longest = Token::none;  ///< A longer opener has a tag.
};

/// By `Token::Kind`: the four kinds of value, an opener and a closer.
constexpr std::array<Step, 6> steps = {{{}, {}, {}, {}, {.depth = 1, .longest = 1}, {.depth = -1, .nodes = 0}}};

}  // namespace

// Whether a value, an opener or a closer comes next cannot be predicted, so all three take one path: every token writes
// a node, a stack entry and the end of the innermost block, and what it did not need is overwritten later.
std::size_t TreeBuilder::add_plain(std::span<const Token> tokens, const char* text, std::uint32_t frame,
                                   std::size_t deepest) {
    constexpr std::size_t batch = 256;
    tokens = tokens.first(std::min(tokens.size(), batch));
    const std::size_t shallowest = disabled_depth_;
    const std::size_t range = std::min(deepest, open_.size() - 2) - shallowest;
    std::uint32_t id = size();
    std::size_t depth = depth_;
    make_room(tokens.size());
    NodeData* const nodes = nodes_.data();
    std::uint32_t* const open = open_.data();
    // Copied whole, since filling bit fields one by one would wait for what a closer has just written there.
    const NodeData blank = make_node(Node::Kind::none, frame, {});

    std::size_t taken = 0;
    for (const Token& token : tokens) {
        if (token.kind > Token::Kind::close_block) break;
        const Step& step = steps[static_cast<std::size_t>(token.kind)];
        const std::size_t next_depth = depth + step.depth;
        if (text[token.offset] == '%' || token.length > step.longest || next_depth - shallowest > range) break;
        nodes[open[depth]].end = id;
        std::memcpy(&nodes[id], &blank, sizeof blank);
        nodes[id].offset = token.offset;
        nodes[id].length = token.length;
        nodes[id].kind_bits = static_cast<std::uint32_t>(node_kind(token.kind)) & 0xFU;
        open[depth + 1] = id;
        id += step.nodes;
        depth = next_depth;
        ++taken;
    }
    size_ = id;
    depth_ = depth;
    return taken;
}

void TreeBuilder::append(std::span<const NodeData> nodes, std::uint32_t shift) {
    make_room(nodes.size());
    detail::copy_nodes(nodes, nodes_.data() + size_, shift);
    size_ += static_cast<std::uint32_t>(nodes.size());
}

void TreeBuilder::add_copy(std::uint32_t first, std::uint32_t last, std::uint32_t frame_shift) {
    // Copies can multiply a tree, and room that stays untouched costs far less than moving the nodes again and again.
    constexpr std::size_t many_nodes = 1U << 20U;
    if (size_ + (last - first) > nodes_.capacity() && size_ >= many_nodes) {
        nodes_.resize(size_);
        nodes_.reserve(8 * many_nodes);
    }
    make_room(last - first);
    detail::copy_nodes(std::span(nodes_).subspan(first, last - first), nodes_.data() + size_, size_ - first,
                       frame_shift);
    size_ += last - first;
}

}  // namespace extkit

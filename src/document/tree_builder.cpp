#include "document/tree_builder.hpp"

namespace extkit {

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

    std::size_t taken = 0;
    for (const Token& token : tokens) {
        const std::uint32_t opens = token.kind == Token::Kind::open_block ? 1 : 0;
        const std::uint32_t closes = token.kind == Token::Kind::close_block ? 1 : 0;
        const std::size_t next_depth = depth + opens - closes;
        if (token.kind > Token::Kind::close_block || text[token.offset] == '%' || opens * token.length > 1 ||
            next_depth - shallowest > range)
            break;
        nodes[open[depth]].end = id;
        nodes[id] = make_node(node_kind(token.kind), frame, token);
        open[depth + 1] = id;
        id += 1 - closes;
        depth = next_depth;
        ++taken;
    }
    size_ = id;
    depth_ = depth;
    return taken;
}

}  // namespace extkit

#include "expand/tree_builder.hpp"

#include <array>
#include <cstring>

namespace extkit {
namespace {

/// What a token does to the tree.
struct Step {
    std::int32_t depth = 0;
    std::uint32_t nodes = 1;
    std::uint32_t longest = Token::none;  ///< A longer opener has a tag.
    std::uint32_t quote = 0;              ///< How many bytes precede a `%` at its start.
};

/// By `Token::Kind`: the four kinds of value, an opener and a closer.
constexpr std::array<Step, 6> steps = {
    {{}, {}, {}, {.quote = 1}, {.depth = 1, .longest = 1}, {.depth = -1, .nodes = 0}}};

}  // namespace

// Whether a value, an opener or a closer comes next cannot be predicted, so all three take one path: every token writes
// a node, a stack entry and the end of the innermost block, and what it did not need is overwritten later.
std::size_t TreeBuilder::add_plain(std::span<const Token> tokens, const char* text, std::uint32_t frame,
                                   std::size_t shallowest, std::size_t deepest) {
    // Each token opens at most one block, so a batch of this size cannot go too deep.
    constexpr std::size_t batch = 256;
    tokens = tokens.first(std::min({tokens.size(), batch, deepest - std::min(deepest, depth_)}));
    if (open_.size() < depth_ + batch + 2) open_.resize(depth_ + 2 * batch);
    make_room(tokens.size());
    NodeData* const nodes = nodes_.data();
    // Whole words, since filling bit fields one by one would wait for what a closer has just written there.
    using Words = std::array<std::uint32_t, 4>;
    std::array<std::uint32_t, steps.size()> last_words{};
    for (std::size_t kind = 0; kind < steps.size(); ++kind)
        last_words[kind] = std::bit_cast<Words>(make_node(node_kinds[kind], frame, {}))[3];

    const std::uint32_t* const outermost = open_.data() + std::max(shallowest, disabled_depth_);
    std::uint32_t* innermost = open_.data() + depth_;
    std::uint32_t id = size();
    auto token = tokens.begin();
    for (; token != tokens.end() && token->kind <= Token::Kind::close_block; ++token) {
        const auto kind = static_cast<std::size_t>(token->kind);
        const Step& step = steps[kind];
        if (text[token->offset + step.quote] == '%' || token->length > step.longest ||
            outermost - innermost > step.depth)
            break;
        nodes[*innermost].end = id;
        const Words words = {token->offset, token->length, 0, last_words[kind]};
        std::memcpy(static_cast<void*>(nodes + id), words.data(), sizeof words);
        innermost[1] = id;
        id += step.nodes;
        innermost += step.depth;
    }
    size_ = id;
    depth_ = static_cast<std::size_t>(innermost - open_.data());
    return static_cast<std::size_t>(token - tokens.begin());
}

void TreeBuilder::append(std::span<const NodeData> nodes, std::uint32_t shift) {
    make_room(nodes.size());
    detail::copy_nodes(nodes, nodes_.data() + size_, shift);
    size_ += static_cast<std::uint32_t>(nodes.size());
}

void TreeBuilder::add_copy(std::uint32_t first, std::uint32_t last, std::uint32_t frame_shift) {
    make_room(last - first);
    detail::copy_nodes(std::span(nodes_).subspan(first, last - first), nodes_.data() + size_, size_ - first,
                       frame_shift);
    size_ += last - first;
}

}  // namespace extkit

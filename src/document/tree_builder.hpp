#pragma once

#include <bit>
#include <vector>

#include "document/tree.hpp"

namespace extkit {

/// Appends nodes to a tree, and keeps track of the open blocks.
class TreeBuilder {
public:
    using NodeData = detail::NodeData;

    explicit TreeBuilder(detail::Tree& tree) : nodes_(tree.nodes) { add(Node::Kind::block, 0, {}); }

    void add(Node::Kind kind, std::uint32_t frame, const Token& token) {
        nodes_.push_back({token.offset, token.length, 0, frame & (NodeData::most_frames - 1),
                          static_cast<std::uint32_t>(kind) & 0xFU, 0});
    }

    void add_computed(float value, std::uint32_t frame, const Token& token) {
        add(Node::Kind::real, frame, token);
        nodes_.back().end = std::bit_cast<std::uint32_t>(value);
        nodes_.back().set(NodeData::computed);
    }

    void open(std::uint32_t frame, const Token& token) {
        // Until it closes, a block's `end` is the block around it.
        const std::uint32_t id = size();
        add(Node::Kind::block, frame, token);
        nodes_.back().end = innermost_;
        innermost_ = id;
        ++depth_;
    }

    /// Applies to the block that has just been opened.
    void disable() {
        nodes_.back().set(NodeData::disabled);
        if (disabled_depth_ == 0) disabled_depth_ = depth_;
    }

    /// A block must be open.
    void close() {
        NodeData& block = nodes_[innermost_];
        innermost_ = block.end;
        block.end = size();
        if (depth_-- == disabled_depth_) disabled_depth_ = 0;
    }

    /// Marks the innermost open block, or the root.
    void spoil() { nodes_[innermost_].set(NodeData::spoilt); }

    void spoil_from(std::uint32_t first) {
        for (std::uint32_t id = first; id < size(); ++id) nodes_[id].set(NodeData::spoilt);
    }

    void finish() {
        while (depth_ > 0) {
            spoil();
            close();
        }
        nodes_.front().end = size();
    }

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(nodes_.size()); }
    [[nodiscard]] std::uint32_t innermost() const { return innermost_; }
    [[nodiscard]] std::size_t depth() const { return depth_; }
    [[nodiscard]] bool in_disabled_block() const { return disabled_depth_ != 0; }

private:
    std::vector<NodeData>& nodes_;
    std::uint32_t innermost_ = 0;
    std::size_t depth_ = 0;
    std::size_t disabled_depth_ = 0;
};

}  // namespace extkit

#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "expand/tree.hpp"

namespace extkit {

inline constexpr Node::Kind node_kinds[] = {Node::Kind::word,   Node::Kind::integer, Node::Kind::real,
                                            Node::Kind::string, Node::Kind::block,   Node::Kind::none};

/// `kind` is that of a value or of a block's bracket.
constexpr Node::Kind node_kind(Token::Kind kind) {
    return node_kinds[static_cast<std::size_t>(kind)];
}

/// Appends nodes to a tree, and keeps track of the open blocks.
class TreeBuilder {
public:
    using NodeData = detail::NodeData;

    explicit TreeBuilder(detail::Tree& tree) : nodes_(tree.nodes) { add(Node::Kind::block, 0, {}); }

    /// Leaves no node, not even the root.
    void restart() {
        nodes_.clear();
        size_ = 0;
    }

    /// Adds nodes of another array, in which their ids are `shift` lower.
    void append(std::span<const NodeData> nodes, std::uint32_t shift);

    /// Goes on inside blocks that have been appended. The first is the root.
    void reopen(std::span<const std::uint32_t> holders, bool is_disabled) {
        open_.resize(std::max(open_.size(), holders.size() + 2));
        std::ranges::copy(holders, open_.begin());
        depth_ = holders.size() - 1;
        disabled_depth_ = is_disabled ? depth_ : 0;
    }

    void add(Node::Kind kind, std::uint32_t frame, const Token& token) {
        make_room(1);
        nodes_[size_++] = make_node(kind, frame, token);
    }

    void add_computed(float value, std::uint32_t frame, const Token& token) {
        add(Node::Kind::real, frame, token);
        nodes_[size_ - 1].end = std::bit_cast<std::uint32_t>(value);
        nodes_[size_ - 1].set(NodeData::computed);
    }

    void open(std::uint32_t frame, const Token& token) {
        open_.resize(std::max(open_.size(), depth_ + 3));
        open_[++depth_] = size();
        add(Node::Kind::block, frame, token);
    }

    /// Adds the values and untagged brackets at the start of `tokens`, which are nearly all of a file, and says how
    /// many it took. It may stop early, and does before a placeholder or a bracket that leaves the given depths.
    std::size_t add_plain(std::span<const Token> tokens, const char* text, std::uint32_t frame, std::size_t shallowest,
                          std::size_t deepest);

    /// See `Sections::left_out_at`.
    void add_stand_in(std::uint32_t frame, const Token& token, std::uint32_t section) {
        open(frame, token);
        add(Node::Kind::none, frame, token);
        nodes_[size_ - 1].end = section;
        close();
    }

    /// Adds whole nodes again, for the frames that are `frame_shift` further on.
    void add_copy(std::uint32_t first, std::uint32_t last, std::uint32_t frame_shift);

    /// Applies to the block that has just been opened.
    void disable() {
        nodes_[size_ - 1].set(NodeData::disabled);
        if (disabled_depth_ == 0) disabled_depth_ = depth_;
    }

    /// A block must be open.
    void close() {
        nodes_[innermost()].end = size();
        if (depth_-- == disabled_depth_) disabled_depth_ = 0;
    }

    /// Marks the innermost open block, or the root.
    void mark_error() {
        ++errors_marked_;
        nodes_[innermost()].set(NodeData::has_error);
    }

    void mark_errors_from(std::uint32_t first) {
        ++errors_marked_;
        for (std::uint32_t id = first; id < size(); ++id) nodes_[id].set(NodeData::has_error);
    }

    void finish() {
        while (depth_ > 0) {
            mark_error();
            close();
        }
        nodes_.resize(size_);
        nodes_.front().end = size_;
    }

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] std::uint32_t innermost() const { return open_[depth_]; }
    /// The root, and then the open blocks.
    [[nodiscard]] std::span<const std::uint32_t> holders() const { return std::span(open_).first(depth_ + 1); }
    [[nodiscard]] bool has_error() const { return nodes_[innermost()].has(NodeData::has_error); }
    [[nodiscard]] std::size_t errors_marked() const { return errors_marked_; }
    [[nodiscard]] std::size_t depth() const { return depth_; }
    [[nodiscard]] bool in_disabled_block() const { return disabled_depth_ != 0; }

private:
    static NodeData make_node(Node::Kind kind, std::uint32_t frame, const Token& token) {
        return {token.offset,
                token.length,
                0,
                frame & (NodeData::most_frames - 1),
                static_cast<std::uint32_t>(kind) & 0xFU,
                0};
    }

    void make_room(std::size_t count) {
        const std::size_t needed = size_ + count;
        if (nodes_.size() >= needed) return;
        // Room that stays untouched costs far less than moving the nodes again and again, up to a point.
        constexpr std::size_t most_spare = 1U << 22U;
        const std::size_t spare = std::max(needed, std::min(needed * 3, most_spare));
        const std::size_t room = needed <= nodes_.capacity() ? nodes_.capacity() : needed + spare;
        nodes_.resize(size_);
        nodes_.resize(room);
    }

    RawVector<NodeData>& nodes_;  ///< Longer than `size_` until `finish`.
    std::uint32_t size_ = 0;
    /// The root, and then the open blocks up to `depth_`. There is room for at least one more.
    RawVector<std::uint32_t> open_ = {0, 0};
    std::size_t depth_ = 0;
    std::size_t disabled_depth_ = 0;
    std::size_t errors_marked_ = 0;
};

}  // namespace extkit

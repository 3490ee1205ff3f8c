#include "expand/folding.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <vector>

namespace extkit::detail {
namespace {

/// Gives each frame within `from` a twin within `to`, when a node first needs it. No other frame may be asked for.
class FrameTwins {
public:
    FrameTwins(std::vector<Frame>& frames, std::uint32_t from, std::uint32_t to)
        : frames_(frames), from_(from), to_(to), last_(from), last_twin_(to) {}

    std::uint32_t of(std::uint32_t frame) {
        if (from_ == to_) return frame;
        if (frame == last_) return last_twin_;
        missing_.clear();
        for (std::uint32_t outer = frame; outer != from_ && !twins_.contains(outer); outer = frames_[outer].caller) {
            missing_.push_back(outer);
            for (std::uint32_t pass = outer; follows_pass(pass); pass = frames_[pass].source)
                missing_.push_back(frames_[pass].source);
        }
        for (auto each = missing_.rbegin(); each != missing_.rend(); ++each) add_twin(*each);
        last_ = frame;
        return last_twin_ = known_twin(frame);
    }

private:
    /// Whether the frame's source is an earlier pass of the same call, and not the text of a define.
    [[nodiscard]] bool follows_pass(std::uint32_t id) const {
        const Frame& frame = frames_[id];
        const Frame& source = frames_[frame.source];
        return frame.source != 0 && source.caller == frame.caller && source.name_offset == frame.name_offset;
    }

    [[nodiscard]] std::uint32_t known_twin(std::uint32_t frame) const {
        return frame == from_ ? to_ : twins_.at(frame);
    }

    void add_twin(std::uint32_t id) {
        Frame twin = frames_[id];
        twin.caller = known_twin(twin.caller);
        if (follows_pass(id)) twin.source = known_twin(twin.source);
        twins_[id] = static_cast<std::uint32_t>(frames_.size());
        frames_.push_back(twin);
    }

    std::vector<Frame>& frames_;
    std::uint32_t from_;
    std::uint32_t to_;
    std::uint32_t last_;
    std::uint32_t last_twin_;
    std::unordered_map<std::uint32_t, std::uint32_t> twins_;
    std::vector<std::uint32_t> missing_;
};

}  // namespace

bool can_fold(const Folds& folds, Folds::Original block) {
    const RawVector<NodeData>& nodes = folds.arrays[block.array];
    const NodeData& node = nodes[block.id];
    if (node.kind() != Node::Kind::block || node.end - block.id < std::max(folds.least_nodes, 3U)) return false;
    const NodeData& key = nodes[block.id + 1];
    return folds.least_nodes > 0 && key.kind() != Node::Kind::block && !key.has(NodeData::computed);
}

std::array<NodeData, 2> fold(Folds& folds, Folds::Original block) {
    const RawVector<NodeData>& nodes = folds.arrays[block.array];
    std::array pair = {nodes[block.id], nodes[block.id + 1]};
    pair[0].set(NodeData::folded);
    pair[0].end = 2;
    pair[1].end = static_cast<std::uint32_t>(folds.originals.size());
    folds.originals.push_back(block);
    return pair;
}

RawVector<NodeData> copy_folded(Tree& tree, Folds::Original first, std::uint32_t last, std::uint32_t from,
                                std::uint32_t to) {
    const std::span<const NodeData> nodes = tree.folds.arrays[first.array];
    RawVector<NodeData> copies;
    copies.reserve(std::min<std::size_t>(last - first.id, 256));
    const auto append = [&](std::span<const NodeData> item, std::uint32_t id) {
        const auto size = static_cast<std::uint32_t>(copies.size());
        copies.resize(size + item.size());
        copy_nodes(item, copies.data() + size, size - id);
    };
    for (std::uint32_t id = first.id; id < last;) {
        const std::uint32_t after = nodes[id].kind() == Node::Kind::block ? nodes[id].end : id + 1;
        if (can_fold(tree.folds, {first.array, id})) {
            append(fold(tree.folds, {first.array, id}), 0);
        } else {
            append(nodes.subspan(id, after - id), id);
        }
        id = after;
    }
    FrameTwins twins(tree.frames, from, to);
    for (NodeData& node : copies) node.frame = twins.of(node.frame) & (NodeData::most_frames - 1);
    return copies;
}

std::uint32_t unfold(const Tree& tree, std::uint32_t block) {
    // No tree is made const, and this changes nothing that a `Node` shows.
    auto& open = const_cast<Tree&>(tree);
    ++open.folds.openings;
    const auto id = static_cast<std::uint32_t>(tree.nodes.size());
    if (const auto [known, is_new] = open.folds.unfolded.try_emplace(block, id); !is_new) return known->second;

    const NodeData folded = tree.nodes[block];
    const Folds::Original original = tree.folds.originals[tree.nodes[block + 1].end];
    NodeData whole = tree.folds.arrays[original.array][original.id];
    RawVector<NodeData> items =
        copy_folded(open, {original.array, original.id + 1}, whole.end, whole.frame, folded.frame);
    // A mistake after the block may have marked all that the text around it yields.
    if (folded.has(NodeData::has_error) && !whole.has(NodeData::has_error)) {
        for (NodeData& item : items) item.set(NodeData::has_error);
    }
    whole.frame = folded.frame;
    whole.end = id + 1 + static_cast<std::uint32_t>(items.size());
    open.nodes.resize(whole.end);
    open.nodes[id] = whole;
    copy_nodes(items, open.nodes.data() + id + 1, id + 1);
    return id;
}

}  // namespace extkit::detail

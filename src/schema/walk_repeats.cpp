#include <functional>

#include "base/hash.hpp"
#include "schema/walk.hpp"

namespace extkit {

bool Walk::enter_or_pass_over(Node block, const Shape& shape) {
    constexpr std::uint32_t fewest_nodes = 16;
    const detail::NodeData& node = detail::Access::data(block);
    if (node.end - block.id() < fewest_nodes && !node.has(detail::NodeData::folded)) return false;
    const detail::Frame& frame = tree_.frames[node.frame];
    // What is said about the outermost keys of a file is worded in another way.
    if (frame.first_alike == 0 || levels_.size() < 2 || options_.on_block ||
        node.frame == detail::Access::data(levels_.back().block).frame)
        return false;

    Descent::Key key{
        &shape, nullptr, 0, frame.first_alike, node.offset, parent_, node.has(detail::NodeData::has_error)};
    if (frame.call_length > 0) {
        const detail::Provenance call = tree_.place(frame.caller, frame.name_offset, frame.call_length);
        if (!call.exact) return false;
        key.call_file = call.file;
        key.call_offset = call.offset;
    }
    const std::uint64_t hash =
        mix(mix(std::uint64_t{key.frame} << 32U | key.offset, shape.id + std::hash<const void*>()(key.call_file)),
            std::uint64_t{key.parent} << 32U | key.call_offset);
    const auto [position, is_new] = descent_positions_.find_or_add(
        hash, descents_.size(), [&](std::uint32_t known) { return descents_[known].key == key; });
    if (!is_new) {
        if (position < descents_before_section_) ++outside_looks_;
        if (!records_trail()) return true;
        std::vector<std::uint32_t>& met = options_.trail->symbols;
        for (std::size_t i = descents_[position].first_symbol; i < descents_[position].last_symbol; ++i)
            met.push_back(met[i]);
        return true;
    }
    const std::size_t met = records_trail() ? options_.trail->symbols.size() : 0;
    descents_.push_back({key, met, met});
    const std::size_t depth = levels_.size();
    enter(block, shape);
    if (levels_.size() > depth) levels_.back().descent = position;
    return true;
}

void Walk::leave() {
    if (const std::size_t descent = levels_.back().descent; descent != Level::none && records_trail())
        descents_[descent].last_symbol = options_.trail->symbols.size();
    levels_.pop_back();
}

}  // namespace extkit

#pragma once

#include <string>
#include <vector>

#include "expand/tree.hpp"

namespace extkit::test {

/// A line for every node, with its depth, its marks, its place and the calls that lead to it. It opens folded blocks.
inline std::string described_nodes(const Document& document) {
    const detail::Tree& tree = detail::Access::tree(document);
    std::string text;
    for (std::vector<NodeRange::Iterator> open = {document.root().items().begin()}; !open.empty();) {
        const Node node = *open.back();
        if (!node) {
            open.pop_back();
            continue;
        }
        ++open.back();
        const detail::NodeData data = detail::Access::data(node);
        const detail::Provenance place = tree.place(data);
        text += std::to_string(open.size()) + " " + std::string(tree.spelling(data)) + " " +
                std::to_string(data.flags % detail::NodeData::folded) + " " + std::to_string(place.offset) +
                (place.from_argument ? " passed at " + std::to_string(tree.frames[place.owner].name_offset) : "");
        for (std::uint32_t frame = data.frame; frame != 0; frame = tree.frames[frame].caller)
            text += " < " + std::to_string(tree.call_place(tree.frames[frame]).offset);
        text += '\n';
        open.push_back(node.items().begin());
    }
    for (const auto* ids : {&tree.placeholders, &tree.quoted_placeholders}) {
        for (const std::uint32_t id : *ids) text += std::to_string(tree.place(tree.nodes[id]).offset) + " ";
    }
    return text;
}

}  // namespace extkit::test

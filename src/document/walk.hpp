#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "expand/tree.hpp"

namespace extkit {

/// Visits `top` and all in it in order, without recursion. The root itself is neither entered nor left.
void walk_in_order(Node top, const auto& visit, const auto& leave) {
    if (!top) return;
    const detail::Tree& tree = *detail::Access::tree(top);
    std::vector<Node> open;
    for (std::uint32_t id = std::max(top.id(), 1U); id <= tree.after(top.id()); ++id) {
        for (; !open.empty() && tree.after(open.back().id()) == id; open.pop_back()) leave(open.back());
        if (id == tree.after(top.id())) break;
        const Node node = detail::Access::node(tree, id);
        visit(node, open.size());
        if (node.kind() == Node::Kind::block) open.push_back(node);
    }
}

}  // namespace extkit

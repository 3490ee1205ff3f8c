#pragma once

#include <vector>

#include "expand/tree.hpp"

namespace extkit::edit {

/// Where a node is written, and then each call and include that brought it here. This tells apart the nodes that one
/// macro body yields.
inline std::vector<detail::Provenance> origin_chain(Node node) {
    const detail::Tree& tree = *detail::Access::tree(node);
    std::vector<detail::Provenance> chain = {detail::place_of(node)};
    for (const detail::Frame* frame = &tree.frames[detail::Access::data(node).frame];
         frame->kind != detail::Frame::Kind::root; frame = &tree.frames[frame->caller]) {
        chain.push_back(tree.call_place(*frame));
    }
    return chain;
}

}  // namespace extkit::edit

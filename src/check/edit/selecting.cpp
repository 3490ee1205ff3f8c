#include "check/edit/selecting.hpp"

#include <algorithm>
#include <iterator>

#include "base/text.hpp"
#include "diagnostics/rules/editing.hpp"
#include "document/step_names.hpp"
#include "expand/tree.hpp"

namespace extkit::edit {
namespace {

/// The item of `block` that is `node` or holds it.
Node item_towards(Node block, Node node) {
    Node found;
    for (const Node item : block.items()) {
        if (item.id() > node.id()) break;
        found = item;
    }
    return found;
}

Node parent_block(Node node) {
    Node parent = detail::Access::node(*detail::Access::tree(node), 0);
    for (Node item = item_towards(parent, node); item != node; item = item_towards(parent, node)) parent = item;
    return parent;
}

std::string path_to_block(Node top, Node block) {
    std::string path;
    while (top != block) {
        const std::vector<Node> blocks = blocks_of(top);
        top = item_towards(top, block);
        const auto index = static_cast<std::size_t>(std::ranges::find(blocks, top) - blocks.begin());
        path.append(path.empty() ? "" : "/").append(index < blocks.size() ? step_names(blocks)[index] : "##");
    }
    return path;
}

}  // namespace

void select_by_query(EditedRoot& root, const std::string& text, std::vector<Finding>& findings) {
    const Document& document = root.document;
    const Query query(text);
    if (text.empty()) {
        root.matches = {{document.root(), ""}};
    } else if (!query.ok()) {
        findings.push_back(make_finding(editing_rule("bad-edit"), {.file = document.file()},
                                        "the query " + code(text) + " is wrong: " + query.error()));
    } else if (root.matches = query.find(document.root()); root.matches.empty()) {
        findings = document.findings();
        findings.push_back(make_finding(editing_rule("no-match"), {.file = document.file()},
                                        "nothing matches: " + query.explain_miss(document.root())));
    }
}

std::optional<std::size_t> select_by_node(EditedRoot& root, Node node, const History& history,
                                          std::vector<Finding>& findings) {
    const auto refuse = [&](Location location, const char* why) {
        findings.push_back(make_finding(editing_rule("no-match"), std::move(location), why));
        findings.back().help = "take the node from what the session reads for this file";
        return std::nullopt;
    };
    if (!node) return refuse({.file = root.document.file()}, "the node is empty");
    const Node old = node.kind() == Node::Kind::block ? node : parent_block(node);
    const Node block = history.find_again(old, root.document);
    if (!block) return refuse(node.location(), "the node is gone, or belongs to another file or another version of it");

    std::optional<std::size_t> index;
    if (old != node) {
        const NodeRange values = old.values();
        index = static_cast<std::size_t>(std::distance(values.begin(), std::find(values.begin(), values.end(), node)));
        if (!old.value(*index)) return refuse(node.location(), "the node is a key; replace its block");
        if (!block.value(*index)) return refuse(node.location(), "the value is gone");
    }
    root.matches = {{block, path_to_block(root.document.root(), block)}};
    return index;
}

}  // namespace extkit::edit

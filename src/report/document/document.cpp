#include "extkit/report/document.hpp"

#include <vector>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "expand/tree.hpp"
#include "report/document/document_json.hpp"

namespace extkit {
namespace {

using detail::Access;

/// Visits `top` and all in it in order, without recursion. The root itself is neither entered nor left.
void walk(Node top, const auto& visit, const auto& leave) {
    if (!top) return;
    const detail::Tree& tree = *Access::tree(top);
    std::vector<Node> open;
    for (std::uint32_t id = std::max(top.id(), 1U); id <= tree.after(top.id()); ++id) {
        for (; !open.empty() && tree.after(open.back().id()) == id; open.pop_back()) leave(open.back());
        if (id == tree.after(top.id())) break;
        const Node node = Access::node(tree, id);
        visit(node, open.size());
        if (node.kind() == Node::Kind::block) open.push_back(node);
    }
}

/// Appends a value, or a block's opener. Returns whether the next token may follow without a space.
bool append_token(std::string& text, Node node) {
    const std::string_view spelling = detail::spelling_of(node);
    if (node.kind() == Node::Kind::block) {
        text += '{';
        if (spelling.size() > 2) text += spelling.substr(1);
        return spelling.size() <= 2;
    }
    if (Access::data(node).has(detail::NodeData::computed)) {
        text += node.text();
    } else if (spelling.starts_with("0x") && node.integer()) {
        text += std::to_string(node.integer().value_or(0));
    } else {
        // Only a string that a backslash continues has a line end in it.
        for (const char c : to_utf8(spelling)) text += c == '\n' ? 'n' : c == '\r' ? 'r' : c;
    }
    return false;
}

bool holds_blocks(Node block) {
    return Access::tree(block)->after(block.id()) - block.id() - 1 != block.items().size() || !block.blocks().empty();
}

}  // namespace

std::string to_line(Node node) {
    std::string text;
    bool tight = true;
    walk(
        node,
        [&](Node item, std::size_t) {
            if (!tight) text += ' ';
            tight = append_token(text, item);
        },
        [&](Node) {
            text += '}';
            tight = false;
        });
    return text;
}

std::string to_text(Node node) {
    std::string text;
    bool tight = true;
    bool after_block = false;
    std::size_t level = 0;
    const auto new_line = [&](std::size_t depth) {
        if (!text.empty()) text += '\n';
        text.append(depth, '\t');
    };
    walk(
        node,
        [&](Node item, std::size_t depth) {
            const bool is_block = item.kind() == Node::Kind::block;
            if (is_block || after_block) {
                new_line(depth);
            } else if (!tight) {
                text += ' ';
            }
            tight = append_token(text, item);
            after_block = false;
            level = depth + (is_block ? 1 : 0);
        },
        [&](Node block) {
            --level;
            if (holds_blocks(block)) new_line(level);
            text += '}';
            after_block = true;
        });
    return text.empty() ? text : text + '\n';
}

void write_items(JsonWriter& json, Node block) {
    std::uint32_t key = 0;
    json.begin_array();
    for (const Node top : block.items()) {
        walk(
            top,
            [&](Node item, std::size_t) {
                if (item.id() == key) return;
                switch (item.kind()) {
                    case Node::Kind::block:
                        json.begin_object();
                        if (const Node first = item.items().front();
                            first.kind() == Node::Kind::word || first.kind() == Node::Kind::string) {
                            key = first.id();
                            json.field("key", lower(first.text()));
                        }
                        if (item.disabled()) json.field("disabled", true);
                        json.key("items").begin_array();
                        break;
                    case Node::Kind::string: json.value(item.text()); break;
                    case Node::Kind::word: json.begin_object().field("word", item.text()).end_object(); break;
                    default: item.integer() ? json.value(item.integer()) : json.value(item.number());
                }
            },
            [&](Node) { json.end_array().end_object(); });
    }
    json.end_array();
}

}  // namespace extkit

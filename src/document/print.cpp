// A document as text again, for the reports and for the editor.

#include "base/encoding.hpp"
#include "document/walk.hpp"
#include "extkit/report/document.hpp"

namespace extkit {
namespace {

using detail::Access;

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
    walk_in_order(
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
    walk_in_order(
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

}  // namespace extkit

#include "load/replaced_blocks.hpp"

#include <algorithm>

#include "base/built_in_data.hpp"
#include "base/text.hpp"
#include "document/step_names.hpp"
#include "expand/tree.hpp"
#include "extkit/document/workspace.hpp"

namespace extkit {
namespace {

bool adds_to_earlier(Node block) {
    static const Document adding_keys = read_text(std::string(built_in_text("adding_keys")));
    return block.key().empty() || adding_keys.root()[block.key()];
}

std::string lower_name_of(Node block) {
    return lower(name_value(block).text());
}

}  // namespace

void ReplacedBlocks::add(Node parent, Node block) {
    struct Pending {
        std::size_t merged = 0;
        Node parent;
        Node block;
    };
    std::vector<Pending> pending = {{0, parent, block}};
    while (!pending.empty()) {
        const Pending next = pending.back();
        pending.pop_back();
        if (adds_to_earlier(next.block)) continue;
        const std::vector<Node> inner = blocks_of(next.block);
        // The first value of a block that holds others names it, unless it is a number.
        if (next.block.value(0) && (inner.empty() || !name_value(next.block)))
            set(next.merged, next.parent, next.block);
        if (inner.empty()) continue;
        const Slot slot = {next.merged, lower(next.block.key()) + '\n' + lower_name_of(next.block)};
        const std::size_t merged = merged_.try_emplace(slot, merged_.size() + 1).first->second;
        for (auto each = inner.rbegin(); each != inner.rend(); ++each) pending.push_back({merged, next.block, *each});
    }
}

void ReplacedBlocks::set(std::size_t merged, Node parent, Node block) {
    // The rows of a table start with a number, and a later table replaces all of them.
    const bool is_row = block.items().front().number().has_value();
    Setting& setting = settings_[{merged, is_row ? "" : lower(block.key())}];
    // Blocks that one file writes side by side under different names may be a list, so they all stay.
    const auto file_of = [](Node each) { return detail::place_of(each).file; };
    if (setting.parent != parent || (!is_row && file_of(setting.blocks.begin()->second) != file_of(block))) {
        for (const auto& [name, earlier] : setting.blocks) replace(earlier);
        setting = {.parent = parent};
    }
    Node& in_force = setting.blocks[is_row ? std::string(block.key()) : lower_name_of(block)];
    if (in_force) replace(in_force);
    in_force = block;
}

void ReplacedBlocks::replace(Node block) {
    replaced_.emplace(detail::Access::tree(block), block.id());
}

bool ReplacedBlocks::contains(Node block) const {
    return replaced_.contains({detail::Access::tree(block), block.id()});
}

}  // namespace extkit

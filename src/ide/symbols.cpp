#include "ide/symbols.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace extkit::ide {
namespace {

constexpr std::size_t any_value = static_cast<std::size_t>(-1);

struct MentionRule {
    std::string_view within;  ///< The key of a block around it; empty if it stands at the top level.
    std::string_view keys;
    std::string_view kind;
    bool declares = false;
    std::size_t first = 0;  ///< Which of its values are such names.
    std::size_t last = 0;
};

/// The first row that fits counts.
constexpr MentionRule mention_rules[] = {
    {"machine", "state parallel final history", "state", true},
    {"machine", "to push reset initial", "state", false, 0, any_value},
    {"machine", "var", "variable", true},
    {"machine", "set", "variable"},
    {"", "machine", "machine", true},
    {"actor", "brain", "machine"},

    {"fsm", "state", "stance", true},
    {"fsm", "start to from transit link", "stance", false, 0, any_value},
    {"fsm", "request", "request", true},
    {"fsm", "condition exit", "request", false, 0, any_value},

    {"", "constraint", "constraint", true},
    {"constraint", "use", "constraint"},
    {"interaction", "use", "constraint"},
    {"imposes", "use", "constraint"},
    {"", "interaction", "interaction", true},
    {"scenario", "queue cancel", "interaction", false, 1, any_value},
    {"", "scene", "scene", true},
    {"scenario", "scene", "scene"},
    {"scene", "actor", "actor", true},
    {"scenario", "queue cancel", "actor"},
};

bool has_one_of(Node block, std::string_view keys) {
    return std::ranges::any_of(split(keys, " "), [&](std::string_view key) { return block.is(key); });
}

}  // namespace

std::optional<Symbol> symbol_in(std::span<const Node> blocks, std::size_t index) {
    if (blocks.empty()) return std::nullopt;
    const std::span<const Node> around = blocks.first(blocks.size() - 1);
    for (const MentionRule& mention : mention_rules) {
        const auto holder = std::ranges::find_if(around, [&](Node block) { return block.is(mention.within); });
        const bool is_in_place = mention.within.empty() ? around.empty() : holder != around.end();
        if (!is_in_place || index < mention.first || index > mention.last || !has_one_of(blocks.back(), mention.keys))
            continue;
        // A later `FSM` block adds to an earlier one, while each machine has names of its own.
        return Symbol{mention.kind, blocks.back().value(index), mention.within == "machine" ? *holder : Node(),
                      mention.declares};
    }
    return std::nullopt;
}

std::optional<std::size_t> index_of_value(Node block, Node value) {
    std::size_t index = 0;
    for (const Node each : block.values()) {
        if (each == value) return index;
        ++index;
    }
    return std::nullopt;
}

std::optional<Symbol> symbol_of(std::span<const Node> nodes) {
    if (nodes.size() < 2) return std::nullopt;
    const auto index = index_of_value(nodes[nodes.size() - 2], nodes.back());
    return index ? symbol_in(nodes.first(nodes.size() - 1), *index) : std::nullopt;
}

std::vector<Symbol> symbols_like(const Document& document, const Symbol& symbol) {
    // No block that names others has more values, and reaching one costs a step for each before it.
    constexpr std::size_t most_values = 256;
    std::vector<Symbol> found;
    std::vector<Node> blocks;
    std::vector<NodeRange::Iterator> next = {document.root().blocks().begin()};
    while (!next.empty()) {
        if (!*next.back()) {
            next.pop_back();
            continue;
        }
        blocks.resize(next.size() - 1);
        blocks.push_back(*next.back()++);
        next.push_back(blocks.back().blocks().begin());
        for (std::size_t i = 0; i < std::min(blocks.back().values().size(), most_values); ++i) {
            const std::optional<Symbol> each = symbol_in(blocks, i);
            if (!each) break;
            if (each->kind == symbol.kind && each->scope == symbol.scope) found.push_back(*each);
        }
    }
    return found;
}

}  // namespace extkit::ide

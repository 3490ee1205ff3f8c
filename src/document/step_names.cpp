#include "document/step_names.hpp"

#include <unordered_map>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

/// In lower case, and in quotes if a query would not take it bare.
std::string spelt(std::string_view utf8, std::string_view signs) {
    const bool bare = !utf8.empty() && trim(utf8) == utf8 && utf8.find_first_of(signs) == std::string_view::npos;
    if (bare) return lower(utf8);
    std::string text = "\"";
    for (const char c : utf8) {
        if (c == '"' || c == '\\') text += '\\';
        text += lower(c);
    }
    return text + '"';
}

struct Tally {
    std::size_t total = 0;
    std::size_t seen = 0;
};

}  // namespace

Node name_value(Node block) {
    const Node first = block.value(0);
    return first.kind() == Node::Kind::word || first.kind() == Node::Kind::string ? first : Node();
}

std::vector<std::string> step_names(std::span<const Node> blocks) {
    struct Steps {
        std::string by_key;
        std::string by_value;  ///< Empty without a value.
    };
    std::vector<Steps> all;
    std::unordered_map<std::string, Tally> tallies;
    for (const Node block : blocks) {
        Steps& steps = all.emplace_back();
        steps.by_key = spelt(to_utf8(block.key()), "/[]#|\"{}*");
        if (const Node first = block.value(0))
            steps.by_value = steps.by_key + '[' + spelt(first.text(), "[]|\"*") + ']';
        ++tallies[steps.by_key].total;
        ++tallies[steps.by_value].total;
    }

    std::vector<std::string> names;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        ++tallies[all[i].by_key].seen;
        ++tallies[all[i].by_value].seen;
        // The value of a lone `{Skin "a"}` is its content rather than its name.
        const bool named = name_value(blocks[i]) && (tallies[all[i].by_key].total > 1 || !blocks[i].blocks().empty());
        const std::string& step = named ? all[i].by_value : all[i].by_key;
        const Tally tally = tallies[step];
        names.push_back(tally.total > 1 ? step + '#' + std::to_string(tally.seen) : step);
    }
    return names;
}

std::vector<Node> blocks_of(Node parent) {
    const NodeRange blocks = parent.blocks();
    return {blocks.begin(), blocks.end()};
}

}  // namespace extkit

#include "check/rules/rosters.hpp"

#include "base/disk.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

/// A card's name may end in `(side)`, which keeps apart the units of several sides.
void yield_own_name(BlockContext& at, const Binding* binding) {
    const Node card = at.walk.outer_block();
    if (binding != nullptr) at.walk.yield(*binding, card.items().front(), 0, card.key().find('('));
}

/// `{content "* ( mp/ger/tankman:4 )"}`: entities and breeds with their counts, and `*` for the card's own name.
void read_content(BlockContext& at) {
    const Node content = at.block.value(0);
    const Binding* entity = at.binding("entity");
    const Binding* breed = at.binding("breed");
    if (content.kind() != Node::Kind::string || entity == nullptr || breed == nullptr) return;
    const std::string text = content.text();
    for (const std::string_view entry : split(text, " \t()")) {
        const std::string_view name = entry.substr(0, entry.find(':'));
        const auto offset = static_cast<std::size_t>(entry.data() - text.data());
        if (name == "*") {
            yield_own_name(at, entity);
        } else if (name.find('/') != std::string_view::npos) {
            // A squad macro leaves the places that a call does not fill with a count of 0, or of nothing.
            const std::string_view count = entry.substr(std::min(name.size() + 1, entry.size()));
            const bool is_unfilled = name.ends_with('/') || name_of(name).starts_with('%') || count.starts_with('%');
            if (count != "0" && !is_unfilled) at.walk.yield(*breed, content, offset, name.size());
        } else if (!name.starts_with('%')) {
            at.walk.yield(*entity, content, offset, name.size());
        }
    }
}

/// A card with a bare `{breed}` is named for its breed.
void read_breed_card(BlockContext& at) {
    if (!at.block.value(0)) yield_own_name(at, at.binding("breed"));
}

constexpr BlockRule roster_block_rules[] = {{"content", read_content}, {"breed card", read_breed_card}};

}  // namespace

Topic roster_topic() {
    return {.block_rules = roster_block_rules};
}

}  // namespace extkit

#include "base/disk.hpp"
#include "base/text.hpp"
#include "check/rules/references.hpp"
#include "check/rules/topics.hpp"

namespace extkit {
namespace {

/// `{content "* ( mp/ger/tankman:4 )"}`: entities and breeds with their counts, and `*` for the unit's own name.
void check_content(CheckContext& context, Node unit, Node content) {
    const std::string text = content.text();
    for (const std::string_view entry : split(text, " \t()")) {
        const std::string_view name = entry.substr(0, entry.find(':'));
        const auto offset = static_cast<std::size_t>(entry.data() - text.data());
        if (name == "*") {
            // `"name(side)"` keeps apart the units of several sides.
            check_entity_name(context, unit.items().front(), 0, unit.key().find('('));
        } else if (name.find('/') != std::string_view::npos) {
            // A squad macro leaves the places that a call does not fill with a count of 0, or of nothing.
            const std::string_view count = entry.substr(std::min(name.size() + 1, entry.size()));
            const bool is_unfilled = name.ends_with('/') || name_of(name).starts_with('%') || count.starts_with('%');
            if (count != "0" && !is_unfilled) check_breed_name(context, content, offset, name.size());
        } else if (!name.empty() && !name.starts_with('%')) {
            check_entity_name(context, content, offset, name.size());
        }
    }
}

void check_unit(CheckContext& context, Node unit) {
    for (const Node entry : unit.blocks()) {
        if (entry.is("breed") && !entry.value(0))
            check_breed_name(context, unit.items().front(), 0, unit.key().find('('));
        if (entry.is("content") && entry.value(0).kind() == Node::Kind::string)
            check_content(context, unit, entry.value(0));
    }
}

}  // namespace

void check_unit_lists(CheckContext& context) {
    if (!context.path.starts_with("set/multiplayer/units/")) return;
    for (const Node block : context.document().root().blocks()) {
        if (!block.is("units")) {
            check_unit(context, block);
            continue;
        }
        for (const Node unit : block.blocks()) check_unit(context, unit);
    }
}

}  // namespace extkit

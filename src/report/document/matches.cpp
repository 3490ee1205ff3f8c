#include "report/document/matches.hpp"

#include "expand/tree.hpp"
#include "report/document/values.hpp"
#include "report/output/table.hpp"

namespace extkit {
namespace {

/// Such as `5.25 from unit.def:3`, for the values that a macro or an include brought into the block.
std::string brought_in(Node block) {
    std::string text;
    for (const Node value : block.values()) {
        if (detail::place_of(value).owner == detail::place_of(block).owner) continue;
        text.append(text.empty() ? "" : ", ").append(value_text(value) + " from " + place_text(value.location()));
    }
    return text;
}

}  // namespace

std::string matches_text(std::span<const QueryMatch> matches, std::size_t indent) {
    Table table({});
    for (const QueryMatch& match : matches) {
        table.add_row(
            {match.path, values_text(match.block), place_text(match.block.location()), brought_in(match.block)});
    }
    return table.text(false, indent);
}

void write_match(JsonWriter& json, const QueryMatch& match, std::string_view root) {
    json.begin_object().field("path", match.path);
    write_values(json.key("values"), match.block);
    write_place(json, match.block.location());
    const std::string& holder = detail::Access::tree(match.block)->name;
    json.field("root", root);
    if (holder != root) json.field("inherited_from", holder);
    json.key("places").begin_array();
    for (const Node value : match.block.values()) {
        write_place(json.begin_object(), value.location());
        json.end_object();
    }
    json.end_array().end_object();
}

}  // namespace extkit

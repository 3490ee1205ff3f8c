#include "load/locomotion/unit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnostics/rules/locomotion.hpp"
#include "document/reporting.hpp"
#include "schema/schema.hpp"

namespace extkit {
namespace {

bool is_vitality(Node block) {
    return block.is("extender") && block.value(0).is("vitality");
}

bool is_moving_part(Node block) {
    return block.is("chassis") || is_vitality(block);
}

/// An outer block may have no word of its own. `{Actor "name"}` is not an entity, but one of a scene's cast.
bool is_outer_block(Node block) {
    if (block.key().empty()) return true;
    return (entity_type(block.items().front()) != nullptr || block.is("breed")) &&
           block.value(0).kind() != Node::Kind::string;
}

bool has_foot_keys(Node chassis) {
    return chassis["run"] || chassis["crawl"] || chassis["swim"] || chassis["strafe"] || chassis["injured"];
}

}  // namespace

Document read_if_there(const Workspace& workspace, std::string_view path) {
    return workspace.contains(path) ? workspace.read(path) : Document();
}

Node unit_block(const Document& document) {
    Node outer;
    for (const Node block : document.root().blocks()) {
        if (is_moving_part(block)) return document.root();
        if (!outer && is_outer_block(block)) outer = block;
    }
    return outer ? outer : document.root();
}

bool has_moving_parts(Node parent) {
    const NodeRange blocks = parent.blocks();
    return std::any_of(blocks.begin(), blocks.end(), is_moving_part);
}

std::optional<bool> is_soldier(Node unit) {
    std::optional<bool> soldier;
    // A type word from an included template overrides the one that opens the file.
    for (const Node item : unit.items()) {
        if (item.kind() != Node::Kind::word) continue;
        if (entity_type(item) != nullptr || item.is("breed")) soldier = item.is("human") || item.is("breed");
    }
    return soldier;
}

std::vector<ChassisBlock> chassis_blocks(Node parent) {
    std::vector<ChassisBlock> blocks;
    std::string current;
    for (const Node block : parent.blocks()) {
        if (!block.is("chassis")) continue;
        if (const Node type = block.value(0)) {
            current = lower(type.text());
        } else if (current.empty() && has_foot_keys(block)) {
            current = "foot";
        }
        blocks.push_back({block, current});
    }
    return blocks;
}

std::vector<Node> vitality_blocks(Node parent) {
    std::vector<Node> blocks;
    for (const Node block : parent.blocks()) {
        if (is_vitality(block)) blocks.push_back(block);
    }
    return blocks;
}

std::span<const std::string_view> shared_chassis_keys() {
    static constexpr std::string_view keys[] = {"Locomotion",
                                                "speed",
                                                "FuelBag",
                                                "WaterLine",
                                                "Driver",
                                                "Switch",
                                                "Track",
                                                "DontUseSlope",
                                                "DisableForward",
                                                "DisableBackward",
                                                "IgnorePatherBounds",
                                                "IgnorePatherBoundsAI",
                                                "DisableMoveWhileFiring"};
    return keys;
}

std::optional<std::size_t> key_index(Node block, std::span<const std::string_view> names) {
    const std::string_view key = block.key();
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (same_name(key, names[i])) return i;
    }
    return std::nullopt;
}

bool has_columns(Reader& reader, Node block, std::size_t count, std::string_view columns) {
    if (block.values().size() == count) return true;
    reader.count(block, count, count, fmt::format("{{{} {}}}", block.key(), columns), Severity::warning);
    return false;
}

bool read_number(Reader& reader, Node block, double& target) {
    const auto numbers = read_numbers<1>(reader, block, "number");
    if (numbers) target = numbers->front();
    return numbers.has_value();
}

void note_row(Reader& reader, Node row, Node& earlier) {
    if (earlier) {
        raise(reader, locomotion_rule("repeated-row"), row, Message("this table already has a row `{}`", row.key()))
            .note(earlier, "this row is lost");
    }
    earlier = row;
}

}  // namespace extkit

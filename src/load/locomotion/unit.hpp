#pragma once

// Where the blocks of a unit stand, and what their loaders have in common.

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/document/workspace.hpp"
#include "extkit/load/reader.hpp"

namespace extkit {

inline constexpr std::string_view soldier_path = "res:/properties/human.ext";

/// An empty document, without a finding, if no layer has the file.
Document read_if_there(const Workspace& workspace, std::string_view path);

/// The block that holds a unit's keys: the outer block of a `.def` or a breed, or the top level of a template.
Node unit_block(const Document& document);

/// Whether a chassis or a vitality stands directly in `parent`.
bool has_moving_parts(Node parent);

/// Whether the unit in that block is a soldier, as against an animal or a vehicle. Nothing if it does not say.
std::optional<bool> is_soldier(Node unit);

struct ChassisBlock {
    Node block;
    std::string type;  ///< In lower case: its own, or that of the block that it continues. Empty if none is known.
};

/// The `{Chassis}` blocks directly in `parent`, in order.
std::vector<ChassisBlock> chassis_blocks(Node parent);

/// The `{extender "vitality"}` blocks directly in `parent`, in order.
std::vector<Node> vitality_blocks(Node parent);

/// The keys that a chassis of any type takes.
std::span<const std::string_view> shared_chassis_keys();

/// The index in `names` of the key of `block`, in any letter case.
std::optional<std::size_t> key_index(Node block, std::span<const std::string_view> names);

/// Whether `block` has exactly `count` values; if not, that is reported. `columns` names them for the message.
bool has_columns(Reader& reader, Node block, std::size_t count, std::string_view columns);

/// The values of a block that takes exactly `Count` numbers, or a finding.
template <std::size_t Count>
std::optional<std::array<double, Count>> read_numbers(Reader& reader, Node block, std::string_view columns) {
    if (!has_columns(reader, block, Count, columns)) return std::nullopt;
    std::array<double, Count> numbers{};
    std::size_t read = 0;
    for (const Node value : block.values()) {
        if (const auto number = reader.number(value)) numbers[read++] = *number;
    }
    return read == Count ? std::optional(numbers) : std::nullopt;
}

/// Sets `target` from a block that takes one number, and returns whether it did.
bool read_number(Reader& reader, Node block, double& target);

/// Reports a row whose name is already in `earlier`, the rows seen so far in one table, and adds it there.
void note_row(Reader& reader, Node row, Node& earlier);

}  // namespace extkit

#pragma once

// The last cell of a row: the version of the format, and checksums that show what has changed since the export.
// Stored sheets depend on every detail of these, so a change needs a new version.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "extkit/document/document.hpp"
#include "syntax/syntax_tree.hpp"

namespace extkit::sheet {

inline constexpr unsigned sheet_version = 1;

/// It reads `v1-0a1b2c3d-4e5f6a7b`.
struct Stamp {
    unsigned version = sheet_version;
    std::uint32_t files = 0;  ///< Of the block's root, and of the files in which its values are written.
    std::uint32_t row = 0;    ///< Of the cells that say which block it is, and of its values.
};

std::string stamp_text(const Stamp& stamp);

/// Nothing if the text is no stamp. Of another version, only that is read.
std::optional<Stamp> parse_stamp(std::string_view text);

/// `values` are the `cell_identity` of each.
std::uint32_t row_checksum(std::string_view root, std::string_view path, std::span<const std::string> values);

/// Stamps blocks, and reads each file once for that. Their documents must outlive it.
class Stamper {
public:
    /// `root` is the path in the layers of the block's own root, and `path` that of the block.
    Stamp stamp(std::string_view root, std::string_view path, Node block);

private:
    std::unordered_map<const ParsedFile*, std::string> checksums_;
};

}  // namespace extkit::sheet

#pragma once

// The first bytes of the game's binary files. The bytes are untrusted, and may end anywhere.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace extkit {

/// Enough for all that precedes the vertices of any real mesh.
inline constexpr std::size_t mesh_header_size = 16384;
inline constexpr std::size_t dds_header_size = 128;

/// The `.mtl` file of each part of a `.ply`, as views of `bytes`. Chunks carry no length, so the list ends at the first
/// one whose layout is not known.
std::vector<std::string_view> mesh_materials(std::string_view bytes);

struct DdsHeader {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::string_view format;  ///< Four bytes such as `DXT1`, or none if the pixels are described by bit masks.
};

/// Nothing if the bytes do not start with a whole header.
std::optional<DdsHeader> dds_header(std::string_view bytes);

}  // namespace extkit

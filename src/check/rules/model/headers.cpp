#include "check/rules/model/headers.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace extkit {
namespace {

/// Reads forwards. Once it is asked for more than is left, it has ended, and gives only nothing and zero.
class ByteCursor {
public:
    explicit ByteCursor(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] bool has_ended() const { return rest_.empty(); }

    std::string_view take(std::size_t count) {
        const std::string_view taken = count <= rest_.size() ? rest_.substr(0, count) : std::string_view();
        rest_.remove_prefix(std::min(count, rest_.size()));
        return taken;
    }

    /// Little-endian, of at most four bytes.
    std::uint32_t number(std::size_t size = 4) {
        std::uint32_t value = 0;
        unsigned shift = 0;
        for (const char byte : take(size)) {
            value |= std::uint32_t{static_cast<unsigned char>(byte)} << shift;
            shift += 8;
        }
        return value;
    }

    /// A length of one byte, and so many bytes.
    std::string_view counted_bytes() { return take(number(1)); }

private:
    std::string_view rest_;
};

bool is_material_name(std::string_view name) {
    constexpr std::string_view extension = ".mtl";
    return name.size() > extension.size() && same_name(name.substr(name.size() - extension.size()), extension) &&
           std::ranges::none_of(name, [](char c) { return static_cast<unsigned char>(c) < ' '; });
}

/// What follows `MESH`. Empty if the part is of another layout, as the ground of an old map is.
std::string_view read_mesh_part(ByteCursor& cursor) {
    constexpr std::uint32_t has_specular_colour = 0x200;
    constexpr std::uint32_t has_bone_list = 0x800;
    cursor.take(12);  // The vertex format, the first face and the number of faces.
    const std::uint32_t flags = cursor.number();
    if ((flags & has_specular_colour) != 0) cursor.take(4);
    const std::string_view name = cursor.counted_bytes();
    if ((flags & has_bone_list) != 0) cursor.counted_bytes();
    return is_material_name(name) ? name : std::string_view();
}

}  // namespace

std::vector<std::string_view> mesh_materials(std::string_view bytes) {
    std::vector<std::string_view> materials;
    ByteCursor cursor(bytes);
    if (const std::string_view magic = cursor.take(4); magic != "EPLY" && magic != "BPLY") return materials;
    while (!cursor.has_ended()) {
        const std::string_view chunk = cursor.take(4);
        if (chunk == "BNDS") {
            cursor.take(24);  // Two corners.
        } else if (chunk == "SKIN") {
            for (std::uint32_t bones = cursor.number(); bones > 0 && !cursor.has_ended(); --bones)
                cursor.counted_bytes();
        } else if (const std::string_view name = chunk == "MESH" ? read_mesh_part(cursor) : ""; !name.empty()) {
            materials.push_back(name);
        } else {
            break;
        }
    }
    return materials;
}

std::optional<DdsHeader> dds_header(std::string_view bytes) {
    constexpr std::uint32_t has_format_code = 4;
    ByteCursor cursor(bytes);
    if (bytes.size() < dds_header_size || cursor.take(4) != "DDS ") return std::nullopt;
    DdsHeader header;
    cursor.take(8);  // The size of the header, and its flags.
    header.height = cursor.number();
    header.width = cursor.number();
    cursor.take(60);  // Up to the flags of the pixel format.
    if ((cursor.number() & has_format_code) != 0) header.format = cursor.take(4);
    return header;
}

}  // namespace extkit

#include "load/sheet/stamp.hpp"

#include <charconv>
#include <vector>

#include <fmt/format.h>
#include <zlib.h>

#include "base/printable.hpp"
#include "base/text.hpp"
#include "expand/tree.hpp"
#include "load/sheet/cells.hpp"

namespace extkit::sheet {
namespace {

std::uint32_t checksum_of(std::string_view bytes) {
    const auto* const data = reinterpret_cast<const Bytef*>(bytes.data());
    return static_cast<std::uint32_t>(crc32_z(0, data, bytes.size()));
}

template <typename Number>
bool read_stamp_part(std::string_view text, Number& number, int base) {
    const char* const end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data(), end, number, base);
    return rest == end && error == std::errc();
}

}  // namespace

std::string stamp_text(const Stamp& stamp) {
    return fmt::format("v{}-{:08x}-{:08x}", stamp.version, stamp.files, stamp.row);
}

std::optional<Stamp> parse_stamp(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, "-");
    Stamp stamp;
    if (parts.size() < 2 || lower(parts[0][0]) != 'v' || !read_stamp_part(parts[0].substr(1), stamp.version, 10))
        return std::nullopt;
    if (stamp.version != sheet_version) return stamp;
    const bool is_whole =
        parts.size() == 3 && read_stamp_part(parts[1], stamp.files, 16) && read_stamp_part(parts[2], stamp.row, 16);
    return is_whole ? std::optional(stamp) : std::nullopt;
}

std::uint32_t row_checksum(std::string_view root, std::string_view path, std::span<const std::string> values) {
    std::string text = concat({lower(printable(root)), "\n", lower(printable(path))});
    for (const std::string& value : values) text.append("\n").append(value);
    return checksum_of(text);
}

Stamp Stamper::stamp(std::string_view root, std::string_view path, Node block) {
    std::string files;
    const auto add_file = [&](const ParsedFile* file) {
        const auto [entry, is_new] = checksums_.try_emplace(file);
        if (is_new) entry->second = fmt::format("{:08x}", checksum_of(file->source.bytes()));
        files += entry->second;
    };
    add_file(detail::Access::tree(block)->frames.front().file);
    std::vector<std::string> values;
    for (const Node value : block.values()) {
        add_file(detail::place_of(value).file);
        values.push_back(cell_identity(value_cell(value), DecimalMark::point));
    }
    return {.files = checksum_of(files), .row = row_checksum(root, path, values)};
}

}  // namespace extkit::sheet

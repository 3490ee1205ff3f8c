#include "files/zip_reader.hpp"

#include <algorithm>

#include <zlib.h>

#include "base/hash.hpp"

namespace extkit {
namespace {

/// The start of each kind of record, and the size of its fixed part.
struct Record {
    std::string_view mark;
    std::size_t size = 0;

    [[nodiscard]] bool starts(std::string_view bytes) const { return bytes.size() >= size && bytes.starts_with(mark); }
};
constexpr Record entry_header = {"PK\3\4", 30};
constexpr Record directory_line = {"PK\1\2", 46};
constexpr Record ending = {"PK\5\6", 22};
constexpr Record zip64_ending = {"PK\6\6", 56};
constexpr Record zip64_locator = {"PK\6\7", 20};

constexpr std::uint16_t stored = 0;
constexpr std::uint16_t deflated = 8;
constexpr std::size_t longest_comment = 0xFFFF;
constexpr std::size_t longest_entry_name = 1023;  // The game cuts names at this length too.
constexpr std::size_t window_size = 16384;

/// A little-endian number, which must lie within `bytes`.
template <typename Number>
Number number_at(std::string_view bytes, std::size_t offset) {
    std::uint64_t value = 0;
    for (std::size_t i = sizeof(Number); i-- > 0;) value = value << 8U | static_cast<unsigned char>(bytes[offset + i]);
    return static_cast<Number>(value);
}

/// Replaces each number that was too large for its 32 bits with the one in the Zip64 field among `extras`.
void widen(ZipEntry& entry, std::string_view extras) {
    while (extras.size() >= 4) {
        const bool is_zip64 = number_at<std::uint16_t>(extras, 0) == 1;
        std::string_view field = extras.substr(4, number_at<std::uint16_t>(extras, 2));
        extras.remove_prefix(4 + field.size());
        if (!is_zip64) continue;
        for (std::uint64_t* number : {&entry.size, &entry.packed_size, &entry.offset}) {
            if (*number != 0xFFFF'FFFF || field.size() < 8) continue;
            *number = number_at<std::uint64_t>(field, 0);
            field.remove_prefix(8);
        }
    }
}

ZipEntry entry_in(std::string_view line) {
    const std::string_view name = line.substr(directory_line.size, number_at<std::uint16_t>(line, 28));
    ZipEntry entry{.name = std::string(name.substr(0, std::min(name.find('\0'), longest_entry_name))),
                   .size = number_at<std::uint32_t>(line, 24),
                   .packed_size = number_at<std::uint32_t>(line, 20),
                   .offset = number_at<std::uint32_t>(line, 42),
                   .checksum = number_at<std::uint32_t>(line, 16),
                   .method = number_at<std::uint16_t>(line, 10),
                   .is_encrypted = (number_at<std::uint16_t>(line, 8) & 1U) != 0};
    widen(entry, line.substr(directory_line.size + name.size(), number_at<std::uint16_t>(line, 30)));
    return entry;
}

/// With its name, its extra fields and its comment.
std::size_t whole_size_of(std::string_view line) {
    return directory_line.size + number_at<std::uint16_t>(line, 28) + number_at<std::uint16_t>(line, 30) +
           number_at<std::uint16_t>(line, 32);
}

std::string method_name(std::uint16_t method) {
    switch (method) {
        case 9: return "Deflate64";
        case 12: return "BZip2";
        case 14: return "LZMA";
        case 93: return "Zstandard";
        case 95: return "XZ";
        case 98: return "PPMd";
        default: return "method " + std::to_string(method);
    }
}

Unpacked refusal(std::string why) {
    return {.contents = {.error = std::move(why)}};
}

Bytef* for_zlib(const char* bytes) {
    return reinterpret_cast<Bytef*>(const_cast<char*>(bytes));  // zlib does not write to its input.
}

}  // namespace

struct ZipReader::Directory {
    std::uint64_t offset = 0;  ///< As the archive gives it, which leaves out whatever was put in front of the archive.
    std::uint64_t size = 0;
    std::uint64_t end = 0;  ///< In the input.
};

std::string_view ZipReader::bytes_at(std::uint64_t offset, std::size_t count) {
    if (offset >= input_.size) return {};
    if (offset < window_start_ || offset - window_start_ + count > window_.size()) {
        window_.resize(
            static_cast<std::size_t>(std::min<std::uint64_t>(std::max(count, window_size), input_.size - offset)));
        FilePart part = input_.read(offset, window_);
        window_.resize(part.size);
        if (!part.error.empty()) input_error_ = std::move(part.error);
        window_start_ = offset;
    }
    return std::string_view(window_).substr(static_cast<std::size_t>(offset - window_start_), count);
}

bool ZipReader::find_directory(Directory& directory) {
    const std::size_t reach = ending.size + longest_comment;
    const std::uint64_t start = input_.size - std::min<std::uint64_t>(input_.size, reach);
    const std::string_view tail = bytes_at(start, reach);
    const std::size_t at =
        tail.size() < ending.size ? std::string_view::npos : tail.rfind(ending.mark, tail.size() - ending.size);
    if (at == std::string_view::npos) return false;
    directory = {number_at<std::uint32_t>(tail, at + 16), number_at<std::uint32_t>(tail, at + 12), start + at};

    if (directory.end >= zip64_locator.size) {
        const std::string_view locator = bytes_at(directory.end - zip64_locator.size, zip64_locator.size);
        if (zip64_locator.starts(locator)) {
            const auto place = number_at<std::uint64_t>(locator, 8);
            const std::string_view wide = bytes_at(place, zip64_ending.size);
            if (!zip64_ending.starts(wide)) return false;
            directory = {number_at<std::uint64_t>(wide, 48), number_at<std::uint64_t>(wide, 40), place};
        }
    }
    return directory.size <= directory.end && directory.offset <= directory.end - directory.size;
}

std::string ZipReader::read_directory(std::vector<ZipEntry>& entries) {
    input_error_.clear();
    Directory directory;
    if (!find_directory(directory)) return "it is not a zip file, or its end is cut off";
    const std::uint64_t start = directory.end - directory.size;
    for (std::uint64_t at = start; at < directory.end;) {
        std::string_view line = bytes_at(at, directory_line.size);
        const std::size_t whole_size = directory_line.starts(line) ? whole_size_of(line) : 0;
        line = bytes_at(at, whole_size);
        if (whole_size == 0 || line.size() < whole_size) return "its directory breaks off";
        directory_checksum_ = mix(directory_checksum_, hash_of(line));
        entries.push_back(entry_in(line));
        entries.back().offset += start - directory.offset;
        at += whole_size;
    }
    return {};
}

/// `unfinished` means that `bytes` are full, but the packed data does not end there.
ZipReader::Fill ZipReader::inflate_into(std::string& bytes, std::uint64_t offset, std::uint64_t packed_size) {
    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) return Fill::partial;
    stream.next_out = for_zlib(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    int status = Z_OK;
    while (status == Z_OK) {
        const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(packed_size, window_size));
        const std::string_view piece = bytes_at(offset, count);
        stream.next_in = for_zlib(piece.data());
        stream.avail_in = static_cast<uInt>(piece.size());
        status = inflate(&stream, Z_NO_FLUSH);
        offset += piece.size() - stream.avail_in;
        packed_size -= piece.size() - stream.avail_in;
    }
    const bool filled = stream.avail_out == 0;
    inflateEnd(&stream);
    if (!filled) return Fill::partial;
    return status == Z_STREAM_END ? Fill::exact : Fill::unfinished;
}

Unpacked ZipReader::unpack(const ZipEntry& entry, std::uint64_t count) {
    if (entry.is_encrypted) return refusal("it is encrypted; pack it again without a password");
    if (entry.method != stored && entry.method != deflated) {
        return refusal("it is packed with " + method_name(entry.method) +
                       ", which the game does not read; pack it again with Deflate or Store");
    }
    const std::string_view header = bytes_at(entry.offset, entry_header.size);
    if (!entry_header.starts(header)) return refusal("the archive is damaged: the entry is not where it is listed");
    if (entry.size != static_cast<uInt>(entry.size)) return refusal("it is larger than 4 GiB");
    const std::uint64_t data =
        entry.offset + entry_header.size + number_at<std::uint16_t>(header, 26) + number_at<std::uint16_t>(header, 28);

    const auto size = static_cast<std::size_t>(std::min(entry.size, count));
    std::string bytes = entry.method == stored ? std::string(bytes_at(data, size)) : std::string(size, '\0');
    Fill fill = bytes.size() == size && entry.packed_size == entry.size ? Fill::exact : Fill::partial;
    if (entry.method == deflated) fill = inflate_into(bytes, data, entry.packed_size);
    if (size < entry.size && fill != Fill::partial) return {.contents = {.bytes = std::move(bytes)}};
    const bool matches = crc32(0, for_zlib(bytes.data()), static_cast<uInt>(bytes.size())) == entry.checksum;
    if (fill == Fill::partial || (fill == Fill::unfinished && !matches))
        return refusal("the archive is damaged: the entry does not unpack to its size");
    return {.contents = {.bytes = std::move(bytes)}, .has_wrong_checksum = !matches && entry.checksum != 0};
}

Unpacked ZipReader::read(const ZipEntry& entry, std::uint64_t count) {
    input_error_.clear();
    Unpacked unpacked = unpack(entry, count);
    if (!input_error_.empty()) return refusal(input_error_);
    return unpacked;
}

}  // namespace extkit

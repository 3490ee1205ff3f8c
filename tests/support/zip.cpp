#include "support/zip.hpp"

#include <initializer_list>

#include <zlib.h>

namespace extkit::test {
namespace {

constexpr std::uint64_t see_zip64 = 0xFFFF'FFFF;

struct Field {
    int width = 0;
    std::uint64_t value = 0;
};

std::string fields(std::initializer_list<Field> all) {
    std::string bytes;
    for (const Field field : all) {
        for (int i = 0; i < field.width; ++i) bytes += static_cast<char>(field.value >> (8U * i));
    }
    return bytes;
}

Bytef* zlib_bytes(std::string& text) {
    return reinterpret_cast<Bytef*>(text.data());
}

std::string deflated(std::string bytes) {
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, static_cast<uLong>(bytes.size())), '\0');
    stream.next_in = zlib_bytes(bytes);
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = zlib_bytes(packed);
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string end_records(std::uint64_t count, std::uint64_t start, std::uint64_t size, bool wide) {
    if (!wide) return "PK\5\6" + fields({{4, 0}, {2, count}, {2, count}, {4, size}, {4, start}, {2, 0}});
    return "PK\6\6" + fields({{8, 44}, {2, 45}, {2, 45}, {8, 0}, {8, count}, {8, count}, {8, size}, {8, start}}) +
           "PK\6\7" + fields({{4, 0}, {8, start + size}, {4, 1}}) +  //
           "PK\5\6" + fields({{4, 0}, {4, see_zip64}, {4, see_zip64}, {4, see_zip64}, {2, 0}});
}

}  // namespace

std::string zip(const std::vector<Packed>& entries, ZipFormat format) {
    const bool wide = format == ZipFormat::zip64;
    std::string body;
    std::string directory;
    std::uint64_t count = 0;
    for (Packed entry : entries) {
        const std::string data = entry.deflated ? deflated(entry.bytes) : entry.bytes;
        const std::uint64_t size = entry.claimed_size.value_or(entry.bytes.size());
        const std::uint64_t sum =
            entry.claimed_checksum.value_or(crc32(0, zlib_bytes(entry.bytes), static_cast<uInt>(entry.bytes.size())));
        const std::uint64_t method = entry.claimed_method.value_or(entry.deflated ? 8 : 0);
        const std::string extra = wide ? fields({{2, 1}, {2, 24}, {8, size}, {8, data.size()}, {8, body.size()}}) : "";
        const std::string header =
            fields({{2, 45}, {2, entry.claims_encryption ? 1U : 0U}, {2, method}, {4, 0}, {4, sum}}) +
            fields({{4, wide ? see_zip64 : data.size()}, {4, wide ? see_zip64 : size}}) +
            fields({{2, entry.name.size()}, {2, extra.size()}});
        for (unsigned i = 0; i <= entry.aliases; ++i, ++count) {
            directory +=
                "PK\1\2" + fields({{2, 45}}) + header + fields({{6, 0}, {4, 0}, {4, wide ? see_zip64 : body.size()}});
            directory += static_cast<char>(entry.name.front() + static_cast<int>(i)) + entry.name.substr(1) + extra;
        }
        body.append("PK\3\4").append(header).append(entry.name).append(extra).append(data);
    }
    return body + directory + end_records(count, body.size(), directory.size(), wide);
}

}  // namespace extkit::test

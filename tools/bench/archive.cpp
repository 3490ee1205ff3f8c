// One file that includes from a huge archive, against listing that archive.

#include <cstdint>
#include <fstream>

#include <fmt/format.h>
#include <zlib.h>

#include "bench/harness/generate.hpp"
#include "bench/harness/process.hpp"
#include "bench/harness/table.hpp"

namespace extkit::bench {
namespace {

struct Field {
    std::uint64_t value = 0;
    int bytes = 0;
};

std::string little_endian(std::initializer_list<Field> fields) {
    std::string text;
    for (const Field& field : fields) {
        for (int i = 0; i < field.bytes; ++i) text += static_cast<char>(field.value >> (8 * i));
    }
    return text;
}

/// Writes a valid Zip64 file of stored entries. Zeros are left as holes, so that it takes little disk.
class ZipWriter {
public:
    explicit ZipWriter(const std::string& path) : file_(path, std::ios::binary) {}

    void add(const std::string& name, std::string_view bytes) {
        const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
        const std::uint64_t sum = crc32_z(0, data, bytes.size());
        const std::string common = little_endian({{20, 2},
                                                  {0, 4},
                                                  {0x50210000, 4},
                                                  {sum, 4},
                                                  {bytes.size(), 4},
                                                  {bytes.size(), 4},
                                                  {name.size(), 2},
                                                  {0, 2}});
        directory_ += "PK\1\2" + little_endian({{20, 2}}) + common + little_endian({{0, 6}, {0, 4}, {size_, 4}}) + name;
        const std::string header = "PK\3\4" + common + name;
        file_ << header;
        if (bytes.starts_with('\0')) {
            file_.seekp(static_cast<std::streamoff>(bytes.size()), std::ios::cur);
        } else {
            file_ << bytes;
        }
        size_ += header.size() + bytes.size();
        ++count_;
    }

    void finish() {
        const std::uint64_t length = directory_.size();
        file_ << directory_ << "PK\6\6"
              << little_endian({{44, 8}, {45, 2}, {45, 2}, {0, 8}, {count_, 8}, {count_, 8}, {length, 8}, {size_, 8}})
              << "PK\6\7" << little_endian({{0, 4}, {size_ + length, 8}, {1, 4}}) << "PK\5\6"
              << little_endian({{0, 4}, {0xFFFFFFFF, 4}, {length, 4}, {size_, 4}, {0, 2}});
    }

private:
    std::ofstream file_;
    std::string directory_;
    std::uint64_t size_ = 0;
    std::uint64_t count_ = 0;
};

std::string write_archive() {
    constexpr int entries = 100'000;
    constexpr int entries_per_texture = 100;
    const std::string texture(2'000'000, '\0');
    std::string path = scratch_path("game.pak");
    ZipWriter zip(path);
    for (int i = 1; i < entries; ++i) {
        const std::string stem = fmt::format("entity/-vehicle/nation{}/vehicle{}/part{}", i / 5000, i / 25, i);
        if (i % entries_per_texture == 1) {
            zip.add(stem + ".dds", texture);
        } else {
            zip.add(stem + ".mtl", "{material simple}\n");
        }
    }
    zip.add("properties/human.ext", soldier_text());
    zip.finish();
    return path;
}

const std::string& archive() {
    static const std::string path = write_archive();
    return path;
}

Command speeds_command() {
    const std::string file = write_scratch("scout/resource/properties/scout.ext", "(include \"human.ext\")\n");
    return extkit_command({"speeds", file, "--base", archive()});
}

std::vector<Row> add_benchmarks() {
    add_process("archive/extkit", speeds_command);
    add_process("archive/unzip", [] { return Command{"unzip", "-l", archive()}; });
    return {{.work = "`speeds` over a 2 GB archive of 100,000 entries",
             .benchmark = "archive/extkit",
             .baseline = "archive/unzip",
             .baseline_name = "`unzip -l`",
             .at_most = 1}};
}

const Rows rows(add_benchmarks());

}  // namespace
}  // namespace extkit::bench

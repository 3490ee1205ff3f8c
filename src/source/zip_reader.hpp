#pragma once

// The zip format, Zip64 included, over zlib. The minizip of Debian 12 cannot read a Zip64 entry on a 64-bit system.

#include <cstdint>
#include <istream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/source/file_system.hpp"

namespace extkit {

struct ZipEntry {
    std::string name;
    std::uint64_t size = 0;
    std::uint64_t packed_size = 0;
    std::uint64_t offset = 0;  ///< Of its own header, from the start of the input.
    std::uint32_t checksum = 0;
    std::uint16_t method = 0;
};

/// For one thread at a time.
class ZipReader {
public:
    explicit ZipReader(std::unique_ptr<std::istream> stream);

    [[nodiscard]] std::uint64_t size() const { return size_; }

    /// Appends the entries in the order of the directory, as far as that can be read. Returns what is wrong, if
    /// anything.
    std::string read_directory(std::vector<ZipEntry>& entries);

    /// Inflates no more than the size that the entry declares, and checks the sum.
    FileSystem::Contents read(const ZipEntry& entry);

private:
    struct Directory;

    /// Fewer than `count` where the input ends. Valid until the next call.
    std::string_view bytes_at(std::uint64_t offset, std::size_t count);
    bool find_directory(Directory& directory);
    bool inflate_into(std::string& bytes, std::uint64_t offset, std::uint64_t packed_size);

    std::unique_ptr<std::istream> stream_;
    std::uint64_t size_ = 0;
    std::string window_;
    std::uint64_t window_start_ = 0;
};

}  // namespace extkit

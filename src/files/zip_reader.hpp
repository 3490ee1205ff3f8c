#pragma once

// The zip format, Zip64 included, over zlib. The minizip of Debian 12 cannot read a Zip64 entry on a 64-bit system.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/disk.hpp"

namespace extkit {

struct ZipEntry {
    std::string name;
    std::uint64_t size = 0;
    std::uint64_t packed_size = 0;
    std::uint64_t offset = 0;  ///< The offset of the entry's local header from the start of the input.
    std::uint32_t checksum = 0;
    std::uint16_t method = 0;
    bool is_encrypted = false;
};

/// The bytes of an archive.
struct ZipInput {
    std::uint64_t size = 0;
    std::function<FilePart(std::uint64_t offset, std::span<char> buffer)> read;
    std::uint64_t written = 0;  ///< As in `DiskStatus`. 0 if it is not on disk.
};

struct Unpacked {
    FileSystem::Contents contents;
    bool has_wrong_checksum = false;  ///< A checksum of zero, which some packers write for every entry, is accepted.
};

/// For one thread at a time.
class ZipReader {
public:
    /// `input` must outlive the reader.
    explicit ZipReader(const ZipInput& input) : input_(input) {}

    /// Why the input could not be read during the last call, if so. That says nothing about the archive itself.
    [[nodiscard]] const std::string& input_error() const { return input_error_; }

    /// Appends the entries in the order of the directory, as far as that can be read. Returns what is wrong, if
    /// anything.
    std::string read_directory(std::vector<ZipEntry>& entries);

    /// The checksum of the directory that was read, which has the name, size and checksum of every entry.
    [[nodiscard]] std::uint64_t directory_checksum() const { return directory_checksum_; }

    /// Inflates no more than the size that the entry declares. Like the game, it reads an entry whatever its checksum.
    /// It stops after `count` bytes, and the checksum of an entry that is longer is not tested.
    Unpacked read(const ZipEntry& entry, std::uint64_t count = static_cast<std::uint64_t>(-1));

private:
    struct Directory;

    /// Fewer than `count` where the input ends. Valid until the next call.
    std::string_view bytes_at(std::uint64_t offset, std::size_t count);
    bool find_directory(Directory& directory);
    enum class Fill : std::uint8_t { partial, exact, unfinished };
    Fill inflate_into(std::string& bytes, std::uint64_t offset, std::uint64_t packed_size);
    Unpacked unpack(const ZipEntry& entry, std::uint64_t count);

    const ZipInput& input_;
    std::string input_error_;
    std::string window_;
    std::uint64_t window_start_ = 0;
    std::uint64_t directory_checksum_ = 0;
};

}  // namespace extkit

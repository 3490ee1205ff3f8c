#pragma once

// One minizip handle over our own input, which gives it Unicode paths, memory and buffering on every platform.

#include <cstdint>
#include <istream>
#include <memory>
#include <string>
#include <vector>

#include "extkit/source/file_system.hpp"

namespace extkit {

struct ZipEntry {
    std::string name;
    std::uint64_t size = 0;
    std::uint64_t packed_size = 0;
    std::uint64_t directory_offset = 0;
    std::uint64_t number = 0;
};

/// For one thread at a time.
class ZipReader {
public:
    explicit ZipReader(std::unique_ptr<std::istream> stream);
    ~ZipReader();
    ZipReader(const ZipReader&) = delete;
    ZipReader& operator=(const ZipReader&) = delete;

    /// Whether the input is a zip file.
    [[nodiscard]] bool is_open() const { return zip_ != nullptr; }
    [[nodiscard]] std::uint64_t size() const;

    /// Appends the entries in the order of the directory. False if that breaks off.
    bool read_directory(std::vector<ZipEntry>& entries);

    /// Inflates no more than the size that the entry declares, and checks the sum.
    FileSystem::Contents read(const ZipEntry& entry);

    class Input;

private:
    std::unique_ptr<Input> input_;
    void* zip_ = nullptr;
};

}  // namespace extkit

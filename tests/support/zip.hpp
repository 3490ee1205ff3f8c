#pragma once

// Writes zip files field by field, so that a test can also write malformed ones.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace extkit::test {

struct Packed {
    std::string name;
    std::string bytes;
    bool deflated = true;
    std::optional<std::uint64_t> claimed_size = {};
    unsigned aliases = 0;  ///< Further names in the directory for the same data.
    std::optional<std::uint32_t> claimed_checksum = {};
    std::optional<std::uint16_t> claimed_method = {};
    bool claims_encryption = false;
};

enum class ZipFormat : std::uint8_t { classic, zip64 };

std::string zip(const std::vector<Packed>& entries, ZipFormat format = ZipFormat::classic);

}  // namespace extkit::test

#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.hpp"
#include "extkit/source/finding.hpp"

namespace extkit {

/// The bytes of one file and its name. Lines and columns are worked out only when one is asked for. Thread-safe.
class SourceFile {
public:
    SourceFile(std::string name, std::string bytes)
        : name_(std::move(name)), bytes_(std::move(bytes)), name_hash_(hash_of(name_)) {}

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::uint64_t name_hash() const { return name_hash_; }
    [[nodiscard]] std::string_view bytes() const { return bytes_; }

    /// The place of `length` bytes at `offset`, cut at the end of their first line.
    [[nodiscard]] Location locate(std::size_t offset, std::size_t length) const;

    /// The line that holds `offset`, from 1.
    [[nodiscard]] std::uint32_t line_of(std::size_t offset) const;

private:
    struct Index {
        std::vector<std::uint32_t> line_starts;
        /// How many UTF-8 characters precede each multiple of `stride` bytes, so that a column on a very long line is
        /// found without counting from its start. Empty if the file is ASCII, or is not UTF-8.
        std::vector<std::uint32_t> characters_before;
        bool is_ascii = false;
    };
    static constexpr std::size_t stride = 1024;

    [[nodiscard]] const Index& index() const;
    [[nodiscard]] std::size_t characters_before(std::size_t offset) const;

    std::string name_;
    std::string bytes_;
    std::uint64_t name_hash_;
    mutable std::once_flag indexed_;
    mutable Index index_;
};

/// A finding of `rule`, with the rule's own severity, effect and help.
Finding make_finding(const Rule& rule, Location location, std::string message);

}  // namespace extkit

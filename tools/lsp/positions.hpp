#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "extkit/source/finding.hpp"
#include "lsp/json.hpp"

namespace extkit::lsp {

/// Converts between byte offsets and the protocol's positions, which count lines from 0 and characters in UTF-16.
/// A text that is not UTF-8 has one character a byte, and a byte order mark takes no room. It does not own the text.
class Positions {
public:
    explicit Positions(std::string_view bytes);

    /// A position past the end of its line means that end, and one within a character means its start.
    [[nodiscard]] std::uint32_t offset(const Json& position) const;

    [[nodiscard]] std::uint32_t line(std::size_t offset) const;
    [[nodiscard]] std::uint32_t line_start(std::size_t offset) const { return line_starts_[line(offset)]; }
    [[nodiscard]] Json position(std::size_t offset) const;
    [[nodiscard]] Json range(std::size_t start, std::size_t end) const;
    [[nodiscard]] Json range(const Location& location) const;

private:
    /// A character of several bytes.
    struct Wide {
        std::uint32_t end = 0;
        std::uint32_t surplus = 0;  ///< How many more bytes than UTF-16 units the text has up to `end`.
    };

    [[nodiscard]] std::size_t width_at(std::size_t offset) const;
    [[nodiscard]] std::size_t units_before(std::size_t offset) const;

    std::string_view bytes_;
    bool is_utf8_;
    std::vector<std::uint32_t> line_starts_;
    std::vector<Wide> wide_;
};

}  // namespace extkit::lsp

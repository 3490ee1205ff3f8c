#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/source/finding.hpp"

namespace extkit::ide {

/// A place as editors count it: lines from 0, and characters from 0 in UTF-16 units.
struct Position {
    std::uint32_t line = 0;
    std::uint32_t character = 0;

    auto operator<=>(const Position&) const = default;
};

struct Range {
    Position start;
    Position end;

    auto operator<=>(const Range&) const = default;
};

struct FileRange {
    std::string uri;
    Range range;
};

struct TextEdit {
    Range range;
    std::string text;
};

/// Converts between byte offsets and positions.
/// A text that is not UTF-8 has one character a byte, and a byte order mark takes no room. It does not own the text.
class Positions {
public:
    explicit Positions(std::string_view bytes);

    /// A position past the end of its line means that end, and one within a character means its start.
    [[nodiscard]] std::uint32_t offset(Position position) const;

    [[nodiscard]] std::uint32_t line(std::size_t offset) const;
    [[nodiscard]] std::uint32_t line_start(std::size_t offset) const { return line_starts_[line(offset)]; }
    [[nodiscard]] Position position(std::size_t offset) const;
    [[nodiscard]] Range range(std::size_t start, std::size_t end) const;
    [[nodiscard]] Range range(const Location& location) const;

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

}  // namespace extkit::ide

#pragma once

// Laying a file out in the one style.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/source/finding.hpp"

namespace extkit {

enum class BracketStyle : std::uint8_t {
    keep,
    brace,  ///< `{a 1}`, which is all that the game reads.
    angle,  ///< `<a 1>`
};

[[nodiscard]] std::string_view to_string(BracketStyle style);

struct FormatOptions {
    BracketStyle brackets = BracketStyle::keep;
};

struct Formatted {
    std::string bytes;  ///< The input, unchanged, if a finding is an error.
    std::vector<Finding> findings;

    [[nodiscard]] bool ok() const { return !has_errors(findings); }
};

/// Changes only blanks and line breaks, and brackets if asked. Comments, the blanks in raw argument values, the
/// encoding and the kind of line ends stay, and formatting the result again changes nothing. A text with a syntax error
/// is refused; findings call it `name`. It reads no other file, and is safe to call from any thread.
[[nodiscard]] Formatted format_text(std::string bytes, std::string_view name = "<text>", FormatOptions options = {});

}  // namespace extkit

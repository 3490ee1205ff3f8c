#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/printable.hpp"

namespace extkit {

enum class Style : std::uint8_t { plain, bold, dim, red, green, yellow, blue, cyan };

/// The escape code that begins a style. That of `plain` ends any.
std::string_view style_code(Style style);

/// `text` between the escape codes of a style, or as it is when `colour` is off.
std::string styled(std::string_view text, Style style, bool colour);

}  // namespace extkit

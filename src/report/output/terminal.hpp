#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace extkit {

/// Users' bytes as UTF-8 that is safe on one line of a terminal. Control characters, line ends included, and marks
/// that hide or reorder text are spelt out, as `\t`, `\x1b` or `\u202e`. Other bytes are read as Windows-1251.
std::string printable(std::string_view bytes);
void append_printable(std::string& text, std::string_view bytes);

/// Whether each byte is a visible ASCII character or a space.
bool is_plain_ascii(std::string_view bytes);

enum class Style : std::uint8_t { plain, bold, dim, red, green, yellow, blue, cyan };

/// The escape code that begins a style. That of `plain` ends any.
std::string_view style_code(Style style);

/// `text` between the escape codes of a style, or as it is when `colour` is off.
std::string styled(std::string_view text, Style style, bool colour);

}  // namespace extkit

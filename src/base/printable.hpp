#pragma once

#include <string>
#include <string_view>

namespace extkit {

/// Users' bytes as UTF-8 that is safe on one line of a terminal. Control characters, line ends included, and marks
/// that hide or reorder text are spelt out, as `\t`, `\x1b` or `\u202e`. Other bytes are read as Windows-1251.
std::string printable(std::string_view bytes);
void append_printable(std::string& text, std::string_view bytes);

/// Whether each byte is a visible ASCII character or a space.
bool is_plain_ascii(std::string_view bytes);

}  // namespace extkit

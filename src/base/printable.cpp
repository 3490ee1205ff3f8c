#include "base/printable.hpp"

#include <cstdint>

#include <fmt/format.h>

#include "base/encoding.hpp"

namespace extkit {
namespace {

bool is_control(char32_t c) {
    return c < 0x20 || (c >= 0x7F && c <= 0x9F);
}

/// Direction marks and overrides, line separators, zero-width spaces and non-characters.
bool is_hidden(char32_t c) {
    return c == 0x061C || c == 0x200B || c == 0x200E || c == 0x200F || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xFEFF || c == 0xFFFE || c == 0xFFFF;
}

void append_visibly(std::string& text, char32_t c) {
    if (c == '\t' || c == '\n' || c == '\r') {
        text += c == '\t' ? "\\t" : c == '\n' ? "\\n" : "\\r";
    } else if (is_control(c)) {
        text += fmt::format("\\x{:02x}", static_cast<std::uint32_t>(c));
    } else if (is_hidden(c)) {
        text += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c));
    } else {
        append_utf8(text, c);
    }
}

}  // namespace

bool is_plain_ascii(std::string_view bytes) {
    // Without an early exit, this compiles to vector instructions.
    unsigned char other = 0;
    for (const char c : bytes) other |= static_cast<unsigned char>(static_cast<unsigned char>(c - ' ') > '~' - ' ');
    return other == 0;
}

void append_printable(std::string& text, std::string_view bytes) {
    if (is_plain_ascii(bytes)) {
        text += bytes;
        return;
    }
    const std::string utf8 = to_utf8(bytes);
    for (std::string_view rest = utf8; !rest.empty();) append_visibly(text, take_code_point(rest));
}

std::string printable(std::string_view bytes) {
    std::string text;
    append_printable(text, bytes);
    return text;
}

}  // namespace extkit

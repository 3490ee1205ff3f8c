#include "report/terminal.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "source/encoding.hpp"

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

std::string printable(std::string_view bytes) {
    if (std::all_of(bytes.begin(), bytes.end(), [](char c) { return c >= ' ' && c <= '~'; })) return std::string(bytes);
    const std::string utf8 = to_utf8(bytes);
    std::string text;
    for (std::string_view rest = utf8; !rest.empty();) append_visibly(text, take_code_point(rest));
    return text;
}

std::string styled(std::string_view text, Style style, bool colour) {
    static constexpr std::array<std::string_view, 8> codes = {"0", "1", "2", "31", "32", "33", "34", "36"};
    if (!colour || style == Style::plain || text.empty()) return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(style)), text);
}

}  // namespace extkit

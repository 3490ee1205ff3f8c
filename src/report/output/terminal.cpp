#include "report/output/terminal.hpp"

#include <array>

#include "base/text.hpp"

namespace extkit {

std::string_view style_code(Style style) {
    static constexpr std::array<std::string_view, 8> codes = {"\x1b[0m",  "\x1b[1m",  "\x1b[2m",  "\x1b[31m",
                                                              "\x1b[32m", "\x1b[33m", "\x1b[34m", "\x1b[36m"};
    return codes.at(static_cast<std::size_t>(style));
}

std::string styled(std::string_view text, Style style, bool colour) {
    if (!colour || style == Style::plain || text.empty()) return std::string(text);
    return concat({style_code(style), text, style_code(Style::plain)});
}

}  // namespace extkit

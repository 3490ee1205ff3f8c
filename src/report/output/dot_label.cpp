#include "report/output/dot_label.hpp"

#include "base/encoding.hpp"
#include "report/output/terminal.hpp"

namespace extkit {

std::string label_text(std::string_view text) {
    constexpr std::size_t longest = 100;
    const std::string whole = printable(text);
    const std::string_view start = first_code_points(whole, longest);
    return start.size() == whole.size() ? whole : std::string(start) + "...";
}

std::string dot_label(std::string_view text) {
    std::string result;
    for (const char c : label_text(text)) {
        if (c == '"' || c == '\\') result += '\\';
        result += c;
        if (c == '&') result += "amp;";
    }
    return result;
}

}  // namespace extkit

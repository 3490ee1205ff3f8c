#include "ide/markdown.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace extkit::ide {
namespace {

/// A run of backticks that is longer than any in the text.
std::string fence_for(std::string_view text, std::size_t least) {
    std::size_t run = 0;
    for (const char c : text) {
        run = c == '`' ? run + 1 : 0;
        least = std::max(least, run + 1);
    }
    std::string fence(least, '`');
    return fence;
}

}  // namespace

std::string plain_text(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (std::string_view("\\[]<*").find(c) != std::string_view::npos) escaped += '\\';
        escaped += c;
    }
    return escaped;
}

std::string inline_code(std::string_view bytes) {
    std::string text = to_utf8(bytes);
    std::ranges::replace_if(text, is_line_end, ' ');
    const std::string fence = fence_for(text, 1);
    return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 || text.empty() ? " " : "", text);
}

std::string code_block(std::string_view bytes, std::string_view language) {
    constexpr std::size_t most_lines = 40;
    constexpr std::size_t most_characters = 4000;
    const std::string whole = to_utf8(trim(bytes));
    std::string_view text = first_code_points(whole, most_characters);
    std::size_t lines = 0;
    text = text.substr(
        0, std::ranges::find_if(text, [&](char c) { return c == '\n' && ++lines == most_lines; }) - text.begin());
    return fmt::format("{0}{1}\n{2}{3}\n{0}", fence_for(text, 3), language, text,
                       text.size() < whole.size() ? "\n; …" : "");
}

}  // namespace extkit::ide

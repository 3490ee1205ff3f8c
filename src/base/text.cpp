#include "base/text.hpp"

#include <bitset>

#include "base/encoding.hpp"

namespace extkit {

std::string lower(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = lower(c);
    return result;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    pieces.reserve(std::min<std::size_t>(text.size(), 4));
    std::bitset<256> is_separator;
    for (const char c : separators) is_separator[static_cast<unsigned char>(c)] = true;
    const auto separates = [&](char c) -> bool { return is_separator[static_cast<unsigned char>(c)]; };
    for (auto start = std::ranges::find_if_not(text, separates); start != text.end();) {
        const auto stop = std::find_if(start, text.end(), separates);
        pieces.emplace_back(start, stop);
        start = std::find_if_not(stop, text.end(), separates);
    }
    return pieces;
}

std::string_view trim(std::string_view text) {
    const auto is_blank = [](char c) { return c == ' ' || c == '\t' || is_line_end(c); };
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text.empty() ? std::string_view() : text;
}

std::string concat(std::initializer_list<std::string_view> parts) {
    std::size_t size = 0;
    for (const std::string_view part : parts) size += part.size();
    std::string text(size, ' ');
    char* end = text.data();
    for (const std::string_view part : parts) end = std::ranges::copy(part, end).out;
    return text;
}

std::string code(std::string_view bytes) {
    constexpr std::size_t longest = 160;
    const std::string text = to_utf8(bytes);
    const std::string_view shown = first_code_points(text, longest);
    return concat({"`", shown, shown.size() < text.size() ? "...`" : "`"});
}

std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string with_article(std::string_view noun) {
    return concat({noun.find_first_of("aeio") == 0 ? "an " : "a ", noun});
}

std::string listed(std::span<const std::string_view> names, std::string_view conjunction) {
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) text += i + 1 < names.size() ? ", " : " " + std::string(conjunction) + " ";
        text += names[i];
    }
    return text;
}

}  // namespace extkit

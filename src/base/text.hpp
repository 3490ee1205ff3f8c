#pragma once

// Small helpers for bytes and ASCII. The game ignores the case of ASCII letters only.

#include <algorithm>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace extkit {

constexpr char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
}

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

constexpr bool is_word_byte(char c) {
    return is_digit(c) || c == '_' || (lower(c) >= 'a' && lower(c) <= 'z');
}

constexpr bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

constexpr bool is_ascii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}

constexpr bool same_name(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (a[i] != b[i] && lower(a[i]) != lower(b[i])) return false;
    }
    return true;
}

std::string lower(std::string_view text);

/// The pieces between separators, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// `text` without the spaces, tabs and line ends around it.
std::string_view trim(std::string_view text);

/// The parts one after the other, with one allocation.
std::string concat(std::initializer_list<std::string_view> parts);

/// Users' bytes for a message: as UTF-8, in backticks, and cut short when long.
std::string code(std::string_view bytes);

/// "1 file", "2 files".
std::string counted(std::size_t count, std::string_view noun);

/// "a zone", "an entity".
std::string with_article(std::string_view noun);

/// "a, b or c".
std::string listed(std::span<const std::string_view> names, std::string_view conjunction = "or");

}  // namespace extkit

#include "base/encoding.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

namespace extkit {
namespace {

// Windows-1251 from 0x80 to 0xBF. From 0xC0 on it is the Russian alphabet in Unicode's order.
constexpr std::array<char16_t, 64> windows1251_signs = {
    0x0402, 0x0403, 0x201A, 0x0453, 0x201E, 0x2026, 0x2020, 0x2021, 0x20AC, 0x2030, 0x0409, 0x2039, 0x040A,
    0x040C, 0x040B, 0x040F, 0x0452, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014, 0xFFFD, 0x2122,
    0x0459, 0x203A, 0x045A, 0x045C, 0x045B, 0x045F, 0x00A0, 0x040E, 0x045E, 0x0408, 0x00A4, 0x0490, 0x00A6,
    0x00A7, 0x0401, 0x00A9, 0x0404, 0x00AB, 0x00AC, 0x00AD, 0x00AE, 0x0407, 0x00B0, 0x00B1, 0x0406, 0x0456,
    0x0491, 0x00B5, 0x00B6, 0x00B7, 0x0451, 0x2116, 0x0454, 0x00BB, 0x0458, 0x0405, 0x0455, 0x0457};
constexpr char32_t first_russian_letter = 0x0410;

constexpr bool is_continuation(char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

constexpr std::size_t sequence_length(unsigned char lead) {
    if (lead < 0x80) return 1;
    if (lead < 0xE0) return 2;
    return lead < 0xF0 ? 3 : 4;
}

}  // namespace

std::size_t ascii_length(std::string_view bytes) {
    std::size_t length = 0;
    for (std::uint64_t eight = 0; length + sizeof eight <= bytes.size(); length += sizeof eight) {
        std::memcpy(&eight, bytes.data() + length, sizeof eight);
        if ((eight & 0x8080808080808080U) != 0) break;
    }
    while (length < bytes.size() && static_cast<unsigned char>(bytes[length]) < 0x80) ++length;
    return length;
}

bool is_utf8(std::string_view bytes) {
    constexpr std::array<char32_t, 5> least = {0, 0, 0x80, 0x800, 0x10000};
    while (!bytes.empty()) {
        const auto lead = static_cast<unsigned char>(bytes.front());
        if (lead < 0x80) {
            bytes.remove_prefix(ascii_length(bytes));
            continue;
        }
        const std::size_t length = sequence_length(lead);
        if (lead < 0xC2 || lead > 0xF4 || bytes.size() < length) return false;
        if (!std::ranges::all_of(bytes.substr(1, length - 1), is_continuation)) return false;
        const char32_t point = take_code_point(bytes);
        if (point < least[length] || point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF)) return false;
    }
    return true;
}

std::string to_utf8(std::string_view bytes) {
    if (is_utf8(bytes)) return std::string(bytes);
    std::string text;
    for (const char c : bytes) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x80) {
            text += c;
        } else {
            append_utf8(text, byte < 0xC0 ? windows1251_signs[byte - 0x80] : first_russian_letter + (byte - 0xC0U));
        }
    }
    return text;
}

std::optional<std::string> to_windows1251(std::string_view utf8) {
    if (!is_utf8(utf8)) return std::nullopt;
    std::string bytes;
    while (!utf8.empty()) {
        const char32_t point = take_code_point(utf8);
        if (point < 0x80) {
            bytes += static_cast<char>(point);
        } else if (point >= first_russian_letter && point < first_russian_letter + 64) {
            bytes += static_cast<char>(point - first_russian_letter + 0xC0);
        } else {
            const auto index = std::ranges::find(windows1251_signs, point) - windows1251_signs.begin();
            if (index == std::ssize(windows1251_signs)) return std::nullopt;
            bytes += static_cast<char>(0x80 + index);
        }
    }
    return bytes;
}

std::optional<std::string> encode_like(std::string_view file, std::string_view utf8) {
    return ascii_length(utf8) == utf8.size() || is_utf8(file) ? std::string(utf8) : to_windows1251(utf8);
}

std::string_view wide_encoding_of(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
    if (bytes.size() < 4) return {};
    const auto zero = [&](std::size_t i) { return bytes[i] == '\0'; };
    return zero(0) != zero(1) && zero(0) == zero(2) && zero(1) == zero(3) ? "UTF-16" : "";
}

char32_t take_code_point(std::string_view& utf8) {
    const auto lead = static_cast<unsigned char>(utf8.front());
    const std::size_t length = std::min(sequence_length(lead), utf8.size());
    char32_t point = length == 1 ? lead : lead & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) point = (point << 6U) | (static_cast<unsigned char>(utf8[i]) & 0x3FU);
    utf8.remove_prefix(length);
    return point;
}

void append_utf8(std::string& text, char32_t code_point) {
    if (code_point < 0x80) {
        text += static_cast<char>(code_point);
        return;
    }
    unsigned following = 1;
    if (code_point >= 0x800) following = code_point < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80U >> following) | (code_point >> (6 * following)));
    while (following-- > 0) text += static_cast<char>(0x80U | ((code_point >> (6 * following)) & 0x3FU));
}

std::size_t count_code_points(std::string_view utf8) {
    return utf8.size() - static_cast<std::size_t>(std::ranges::count_if(utf8, is_continuation));
}

std::string_view first_code_points(std::string_view utf8, std::size_t count) {
    if (count >= utf8.size()) return utf8;
    std::string_view rest = utf8;
    while (count-- > 0 && !rest.empty()) take_code_point(rest);
    return utf8.substr(0, utf8.size() - rest.size());
}

}  // namespace extkit

#pragma once

// Quicker forms of PEGTL's rules over single bytes. Each derives from the rule that it equals, which is what PEGTL's
// analysis sees. No action can be bound to the single bytes.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <tao/pegtl.hpp>

namespace extkit::grammar {
namespace scan {

template <typename Byte>
inline constexpr std::array<bool, 256> accepted_by = [] {
    std::array<bool, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) table[byte] = Byte::test(static_cast<char>(byte));
    return table;
}();

/// Returns the first byte that the rule rejects, or `end`.
template <typename Byte>
const char* by_table(const char* at, const char* end) {
    while (at != end && accepted_by<Byte>[static_cast<unsigned char>(*at)]) ++at;
    return at;
}

/// The same, eight bytes at a time. `stops` sets a bit in the first of the eight that the rule rejects.
template <typename Byte, typename Stops>
const char* by_words(const char* at, const char* end, Stops stops) {
    for (; std::endian::native == std::endian::little && end - at >= 8; at += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, at, 8);
        if (const std::uint64_t found = stops(word)) return at + static_cast<unsigned>(std::countr_zero(found)) / 8;
    }
    return by_table<Byte>(at, end);
}

bool move_to(auto& input, const char* position) {
    input.bump(static_cast<std::size_t>(position - input.current()));
    return true;
}

constexpr std::uint64_t eight_of(char byte) {
    return 0x0101010101010101U * static_cast<unsigned char>(byte);
}

/// Sets the top bit of the first zero byte, and of none before it.
constexpr std::uint64_t first_zero(std::uint64_t word) {
    return (word - eight_of(1)) & ~word & eight_of('\x80');
}

}  // namespace scan

template <typename Byte>
struct run : tao::pegtl::star<Byte> {
    static bool match(auto& input) { return scan::move_to(input, scan::by_table<Byte>(input.current(), input.end())); }
};

template <char byte>
struct run_of : tao::pegtl::star<tao::pegtl::one<byte>> {
    static bool match(auto& input) {
        const auto stops = [](std::uint64_t word) { return word ^ scan::eight_of(byte); };
        return scan::move_to(input, scan::by_words<tao::pegtl::one<byte>>(input.current(), input.end(), stops));
    }
};

template <char... bytes>
struct run_without : tao::pegtl::star<tao::pegtl::not_one<bytes...>> {
    static bool match(auto& input) {
        const auto stops = [](std::uint64_t word) { return (scan::first_zero(word ^ scan::eight_of(bytes)) | ...); };
        return scan::move_to(input, scan::by_words<tao::pegtl::not_one<bytes...>>(input.current(), input.end(), stops));
    }
};

/// `at<one<bytes...>>` with one look-up.
template <char... bytes>
struct at_one : tao::pegtl::at<tao::pegtl::one<bytes...>> {
    static bool match(auto& input) {
        return !input.empty() && scan::accepted_by<tao::pegtl::one<bytes...>>[input.peek_uint8()];
    }
};

}  // namespace extkit::grammar

#pragma once

// Quicker forms of `star` over a rule of one byte. Each derives from the `star` that it equals, which is what PEGTL's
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

/// How many bytes at the start of `text` the rule accepts.
template <typename Byte>
std::size_t by_table(const char* text, std::size_t size) {
    const auto accepts = [text](std::size_t i) { return accepted_by<Byte>[static_cast<unsigned char>(text[i])]; };
    std::size_t done = 0;
    for (; done + 8 <= size; done += 8) {
        for (std::size_t i = 0; i < 8; ++i) {
            if (!accepts(done + i)) return done + i;
        }
    }
    while (done < size && accepts(done)) ++done;
    return done;
}

/// The same, with no branch for each byte. Of eight bytes, `stops` sets a bit in the first that the rule refuses.
template <typename Byte, typename Stops>
std::size_t by_words(const char* text, std::size_t size, Stops stops) {
    std::size_t done = 0;
    for (; std::endian::native == std::endian::little && done + 8 <= size; done += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, text + done, 8);
        if (const std::uint64_t found = stops(word)) return done + static_cast<unsigned>(std::countr_zero(found)) / 8;
    }
    while (done < size && Byte::test(text[done])) ++done;
    return done;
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
    static bool match(auto& input) {
        input.bump(scan::by_table<Byte>(input.current(), input.size()));
        return true;
    }
};

template <char byte>
struct run_of : tao::pegtl::star<tao::pegtl::one<byte>> {
    static bool match(auto& input) {
        const auto stops = [](std::uint64_t word) { return word ^ scan::eight_of(byte); };
        input.bump(scan::by_words<tao::pegtl::one<byte>>(input.current(), input.size(), stops));
        return true;
    }
};

template <char... bytes>
struct run_without : tao::pegtl::star<tao::pegtl::not_one<bytes...>> {
    static bool match(auto& input) {
        const auto stops = [](std::uint64_t word) { return (scan::first_zero(word ^ scan::eight_of(bytes)) | ...); };
        input.bump(scan::by_words<tao::pegtl::not_one<bytes...>>(input.current(), input.size(), stops));
        return true;
    }
};

}  // namespace extkit::grammar

#pragma once

// A mod has millions of short names. These take them eight bytes at a time, with no call and hardly a branch.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace extkit {

/// Stirs one more value into a hash.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ value) * 0x9E37'79B9'7F4A'7C15U;
    return hash ^ (hash >> 32U);
}

/// A word that has `byte` in each of its places.
constexpr std::uint64_t every_byte(std::uint8_t byte) {
    return byte * std::uint64_t{0x0101'0101'0101'0101};
}

/// The high bit of each byte that is a capital letter of ASCII.
constexpr std::uint64_t capitals_in(std::uint64_t word) {
    // The high bit of each sum says whether the byte has reached `A`, or has passed `Z`.
    const std::uint64_t low = word & every_byte(0x7F);
    return (low + every_byte(0x80 - 'A')) & ~(low + every_byte(0x7F - 'Z')) & ~word & every_byte(0x80);
}

/// Calls `visit` with words that hold every byte of the text, some twice, and else zeros. A text of up to 8 bytes gives
/// one word, and one of up to 16 two.
template <typename Visit>
inline void for_each_word(std::string_view text, const Visit& visit) {
    const auto load = [&](std::size_t offset, auto word) -> std::uint64_t {
        std::memcpy(&word, text.data() + offset, sizeof word);
        return word;
    };
    const std::size_t size = text.size();
    if (size >= 8) {
        for (std::size_t offset = 0; offset + 8 < size; offset += 8) visit(load(offset, std::uint64_t()));
        visit(load(size - 8, std::uint64_t()));
    } else if (size >= 4) {
        visit(load(0, std::uint32_t()) << 32U | load(size - 4, std::uint32_t()));
    } else if (size > 0) {
        visit(load(0, std::uint8_t()) << 16U | load(size / 2, std::uint8_t()) << 8U | load(size - 1, std::uint8_t()));
    }
}

inline std::uint64_t hash_of(std::string_view text) {
    std::uint64_t hash = text.size();
    for_each_word(text, [&](std::uint64_t word) { hash = mix(hash, word); });
    return mix(hash, 0);
}

/// `hash_of` for the standard containers.
struct TextHash {
    std::size_t operator()(std::string_view text) const { return static_cast<std::size_t>(hash_of(text)); }
};

/// A name in lower case as numbers, so that names are compared without a loop. Equal numbers mean `same_name` if the
/// name `is_whole`.
class PackedName {
public:
    PackedName() = default;
    explicit PackedName(std::string_view name) : size_(name.size()) {
        for_each_word(name, [this](std::uint64_t word) {
            before_last_ = last_;
            last_ = word | capitals_in(word) >> 2U;
        });
    }

    [[nodiscard]] bool is_whole() const { return size_ <= 16; }
    [[nodiscard]] std::uint64_t hash() const { return mix(mix(size_, last_), before_last_); }
    friend bool operator==(const PackedName&, const PackedName&) = default;

private:
    std::uint64_t last_ = 0;
    std::uint64_t before_last_ = 0;
    std::size_t size_ = 0;
};

}  // namespace extkit

#pragma once

// Several texts in one string, each after its length.

#include <cstddef>
#include <string>
#include <string_view>

namespace extkit {

/// The length has seven bits in each byte, lowest first. The top bit says that another follows.
inline void pack_text(std::string& packed, std::string_view text) {
    std::size_t length = text.size();
    for (; length >= 0x80; length >>= 7U) packed += static_cast<char>(length | 0x80U);
    packed.append(1, static_cast<char>(length)).append(text);
}

/// Takes the first text off `packed`. Any bytes give some text, and a shorter rest.
inline std::string_view unpack_text(std::string_view& packed) {
    std::size_t length = 0;
    for (unsigned shift = 0; !packed.empty() && shift < 32; shift += 7) {
        const auto byte = static_cast<unsigned char>(packed.front());
        packed.remove_prefix(1);
        length |= static_cast<std::size_t>(byte & 0x7FU) << shift;
        if (byte < 0x80) break;
    }
    const std::string_view text = packed.substr(0, length);
    packed.remove_prefix(text.size());
    return text;
}

}  // namespace extkit

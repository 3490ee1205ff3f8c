#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace extkit {

/// A UTF-8 name for a message: in backticks, and cut short when long. The models and the runtimes link without
/// `base/`; everything else uses its `code`.
inline std::string ticked(std::string_view name) {
    std::size_t length = std::min<std::size_t>(name.size(), 80);
    const auto inside_character = [&] { return (static_cast<unsigned char>(name[length]) & 0xC0U) == 0x80U; };
    while (length > 0 && length < name.size() && inside_character()) --length;
    return "`" + std::string(name.substr(0, length)) + (length < name.size() ? "...`" : "`");
}

}  // namespace extkit

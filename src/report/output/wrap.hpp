#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace extkit {

inline constexpr std::size_t page_width = 100;

/// A paragraph that starts at column `indent`, broken between words to fit the page, with a final line end.
std::string wrapped(std::string_view text, std::size_t indent = 0);

}  // namespace extkit

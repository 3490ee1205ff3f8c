#include "base/decimal.hpp"

#include <system_error>

// libc++ has no floating-point std::from_chars before release 20.
#include <fast_float/fast_float.h>

namespace extkit {

std::optional<double> parse_decimal(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    const char* const end = text.data() + text.size();
    double number = 0;
    const auto [rest, error] = fast_float::from_chars(text.data(), end, number);
    return rest == end && error != std::errc::invalid_argument ? std::optional(number) : std::nullopt;
}

}  // namespace extkit

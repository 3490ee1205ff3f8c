#pragma once

#include <optional>
#include <string_view>

namespace extkit {

/// The number that the whole of `text` spells, in any locale. One that is too large is infinite, and one that is too
/// small is zero. A leading `+` is accepted.
std::optional<double> parse_decimal(std::string_view text);

}  // namespace extkit

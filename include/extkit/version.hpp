#pragma once

#include <string_view>

namespace extkit {

/// The version of the linked library, as `major.minor.patch`. The text is static and ends in a NUL.
[[nodiscard]] std::string_view version();

}  // namespace extkit

#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "extkit/source/finding.hpp"

namespace extkit {

/// `bytes` with the edits made. Nothing unless they are in rising order, do not overlap and lie within the bytes.
std::optional<std::string> apply_edits(std::string_view bytes, std::span<const Edit> edits);

}  // namespace extkit

#pragma once

#include <optional>
#include <string_view>

#include <nlohmann/json.hpp>

namespace extkit {

/// Nothing if the text is not JSON or nests more than 100 deep, so the caller may recurse on what it gets.
std::optional<nlohmann::json> parse_shallow_json(std::string_view text);

}  // namespace extkit

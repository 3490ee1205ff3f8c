#include "base/json_parser.hpp"

#include <cstddef>

namespace extkit {
namespace {

/// The library's callback could refuse deep text too, but it takes quadratic time on a long list of objects.
bool nests_too_deep(std::string_view text) {
    constexpr std::size_t deepest_json = 100;
    std::size_t depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < text.size() && depth <= deepest_json; ++i) {
        const char c = text[i];
        if (c == '\\') ++i;
        if (c == '"') in_string = !in_string;
        if (in_string) continue;
        if (c == '[' || c == '{') ++depth;
        if ((c == ']' || c == '}') && depth > 0) --depth;
    }
    return depth > deepest_json;
}

}  // namespace

std::optional<nlohmann::json> parse_shallow_json(std::string_view text) {
    if (nests_too_deep(text)) return std::nullopt;
    std::optional<nlohmann::json> value(std::in_place, nlohmann::json::parse(text, nullptr, false));
    if (value->is_discarded()) value.reset();
    return value;
}

}  // namespace extkit

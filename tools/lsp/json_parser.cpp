#include "base/json_parser.hpp"

#include <charconv>

#include "base/encoding.hpp"
#include "lsp/json.hpp"

namespace extkit::lsp {
namespace {

constexpr std::size_t escape_length = 6;

enum class Half : std::uint8_t { neither, first, second };

Half surrogate_at(std::string_view text, std::size_t offset) {
    if (offset + escape_length > text.size() || text.substr(offset, 2) != "\\u") return Half::neither;
    unsigned unit = 0;
    std::from_chars(text.data() + offset + 2, text.data() + offset + escape_length, unit, 16);
    if (unit < 0xD800 || unit > 0xDFFF) return Half::neither;
    return unit < 0xDC00 ? Half::first : Half::second;
}

void replace_lone_surrogates(std::string& text) {
    for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
        const Half half = surrogate_at(text, at);
        if (half == Half::first && surrogate_at(text, at + escape_length) == Half::second) {
            at += escape_length;
        } else if (half != Half::neither) {
            text.replace(at, escape_length, "\\uFFFD");
        }
    }
}

Json convert(nlohmann::json& value) {
    if (value.is_boolean()) return value.get<bool>();
    if (value.is_number()) return value.get<double>();
    if (value.is_string()) return std::move(value.get_ref<std::string&>());
    if (value.is_array()) {
        Array items;
        for (nlohmann::json& item : value) items.push_back(convert(item));
        return items;
    }
    if (!value.is_object()) return {};
    Object members;
    for (auto member = value.begin(); member != value.end(); ++member)
        members.push_back({member.key(), convert(member.value())});
    return members;
}

}  // namespace

std::optional<Json> parse_json(std::string_view text) {
    std::string unicode = to_utf8(text);
    replace_lone_surrogates(unicode);
    std::optional<nlohmann::json> value = parse_shallow_json(unicode);
    if (!value) return std::nullopt;
    return convert(*value);
}

}  // namespace extkit::lsp

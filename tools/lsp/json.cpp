#include "lsp/json.hpp"

#include <algorithm>
#include <limits>

#include "base/json_writer.hpp"

namespace extkit::lsp {
namespace {

void write(JsonWriter& writer, const Json& json) {
    switch (json.kind()) {
        case Json::Kind::null: writer.null(); break;
        case Json::Kind::boolean: writer.value(json.is_true()); break;
        case Json::Kind::number: writer.value(json.number()); break;
        case Json::Kind::string: writer.value(json.text()); break;
        case Json::Kind::array:
            writer.begin_array();
            for (const Json& item : json.items()) write(writer, item);
            writer.end_array();
            break;
        case Json::Kind::object:
            writer.begin_object();
            for (const Json::Member& member : json.members()) write(writer.key(member.name), member.value);
            writer.end_object();
            break;
    }
}

}  // namespace

Json::Json() = default;
Json::Json(bool truth) : kind_(Kind::boolean), number_(truth ? 1 : 0) {}
Json::Json(double number) : kind_(Kind::number), number_(number) {}
Json::Json(std::string text) : kind_(Kind::string), text_(std::move(text)) {}
Json::Json(std::string_view text) : Json(std::string(text)) {}
Json::Json(const char* text) : Json(std::string(text)) {}
Json::Json(Array items) : kind_(Kind::array), items_(std::move(items)) {}
Json::Json(Object members) : kind_(Kind::object), members_(std::move(members)) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

std::uint32_t Json::count() const {
    constexpr double largest = std::numeric_limits<std::int32_t>::max();
    return static_cast<std::uint32_t>(std::clamp(number(), 0.0, largest));
}

const Json& Json::operator[](std::string_view name) const {
    static const Json nothing;
    const auto found = std::ranges::find(members_, name, &Member::name);
    return found != members_.end() ? found->value : nothing;
}

void Json::add(std::string name, Json value) {
    members_.push_back({std::move(name), std::move(value)});
}

std::string to_string(const Json& json) {
    JsonWriter writer(0);
    write(writer, json);
    std::string text = writer.finish();
    text.pop_back();
    return text;
}

}  // namespace extkit::lsp

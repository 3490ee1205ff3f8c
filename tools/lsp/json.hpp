#pragma once

// The values that messages are made of. Only json_parser.cpp knows the library that reads them.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace extkit::lsp {

/// Asking for what a value lacks gives null, zero or nothing, so lookups chain: `params["position"]["line"].count()`.
class Json {
public:
    enum class Kind : std::uint8_t { null, boolean, number, string, array, object };
    struct Member;
    using Array = std::vector<Json>;
    using Object = std::vector<Member>;

    Json();
    Json(bool truth);
    Json(double number);
    template <std::integral Integer>
    Json(Integer number) : Json(static_cast<double>(number)) {}
    Json(std::string text);
    Json(std::string_view text);
    Json(const char* text);
    Json(Array items);
    Json(Object members);

    // Defined where `Member` is complete.
    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(const Json& other);
    Json& operator=(Json&& other) noexcept;
    ~Json();

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] bool is_null() const { return kind_ == Kind::null; }
    [[nodiscard]] bool is_true() const { return kind_ == Kind::boolean && number_ != 0; }
    [[nodiscard]] double number() const { return kind_ == Kind::number ? number_ : 0; }
    /// A number brought into the range of the protocol's unsigned integers.
    [[nodiscard]] std::uint32_t count() const;
    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const Array& items() const { return items_; }
    [[nodiscard]] const Object& members() const { return members_; }
    [[nodiscard]] const Json& operator[](std::string_view name) const;

    /// Adds a member to an object.
    void add(std::string name, Json value);

private:
    Kind kind_ = Kind::null;
    double number_ = 0;
    std::string text_;
    Array items_;
    Object members_;
};

struct Json::Member {
    std::string name;
    Json value;
};

using Array = Json::Array;
using Object = Json::Object;

/// On one line, and valid UTF-8 whatever bytes the strings hold.
std::string to_string(const Json& json);

/// Nothing if the text is not JSON, or nests deeper than any message does. What is not Unicode within a string, such
/// as half of a surrogate pair, is replaced, since dropping an edit would put the server's text out of step.
std::optional<Json> parse_json(std::string_view text);

}  // namespace extkit::lsp

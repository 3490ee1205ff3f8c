#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace extkit {

/// Writes JSON from left to right. Any bytes become valid UTF-8, and a number that is not finite becomes `null`.
///
///     JsonWriter json;
///     json.begin_object().field("files", 2).key("names").array(names).end_object();
///     std::string text = json.finish();
class JsonWriter {
public:
    /// The outermost `open_levels` of containers get a line for each member; deeper ones stay on one line.
    explicit JsonWriter(std::size_t open_levels = 2) : open_levels_(open_levels) {}

    JsonWriter& begin_object() { return open('{'); }
    JsonWriter& end_object() { return close('}'); }
    JsonWriter& begin_array() { return open('['); }
    JsonWriter& end_array() { return close(']'); }
    JsonWriter& key(std::string_view name);

    JsonWriter& null() { return put("null"); }
    JsonWriter& value(std::string_view text);
    JsonWriter& value(double number);

    template <std::integral Integer>
    JsonWriter& value(Integer number) {
        if constexpr (std::is_same_v<Integer, bool>) {
            return put(number ? "true" : "false");
        } else {
            return put(std::to_string(number));
        }
    }

    template <typename Value>
    JsonWriter& value(const std::optional<Value>& maybe) {
        return maybe ? value(*maybe) : null();
    }

    template <typename Value>
    JsonWriter& field(std::string_view name, const Value& content) {
        return key(name).value(content);
    }

    template <typename Range>
    JsonWriter& array(const Range& values) {
        begin_array();
        for (const auto& each : values) value(each);
        return end_array();
    }

    /// The text, with a final line end. Every container must have been ended.
    [[nodiscard]] std::string finish();

private:
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);
    JsonWriter& put(std::string_view token);
    void break_line(std::size_t indent);

    std::string text_;
    std::size_t open_levels_;
    std::size_t depth_ = 0;
    bool first_ = true;  ///< Nothing has been written in the innermost container.
    bool after_key_ = false;
};

}  // namespace extkit

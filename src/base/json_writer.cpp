#include "base/json_writer.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"

namespace extkit {
namespace {

bool needs_no_escape(char c) {
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

/// JSON lets U+007F to U+009F stand unescaped, but a terminal may obey them.
bool has_high_control(std::string_view utf8) {
    while (!utf8.empty()) {
        if (const char32_t c = take_code_point(utf8); c >= 0x7F && c <= 0x9F) return true;
    }
    return false;
}

std::string json_string(std::string_view text) {
    if (std::all_of(text.begin(), text.end(), needs_no_escape)) return '"' + std::string(text) + '"';
    const std::string utf8 = to_utf8(text);
    return nlohmann::json(utf8).dump(-1, ' ', has_high_control(utf8), nlohmann::json::error_handler_t::replace);
}

}  // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
    put(json_string(name));
    text_ += ": ";
    after_key_ = true;
    return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
    return put(json_string(text));
}

JsonWriter& JsonWriter::value(double number) {
    constexpr double largest_exact_integer = 9007199254740992.0;
    if (std::abs(number) <= largest_exact_integer && number == std::trunc(number)) {
        return value(static_cast<std::int64_t>(number));
    }
    return put(nlohmann::json(number).dump());
}

std::string JsonWriter::finish() {
    text_ += '\n';
    first_ = true;
    return std::exchange(text_, {});
}

JsonWriter& JsonWriter::open(char bracket) {
    put({&bracket, 1});
    ++depth_;
    first_ = true;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    if (!first_ && depth_ <= open_levels_) break_line(depth_ - 1);
    --depth_;
    text_ += bracket;
    first_ = false;
    return *this;
}

JsonWriter& JsonWriter::put(std::string_view token) {
    if (!std::exchange(after_key_, false) && depth_ > 0) {
        if (!first_) text_ += ',';
        if (depth_ <= open_levels_) {
            break_line(depth_);
        } else if (!first_) {
            text_ += ' ';
        }
    }
    first_ = false;
    text_ += token;
    return *this;
}

void JsonWriter::break_line(std::size_t indent) {
    text_ += '\n';
    text_.append(2 * indent, ' ');
}

}  // namespace extkit

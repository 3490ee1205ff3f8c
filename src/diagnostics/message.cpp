#include "diagnostics/message.hpp"

#include <cstring>

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

enum class ArgumentType : char { text, real, signed_integer, unsigned_integer };

template <typename Value>
void pack(std::string& bytes, ArgumentType type, Value value) {
    bytes += static_cast<char>(type);
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <typename Value>
Value unpack(std::string_view& bytes) {
    Value value{};
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
    return value;
}

/// Takes the next argument off `bytes`, and formats it as `field` asks.
std::string word_argument(std::string_view& bytes, std::string_view field, bool is_code) {
    const auto formatted = [&](auto value) { return fmt::format(fmt::runtime(field), value); };
    switch (unpack<ArgumentType>(bytes)) {
        case ArgumentType::real: return formatted(unpack<double>(bytes));
        case ArgumentType::signed_integer: return formatted(unpack<std::int64_t>(bytes));
        case ArgumentType::unsigned_integer: return formatted(unpack<std::uint64_t>(bytes));
        case ArgumentType::text: break;
    }
    const auto length = unpack<std::uint32_t>(bytes);
    const std::string_view text = bytes.substr(0, length);
    bytes.remove_prefix(length);
    if (!is_code) return std::string(text);
    const std::string shown = code(text);
    return shown.substr(1, shown.size() - 2);
}

}  // namespace

void Message::add(std::string_view text) {
    pack(arguments_, ArgumentType::text, static_cast<std::uint32_t>(text.size()));
    arguments_ += text;
}

void Message::add(double number) {
    pack(arguments_, ArgumentType::real, number);
}

void Message::add_integer(std::uint64_t bits, bool is_signed) {
    pack(arguments_, is_signed ? ArgumentType::signed_integer : ArgumentType::unsigned_integer, bits);
}

std::string Message::text() const {
    if (pattern_.empty()) return arguments_;
    std::string text;
    text.reserve(pattern_.size() + arguments_.size());
    std::string_view arguments = arguments_;
    bool in_backticks = false;
    for (std::size_t at = 0; at < pattern_.size(); ++at) {
        const char letter = pattern_[at];
        const bool is_doubled = at + 1 < pattern_.size() && pattern_[at + 1] == letter;
        if (letter == '{' && !is_doubled) {
            const std::size_t end = pattern_.find('}', at);
            text += word_argument(arguments, pattern_.substr(at, end + 1 - at), in_backticks);
            at = end;
            continue;
        }
        if (letter == '`') in_backticks = !in_backticks;
        if ((letter == '{' || letter == '}') && is_doubled) ++at;
        text += letter;
    }
    return text;
}

std::size_t Message::hash() const {
    return static_cast<std::size_t>(hash_of(arguments_)) * 31 + pattern_.size();
}

}  // namespace extkit

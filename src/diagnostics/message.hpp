#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

namespace extkit {

/// A format string with `Count` fields. Another number of fields does not compile.
template <std::size_t Count>
struct MessagePattern {
    consteval MessagePattern(const char* literal) : text(literal) {
        std::size_t fields = 0;
        for (; *literal != '\0'; ++literal) {
            if (*literal != '{') continue;
            if (literal[1] == '{') {
                ++literal;
            } else {
                ++fields;
            }
        }
        if (fields != Count) std::abort();
    }

    const char* text;
};

/// A sentence that has not been formatted yet: a pattern in the syntax of fmt, and its arguments. It can be compared
/// and hashed as it is. A string for a field in backticks is a user's bytes, and is shown as `code` shows them.
///
///     Message("`{}` takes {} values", block.key(), 3)
class Message {
public:
    Message() = default;
    /// Literal text, which needs no formatting.
    Message(std::string text) : arguments_(std::move(text)) {}
    Message(const char* text) : arguments_(text) {}

    template <typename First, typename... Rest>
    Message(MessagePattern<1 + sizeof...(Rest)> pattern, const First& first, const Rest&... rest)
        : pattern_(pattern.text) {
        add(first);
        (add(rest), ...);
    }

    [[nodiscard]] bool empty() const { return pattern_.empty() && arguments_.empty(); }
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::size_t hash() const;
    friend bool operator==(const Message&, const Message&) = default;

private:
    void add(std::string_view text);
    void add(char letter) { add(std::string_view(&letter, 1)); }
    void add(double number);
    void add_integer(std::uint64_t bits, bool is_signed);
    template <std::integral Integer>
    void add(Integer number) {
        add_integer(static_cast<std::uint64_t>(number), std::signed_integral<Integer>);
    }

    std::string_view pattern_;
    std::string arguments_;  ///< Each is a type and its bytes. With no pattern, the whole text.
};

}  // namespace extkit

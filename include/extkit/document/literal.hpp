#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "extkit/document/document.hpp"

namespace extkit {

/// One value to write: `6`, `1.8`, `"any text"` or `Literal::word("walk")`. It always reads back as that one value.
/// One that the language cannot spell is not `ok()`, and whatever it is given to reports that.
class Literal {
public:
    /// Not `ok()` unless it is finite. A whole number is written without a point.
    Literal(double number);
    Literal(float number);
    template <std::integral Integer>
    requires(!std::is_same_v<Integer, bool> && !std::is_same_v<Integer, char>) Literal(Integer number)
        : Literal(Node::Kind::integer, std::to_string(number)) {}
    Literal(bool) = delete;

    /// A string. Not `ok()` if it is not UTF-8, holds a NUL, or has a backslash before `n`, `r` or `t`, which the game
    /// reads as an escape however it is written.
    Literal(std::string_view text);
    Literal(const std::string& text) : Literal(std::string_view(text)) {}
    Literal(const char* text) : Literal(std::string_view(text)) {}

    /// Text without quotes. What is not one word of letters, digits and `_` becomes a string.
    [[nodiscard]] static Literal word(std::string_view text);

    [[nodiscard]] bool ok() const { return kind_ != Node::Kind::invalid; }
    [[nodiscard]] Node::Kind kind() const { return kind_; }
    /// As it goes into a file, in UTF-8. Empty unless `ok()`.
    [[nodiscard]] std::string_view spelling() const { return ok() ? text_ : std::string_view(); }
    /// Why it cannot be written. Empty if it can.
    [[nodiscard]] std::string_view error() const { return ok() ? std::string_view() : text_; }

private:
    Literal(Node::Kind kind, std::string text) : kind_(kind), text_(std::move(text)) {}

    Node::Kind kind_;
    std::string text_;
};

}  // namespace extkit

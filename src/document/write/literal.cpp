#include "extkit/document/literal.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "syntax/syntax_tree.hpp"

namespace extkit {
namespace {

template <typename Number>
Node::Kind kind_of_number(Number number, std::string& text) {
    if (!std::isfinite(number)) {
        text = fmt::format("the number {} is not finite", number);
        return Node::Kind::invalid;
    }
    text = fmt::format("{}", number == 0 ? 0 : number);
    return text.find_first_of(".e") == std::string::npos ? Node::Kind::integer : Node::Kind::real;
}

}  // namespace

Literal::Literal(double number) : kind_(Node::Kind::invalid) {
    kind_ = kind_of_number(number, text_);
}

Literal::Literal(float number) : kind_(Node::Kind::invalid) {
    kind_ = kind_of_number(number, text_);
}

Literal::Literal(std::string_view text) : kind_(Node::Kind::invalid), text_(encode_string(text)) {
    if (!is_utf8(text)) {
        text_ = "the string " + code(text) + " is not UTF-8";
    } else if (text.find('\0') != std::string_view::npos) {
        text_ = "a string cannot hold a NUL";
    } else if (decode_string(text_) != text) {
        text_ = "the string " + code(text) +
                " has a backslash before `n`, `r` or `t`, which the game always reads as an escape; use `/` in a path";
    } else {
        kind_ = Node::Kind::string;
    }
}

Literal Literal::word(std::string_view text) {
    const bool is_word = !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_word_byte);
    return is_word ? Literal(Node::Kind::word, std::string(text)) : Literal(text);
}

}  // namespace extkit

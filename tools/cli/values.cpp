#include "cli/values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "base/decimal.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"

namespace extkit::cli {
namespace {

template <typename Integer>
std::string read_between(std::string_view word, Integer least, Integer most, Integer& target) {
    const std::string_view digits = word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
    const auto [rest, error] = std::from_chars(digits.data(), digits.data() + digits.size(), target);
    if (error == std::errc() && rest == digits.data() + digits.size() && target >= least && target <= most) return {};
    const std::optional<double> number = parse_decimal(word);
    if (!number || !std::isfinite(*number) || *number != std::trunc(*number))
        return code(word) + " is not a whole number";
    return fmt::format("{} is not a whole number from {} to {}", code(word), least, most);
}

}  // namespace

std::string suggestion(std::string_view word, std::span<const std::string_view> names) {
    const std::string_view near = closest(word, names);
    return near.empty() ? "" : "; did you mean " + code(near) + '?';
}

std::string read_value(std::string_view word, std::string& target) {
    target = word;
    return {};
}

std::string read_value(std::string_view word, double& target) {
    if (const std::optional<double> number = parse_decimal(word)) {
        target = *number;
        if (std::isfinite(target)) return {};
        return code(word) + (std::ranges::any_of(word, is_digit) ? " is out of range" : " is not a finite number");
    }
    std::string with_point(word);
    std::replace(with_point.begin(), with_point.end(), ',', '.');
    if (!parse_decimal(with_point)) return code(word) + " is not a number";
    return fmt::format("{} has a decimal comma; write {}", code(word), code(with_point));
}

std::string read_integer(std::string_view word, long long least, long long most, long long& target) {
    return read_between(word, least, most, target);
}

std::string read_integer(std::string_view word, unsigned long long least, unsigned long long most,
                         unsigned long long& target) {
    return read_between(word, least, most, target);
}

}  // namespace extkit::cli

#include "cli/values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "source/text.hpp"

namespace extkit::cli {
namespace {

/// Like `std::from_chars`, but it takes a `+` and must use up the word.
template <typename Number>
std::errc parse(std::string_view word, Number& number) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    const char* const end = word.data() + word.size();
    const std::from_chars_result result = std::from_chars(word.data(), end, number);
    return result.ptr == end ? result.ec : std::errc::invalid_argument;
}

template <typename Integer>
std::string read_between(std::string_view word, Integer least, Integer most, Integer& target) {
    if (parse(word, target) == std::errc() && target >= least && target <= most) return {};
    double number = 0;
    if (parse(word, number) != std::errc() || number != std::trunc(number))
        return code(word) + " is not a whole number";
    return fmt::format("{} is not a whole number from {} to {}", code(word), least, most);
}

}  // namespace

std::string read_value(std::string_view word, std::string& target) {
    target = word;
    return {};
}

std::string read_value(std::string_view word, double& target) {
    const std::errc error = parse(word, target);
    if (error == std::errc()) return std::isfinite(target) ? "" : code(word) + " is not a finite number";
    if (error == std::errc::result_out_of_range) return code(word) + " is out of range";
    std::string with_point(word);
    std::replace(with_point.begin(), with_point.end(), ',', '.');
    if (parse(with_point, target) != std::errc()) return code(word) + " is not a number";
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

#pragma once

// Words of the command line as typed values. Each `read_value` returns what is wrong with the word, or nothing.

#include <concepts>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace extkit::cli {

/// "; did you mean `x`?" for the closest of `names`, or nothing.
std::string suggestion(std::string_view word, std::span<const std::string_view> names);

std::string read_value(std::string_view word, std::string& target);

/// A finite number.
std::string read_value(std::string_view word, double& target);

std::string read_integer(std::string_view word, long long least, long long most, long long& target);
std::string read_integer(std::string_view word, unsigned long long least, unsigned long long most,
                         unsigned long long& target);

template <std::integral Integer>
std::string read_value(std::string_view word, Integer& target) {
    using Limits = std::numeric_limits<Integer>;
    std::conditional_t<Limits::is_signed, long long, unsigned long long> wide = 0;
    std::string problem = read_integer(word, Limits::min(), Limits::max(), wide);
    if (problem.empty()) target = static_cast<Integer>(wide);
    return problem;
}

template <typename Value>
std::string read_value(std::string_view word, std::optional<Value>& target) {
    return read_value(word, target.emplace());
}

template <typename Value>
std::string read_value(std::string_view word, std::vector<Value>& target) {
    return read_value(word, target.emplace_back());
}

template <typename Target>
inline constexpr bool is_list = false;
template <typename Value>
inline constexpr bool is_list<std::vector<Value>> = true;

}  // namespace extkit::cli

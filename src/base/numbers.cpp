#include "base/numbers.hpp"

#include <cmath>

#include <fmt/format.h>

namespace extkit {
namespace {

constexpr double huge = 1e15;
/// Anything smaller is treated as a rounding error.
constexpr double rounding_noise = 1e-9;

}  // namespace

std::string fixed_number(double number, int decimals) {
    if (!std::isfinite(number)) return "-";
    if (std::abs(number) >= huge) return fmt::format("{:.4g}", number);
    std::string text = fmt::format("{:.{}f}", number, decimals);
    if (text.front() == '-' && text.find_first_not_of("-0.") == std::string::npos) text.erase(0, 1);
    return text;
}

std::string short_number(double number, int decimals) {
    std::string text = fixed_number(number, decimals);
    if (decimals > 0 && std::abs(number) < huge) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.back() == '.') text.pop_back();
    }
    return text == "0" && decimals > 0 && std::abs(number) >= rounding_noise ? fmt::format("{:.2g}", number) : text;
}

std::string full_number(double number) {
    if (!std::isfinite(number)) return {};
    return number == 0 ? "0" : fmt::format("{}", number);
}

}  // namespace extkit

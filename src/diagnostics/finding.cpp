#include "extkit/source/finding.hpp"

#include <algorithm>
#include <array>

namespace extkit {

std::string_view to_string(Severity severity) {
    constexpr std::array<std::string_view, 3> names = {"note", "warning", "error"};
    return names[static_cast<std::size_t>(severity)];
}

std::string_view to_string(Effect effect) {
    constexpr std::array<std::string_view, 3> names = {"silent", "logged", "fatal"};
    return names[static_cast<std::size_t>(effect)];
}

bool has_errors(std::span<const Finding> findings) {
    return std::ranges::any_of(findings, [](const Finding& finding) { return finding.severity == Severity::error; });
}

}  // namespace extkit

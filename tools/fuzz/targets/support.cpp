#include "fuzz/targets/support.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "extkit/report/findings.hpp"

namespace extkit::fuzz {

void require(bool holds, std::string_view promise) {
    if (holds) return;
    std::fputs(("broken promise: " + std::string(promise) + '\n').c_str(), stderr);
    std::abort();
}

void require_text(std::string_view text) {
    const auto is_control = [](char c) { return is_ascii(c) && c < ' ' && c != '\t' && c != '\n'; };
    require(is_utf8(text), "output is UTF-8");
    require(std::ranges::none_of(text, is_control), "output holds no control character");
}

void require_printable(std::span<const Finding> findings) {
    for (const Finding& finding : findings) {
        require(is_utf8(finding.message) && is_utf8(finding.help) && is_utf8(finding.location.excerpt),
                "a finding is UTF-8");
        require_text(to_text(finding));
    }
}

ReadOptions small_limits() {
    ReadOptions options;
    options.flags = {"on"};
    options.limits.calls = 500;
    options.limits.expanded_bytes = 64U << 10U;
    return options;
}

Document read_small(std::string_view text) {
    return Workspace("", small_limits()).read_text(std::string(text));
}

Random::Random(std::string_view input) {
    for (const char c : input) state_ = state_ * 131 + static_cast<unsigned char>(c);
}

std::uint32_t Random::below(std::size_t count) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>((state_ >> 33U) % count);
}

}  // namespace extkit::fuzz

#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "diagnostics/rules/values.hpp"
#include "extkit/source/finding.hpp"

namespace extkit {

/// Findings with equal keys tell of one mistake. A key is a view of its finding.
struct FindingKey {
    std::uint32_t offset = 0;
    std::string_view file;
    std::string_view rule;
    std::string_view message;

    friend bool operator==(const FindingKey&, const FindingKey&) = default;

    struct Hash {
        std::size_t operator()(const FindingKey& key) const {
            const std::hash<std::string_view> hash;
            return (hash(key.file) * 31 + hash(key.message)) * 31 + key.offset;
        }
    };
};

inline FindingKey key_of(const Finding& finding) {
    // A call that lacks several arguments is mended in one go, and several topics may refuse one key.
    const bool by_place =
        finding.rule == value_rule("unfilled-placeholder").name || finding.rule == value_rule("unknown-key").name;
    return {finding.location.offset, finding.location.file, finding.rule,
            by_place ? std::string_view() : finding.message};
}

}  // namespace extkit

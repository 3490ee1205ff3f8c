#pragma once

// A query as parsed.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace extkit::detail {

struct NamePattern {
    std::string text;  ///< UTF-8, in lower case.
    bool has_wildcard = false;
};

/// Any one of them will do.
using NameChoice = std::vector<NamePattern>;

struct QueryStep {
    bool any_depth = false;
    NameChoice keys;
    std::vector<NameChoice> values;
    std::size_t position = 0;  ///< From 1; 0 for all.
    std::string spelling;
};

struct QuerySteps {
    /// This limit lets the set of active steps fit in one machine word.
    static constexpr std::size_t most = 63;

    std::string text;
    std::vector<QueryStep> steps;
    std::string error;
};

QuerySteps parse_query(std::string_view text);

}  // namespace extkit::detail

#pragma once

#include <span>
#include <string_view>

#include "extkit/source/finding.hpp"

namespace extkit {

struct RuleTopic {
    std::string_view title;
    std::span<const Rule> rules;
};

/// Every table, in the order of the rule reference.
std::span<const RuleTopic> rule_topics();

/// Null if there is none of that name.
const Rule* built_in_rule(std::string_view name);

}  // namespace extkit

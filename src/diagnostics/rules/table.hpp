#pragma once

// The rules are listed once, in one table a topic. The code, `extkit explain` and docs/rules.md all read these tables.

#include <cstdlib>
#include <span>
#include <string_view>

#include "extkit/source/finding.hpp"

namespace extkit {

/// Looks a rule up while compiling, so that a name that is not in the table does not build.
constexpr const Rule& rule_in(std::span<const Rule> table, std::string_view name) {
    for (const Rule& rule : table) {
        if (rule.name == name) return rule;
    }
    std::abort();
}

}  // namespace extkit

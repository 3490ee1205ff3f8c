#pragma once

// The short form of a check's text report.

#include <cstddef>
#include <string>
#include <vector>

#include "extkit/check/check.hpp"

namespace extkit {

/// What a person can read at one go, in the order of `result`: a few findings of each rule, or all if they are few.
/// Those that only await a base are left to the summary.
std::vector<const Finding*> first_findings_of_each_rule(const CheckResult& result);

/// Whether something is absent that the game may supply.
bool awaits_base(const CheckResult& result);

struct Brevity {
    std::size_t shown = 0;  ///< How many findings stand above the summary.
    std::string install;    ///< The game's folder, if one was found that the user did not name.
};

/// Like `summary`, with one line for all that awaits a base and one for the skipped checks.
std::string brief_summary(const CheckResult& result, const Brevity& brevity, bool colour);

}  // namespace extkit

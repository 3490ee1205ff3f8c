#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "check/driver/checker.hpp"
#include "extkit/check/fixes.hpp"

namespace extkit {

struct detail::FixPlanData {
    std::vector<ChangedFile> files;
    std::map<std::string, std::size_t, std::less<>> fix_counts;  ///< By path.
    CheckResult result;
};

/// Tries out the safe fixes as texts that stand in for the files in `workspace`, and takes those texts away again.
detail::FixPlanData plan_safe_fixes(Workspace& workspace, Checker& checker);

}  // namespace extkit

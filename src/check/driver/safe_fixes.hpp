#pragma once

#include <string>
#include <vector>

#include "check/driver/checker.hpp"

namespace extkit {

struct FixedFile {
    std::string path;
    std::string before;  ///< The bytes that the fixes were worked out from.
    std::string after;
    std::size_t fixes = 0;
};

/// Applies the safe fixes in the loose files of the top layer, and those that they bring to light, as texts that stand
/// in for the files in `workspace`. Nothing is written. `result` is the checker's last, and is kept up to date.
std::vector<FixedFile> apply_safe_fixes(Workspace& workspace, Checker& checker, CheckResult& result);

}  // namespace extkit

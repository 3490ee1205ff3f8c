#pragma once

#include <vector>

#include "c_api/boundary.hpp"
#include "extkit/source/finding.hpp"

namespace extkit {
struct CheckResult;
}

namespace extkit::c_api {

extkit_findings* new_findings(CheckResult result);
extkit_findings* new_findings(std::vector<Finding> findings);

/// The start of a `_load`: the caller's list is null unless `accept_load` is reached.
inline void clear_findings(extkit_findings** wanted) {
    if (wanted != nullptr) *wanted = nullptr;
}

/// Hands a loader's findings to a caller who wants them, and fails with the first error among them.
bool accept_load(const std::vector<Finding>& findings, extkit_findings** wanted);

}  // namespace extkit::c_api

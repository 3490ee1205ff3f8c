#pragma once

// Comparing the two versions of one file, for `compare_documents` and `compare_trees`.

#include <functional>
#include <string>

#include "extkit/document/compare.hpp"
#include "workspace/store.hpp"

namespace extkit {

using ComparisonReport = std::function<void(const FileComparison&)>;

/// Calls `report` for the documents of `file` as they are, and for each other set of flags that shows a further
/// difference. `observe` sees every expansion.
void compare_under_flags(const detail::Store& before, const detail::Store& after, FileComparison file,
                         const ComparisonReport& report, const std::function<void(const Document&)>& observe);

}  // namespace extkit

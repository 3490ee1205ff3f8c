#pragma once

// A baseline lists the findings that a mod has accepted for now, so that only new ones are reported. An entry is a
// rule, a path below `resource/` and the marked word, so it survives formatting, changed numbers, a moved mod and
// reworded messages. One for a name that is wrong in several places matches at any of them.
// These functions touch no file, and any thread may call them.

#include <cstddef>
#include <string>
#include <string_view>

#include "extkit/check/check.hpp"

namespace extkit {

/// The text of a baseline file with every finding of `result`: JSON with a version. A file that is not below a
/// `resource/` folder is named from `folder`, where the baseline is kept.
[[nodiscard]] std::string to_baseline(const CheckResult& result, std::string_view folder = ".");

struct BaselineUse {
    std::size_t hidden = 0;  ///< Findings that were taken out.
    std::size_t stale = 0;   ///< Entries that matched nothing.
    std::string error;       ///< Why this release cannot read the text as a baseline. If set, no finding was removed.
};

/// Takes the findings that a baseline lists out of `result`.
[[nodiscard]] BaselineUse apply_baseline(CheckResult& result, std::string_view baseline, std::string_view folder = ".");

}  // namespace extkit

#pragma once

// The result of a check as UTF-8 that ends with a line end. Nothing here fails, and any thread may call it.

#include <string>
#include <string_view>

#include "extkit/check/check.hpp"

namespace extkit {

/// The counts, then the rules that were broken (those likely to stop the game first), then the skipped checks.
[[nodiscard]] std::string summary(const CheckResult& result, bool colour = false);

[[nodiscard]] std::string to_json(const CheckResult& result);

/// SARIF 2.1.0.
[[nodiscard]] std::string to_sarif(const CheckResult& result);

/// The same with the paths of files in the folder `repository` starting there, as GitHub needs, and all others
/// absolute.
[[nodiscard]] std::string to_sarif(const CheckResult& result, std::string_view repository);

/// Workflow commands, which GitHub Actions shows as annotations. Empty if there is no finding.
[[nodiscard]] std::string to_github(const CheckResult& result);

}  // namespace extkit

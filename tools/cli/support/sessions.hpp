#pragma once

#include <optional>
#include <string>

#include "cli/console.hpp"
#include "extkit/check/session.hpp"

namespace extkit::cli {

/// A session for questions about the tree that `path` belongs to, with the settings of its `extkit.ext`. Nothing, after
/// saying why, if it cannot be opened: the status is then `unusable`.
std::optional<CheckSession> open_session(Console& console, const std::string& path, const ReadOptions& options);

}  // namespace extkit::cli

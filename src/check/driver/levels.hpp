#pragma once

// The level that a user gives a rule: in a project file, on the command line or in an editor's settings.

#include <optional>
#include <string_view>

#include "extkit/check/check.hpp"

namespace extkit {

struct LevelSetting {
    bool knows_rule = false;
    bool knows_level = false;
    std::optional<Severity> level;  ///< Nothing for `off`.
};

/// `word` should be `off`, `note`, `warning` or `error`, in any letter case.
LevelSetting read_level_setting(std::string_view rule, std::string_view word);

}  // namespace extkit

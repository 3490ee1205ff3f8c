#pragma once

#include <string>
#include <string_view>

#include "cli/command.hpp"

namespace extkit::cli {

/// The page that --help prints. `path` is how the command is typed, such as `extkit fsm run`.
std::string help_page(const Command& command, std::string_view path, bool colour);

/// Such as `extkit get FILE QUERY [options]`.
std::string usage_line(const Command& command, std::string_view path);

}  // namespace extkit::cli

#pragma once

#include <span>
#include <string>

#include "cli/command.hpp"

namespace extkit::cli {

/// `path` is how the command is typed, such as `extkit fsm run`.
std::string help_page(const Command& command, const std::string& path);

/// Such as `extkit get [OPTIONS] PATH QUERY`.
std::string usage_line(const Command& command, const std::string& path);

/// Fills the command's parameters from the words after its name. Returns the first thing that is wrong, or nothing.
std::string parse(const Command& command, std::span<const std::string> arguments);

}  // namespace extkit::cli

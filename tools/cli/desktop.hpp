#pragma once

// The program as it is started from a file manager: by a double click, or by dropping folders on it.

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace extkit::cli {

/// Like `run`, but paths without a command are checked over the game. `own_window` says that the terminal closes
/// with the program, which then waits for Enter.
Status launch(const Command& program, const std::vector<std::string>& arguments, Console& console, bool own_window);

}  // namespace extkit::cli

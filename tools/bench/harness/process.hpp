#pragma once

// Timing whole programs.

#include <functional>
#include <string>
#include <vector>

#include "bench/harness/input.hpp"

namespace extkit::bench {

using Command = std::vector<std::string>;

/// The path of the built program, and then `arguments`.
Command extkit_command(Command arguments);

/// `extkit check` of a mod over its bases.
Command check_command(const Mod& checked, const Command& options = {});

/// Whether the command ran, and ended with status 0.
bool run_process(const Command& command);

/// Registers a benchmark of the wall time and peak memory of a command, which fails if that exits with more than
/// `worst_status`. `prepare` writes the input; it is called once, and only if the benchmark runs. If it gives no
/// command, the benchmark is left out.
void add_process(const std::string& name, std::function<Command()> prepare, int worst_status = 0);

}  // namespace extkit::bench

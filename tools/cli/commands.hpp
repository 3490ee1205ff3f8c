#pragma once

// The commands of the program. Each has a file of its own, and a line in commands.cpp.

#include "cli/command.hpp"

namespace extkit::cli {

/// `extkit` with all its commands, ready for one `run`.
Command program();

void add_check(Command& program);
void add_explain(Command& program);
void add_log(Command& program);
void add_init(Command& program);
void add_expand(Command& program);

void add_speeds(Command& program);
void add_move(Command& program);
void add_compat(Command& program);
void add_simulate(Command& program);
void add_get(Command& program);
void add_set(Command& program);
void add_refs(Command& program);
void add_deps(Command& program);
void add_rename(Command& program);
void add_overrides(Command& program);
void add_diff(Command& program);
void add_fmt(Command& program);
void add_lsp(Command& program);
void add_fsm(Command& program);

}  // namespace extkit::cli

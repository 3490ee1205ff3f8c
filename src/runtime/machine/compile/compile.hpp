#pragma once

// The phases of compiling a machine, in order. Each adds to the table, and to its problems.

#include "runtime/machine/table.hpp"

namespace extkit::machine {

/// Lays out the tree of states and indexes the names. False if there is no tree to go on with.
bool arrange(Table& table);

/// Turns the names in initials, transitions and actions into numbers.
void resolve(Table& table);

/// The part of `resolve` that works out which fields each event carries, once the events have numbers.
void lay_out_fields(Table& table);

/// Works out the memory that an instance needs. This phase and the next need a table without problems.
void measure(Table& table);

void find_shortcuts(Table& table);

}  // namespace extkit::machine

#pragma once

// The one header of the statechart runtime that `check/` and `report/` may include.
//
// The static checks and the diagrams must see a chart just as it runs, so they read the compiled form and do not
// resolve names and defaults a second time. They may use:
// - `table_of` and, read-only, the `Table` that it gives, apart from its shortcuts and sizes;
// - `Entry`, to learn which states a transition enters.
// Whoever changes what those mean must look at `check/rules/machine/` and `report/machine/` too.

#include "runtime/machine/entry.hpp"
#include "runtime/machine/table.hpp"

#pragma once

// What `compat` and `simulate` have in common. `fsm` chooses its machine in the same way.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/support/reading.hpp"
#include "extkit/runtime/multitask.hpp"

namespace extkit::cli {

/// Nothing, after printing the findings, if one is an error.
std::optional<multitask::Definition> load_definition(Console& console, const Document& document);

/// Whether `name` is among `names`. If not, says so, with the nearest. `noun` is what they are names of.
bool is_known(Console& console, std::string_view noun, std::string_view name,
              const std::vector<std::string_view>& names);

/// Settles which of `names` is meant by an option such as `--scene`, which may be left out if there is at most one.
/// False, after saying why, if that cannot be done.
bool choose(Console& console, std::string_view noun, std::string& name, const std::vector<std::string_view>& names);

}  // namespace extkit::cli

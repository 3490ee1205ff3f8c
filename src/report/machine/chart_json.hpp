#pragma once

#include <string>
#include <vector>

#include "runtime/machine/inspection.hpp"

namespace extkit::machine {

/// The states that are `shown`, by `StateId`, and the transitions among them.
std::string chart_json(const Table& table, const std::vector<bool>& shown);

}  // namespace extkit::machine

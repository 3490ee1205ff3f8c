#pragma once

#include <optional>

#include "extkit/document/workspace.hpp"
#include "extkit/load/reader.hpp"

namespace extkit {

/// Checks the chassis of the vehicle in `unit`. Missing keys are reported only if `whole`, which means that no other
/// file adds to it.
void check_vehicle(Reader& reader, Node unit, std::optional<Game> game, bool whole);

}  // namespace extkit

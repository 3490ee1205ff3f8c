#pragma once

#include <optional>

#include "extkit/document/workspace.hpp"
#include "extkit/load/reader.hpp"

namespace extkit {

/// Checks the chassis of the vehicle in `unit`. What it lacks is judged only if `whole`: no other file adds to it.
void check_vehicle(Reader& reader, Node unit, std::optional<Game> game, bool whole);

}  // namespace extkit

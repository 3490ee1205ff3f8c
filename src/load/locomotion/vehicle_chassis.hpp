#pragma once

#include <vector>

#include "extkit/document/workspace.hpp"
#include "extkit/load/reader.hpp"
#include "extkit/model/vehicle.hpp"

namespace extkit {

/// The game that a vehicle seems to be written for, for when the layers do not show it.
Game guess_game(Node parent);

/// Merges the `{Chassis}` blocks directly in `parent` that are not "foot", by type, under the rules of one game.
std::vector<VehicleChassis> read_vehicle_chassis(Reader& reader, Node parent, Game game);

}  // namespace extkit

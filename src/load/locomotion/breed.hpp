#pragma once

// What a breed has to do with movement.

#include "extkit/document/workspace.hpp"
#include "extkit/load/reader.hpp"

namespace extkit {

/// The `speed` among the perks of a `{breed}` block, or 1.
double read_speed_perk(Reader& reader, Node breed);

/// The file whose chassis a breed moves by: its skin's `.def`, or else the game's soldier. Empty if there is neither.
Document read_body(const Workspace& workspace, Node breed);

}  // namespace extkit

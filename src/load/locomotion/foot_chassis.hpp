#pragma once

#include <optional>

#include "extkit/load/reader.hpp"
#include "extkit/model/chassis.hpp"

namespace extkit {

/// Merges the `{Chassis "foot"}` blocks directly in `parent`, and the typeless `{Chassis}` blocks that continue them.
/// Nothing if there is none. A row that cannot be used is reported and left out.
std::optional<FootChassis> read_foot_chassis(Reader& reader, Node parent);

/// Whether a foot chassis in `parent` has that row, even if it cannot be used.
bool writes_row(Node parent, Method method, Gait mode);

}  // namespace extkit

#pragma once

#include "extkit/load/reader.hpp"

namespace extkit {

/// Checks the constraints, interactions, postures, scenes and scenarios at the top level, if there are any.
void check_interactions(Reader& reader);

}  // namespace extkit

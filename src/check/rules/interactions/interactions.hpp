#pragma once

#include "extkit/load/reader.hpp"

namespace extkit {

/// Checks the constraints, interactions, postures, scenes and scenarios at the top level, if there are any.
/// If the document is `incomplete`, nothing is said about what seems to be missing.
void check_interactions(Reader& reader, bool incomplete);

}  // namespace extkit

#pragma once

#include <optional>

#include "extkit/document/workspace.hpp"
#include "extkit/load/reader.hpp"
#include "extkit/model/vitality.hpp"

namespace extkit {

/// Merges the `{extender "vitality"}` blocks directly in `parent`. Nothing if there is none. Without a game, the keys
/// of both are taken.
std::optional<Vitality> read_vitality(Reader& reader, Node parent, std::optional<Game> game);

}  // namespace extkit

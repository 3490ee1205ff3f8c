#pragma once

#include <optional>

#include "extkit/load/locomotion.hpp"

namespace extkit {

/// The foot chassis, vitality and pather of the unit in `parent`, with As as `load_foot_unit` takes it. Nothing if it
/// has no foot chassis. Without a game, the keys of both are taken, and the usual clips of Assault Squad 2.
std::optional<FootUnit> read_foot_unit(Reader& reader, Node parent, const AnimationList& animations,
                                       std::optional<Game> game);

}  // namespace extkit

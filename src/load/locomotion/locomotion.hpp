#pragma once

#include <optional>

#include "extkit/load/locomotion.hpp"

namespace extkit {

/// The foot chassis, vitality and pather of the unit in `parent`, with As as `load_foot_unit` takes it. Nothing if it
/// has no foot chassis. The game only picks the usual clips: the keys of both are taken.
std::optional<FootUnit> read_foot_unit(Reader& reader, Node parent, const AnimationList& animations, Game game);

}  // namespace extkit

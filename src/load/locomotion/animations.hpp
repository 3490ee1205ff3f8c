#pragma once

#include <string_view>

#include "extkit/load/locomotion.hpp"

namespace extkit {

inline constexpr std::string_view soldier_animations_path = "res:/properties/animation/human/human_anm.ext";

/// Gives each row the scale of its usual clip in `game`, where the list has that clip.
void take_usual_scales(AnimationScales& scales, const AnimationList& animations, Game game);

}  // namespace extkit

#pragma once

#include <string>
#include <string_view>

#include "extkit/load/locomotion.hpp"

namespace extkit {

inline constexpr std::string_view soldier_animations_path = "res:/properties/animation/human/human_anm.ext";

/// The name of the clip that a soldier's row usually plays.
std::string usual_clip(Game game, Method method, Gait mode);

/// The last block of an animation list that describes a clip, if any.
Node clip_block(const Document& list, std::string_view clip);

/// The block with that key which wins among those of a clip, if any.
Node clip_setting(const Document& list, std::string_view clip, std::string_view key);

/// The `.anm` file of a clip, in lower case: its `{file}`, or else its name.
std::string clip_file(const Document& list, std::string_view clip);

/// Gives each row the scale of its usual clip in `game`, where the list has that clip.
void take_usual_scales(AnimationScales& scales, const AnimationList& animations, Game game);

}  // namespace extkit

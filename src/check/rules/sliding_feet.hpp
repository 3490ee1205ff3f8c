#pragma once

#include "check/context.hpp"
#include "extkit/model/chassis.hpp"

namespace extkit {

/// Reports each row of a soldier whose A makes his feet slide.
void check_sliding_rows(CheckContext& context, Node unit, const FootChassis& chassis);

/// If the root holds a mod's animation list, reports each clip whose `speed` alone makes the soldier's feet slide.
void check_sliding_clips(CheckContext& context);

}  // namespace extkit

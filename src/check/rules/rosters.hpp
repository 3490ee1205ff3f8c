#pragma once

#include "check/rules/topics.hpp"

namespace extkit {

/// What can be bought: rosters, armies, presets and research trees.
Topic roster_topic();

}  // namespace extkit

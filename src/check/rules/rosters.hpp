#pragma once

#include "check/rules/topics.hpp"

namespace extkit {

/// The lists of units that can be bought.
Topic roster_topic();

}  // namespace extkit

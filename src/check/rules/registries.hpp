#pragma once

#include "check/rules/topics.hpp"

namespace extkit {

/// Which files of the registry are read, and the rules on visions and loudnesses that data cannot state.
Topic registry_topic();

}  // namespace extkit

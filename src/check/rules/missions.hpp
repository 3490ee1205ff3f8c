#pragma once

#include "check/rules/topics.hpp"

namespace extkit {

Topic mission_topic();

/// The `{condition}` of a trigger: its form, and its expression against its terms.
void check_trigger_condition(BlockContext& at);

}  // namespace extkit

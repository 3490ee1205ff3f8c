#pragma once

// The rules over expanded documents, one topic a file. Each runs on every root, so it must cost next to nothing on a
// document that lacks its blocks.

#include "check/context.hpp"

namespace extkit {

/// Runs every topic, and the caller's own rules.
void check_topics(CheckContext& context);

void check_placeholders(CheckContext& context);
void check_keys(CheckContext& context);
void check_unit_lists(CheckContext& context);
void check_locomotion(CheckContext& context);
void check_machines(CheckContext& context);

}  // namespace extkit

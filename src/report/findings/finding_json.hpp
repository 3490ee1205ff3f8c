#pragma once

#include "base/json_writer.hpp"
#include "extkit/source/finding.hpp"

namespace extkit {

/// A finding as `extkit check --format json` has it.
void write_finding(JsonWriter& json, const Finding& finding);

}  // namespace extkit

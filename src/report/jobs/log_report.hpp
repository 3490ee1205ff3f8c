#pragma once

// What `extkit log` prints.

#include <string>

#include "extkit/check/game_log.hpp"

namespace extkit {

/// The most frequent warnings, or with `all` every entry, and then the crash.
std::string log_as_text(const GameLog& log, bool all, bool colour);

std::string log_as_json(const GameLog& log);

}  // namespace extkit

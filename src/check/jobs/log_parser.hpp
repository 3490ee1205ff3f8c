#pragma once

// The text of a `game.log`, without looking at any other file.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/check/game_log.hpp"

namespace extkit::detail {

/// What the reports need to know of an entry.
struct LogMarks {
    bool is_warning = false;    ///< The game marks it so, it names a data file, or a rule carries it.
    bool is_routine = false;    ///< The unmodded game writes such lines too.
    std::size_t last_seen = 0;  ///< Grows towards the crash; 0 if the entry occurs only after it.
};

struct LogContents {
    std::vector<LogEntry> entries;
    std::vector<LogMarks> marks;  ///< One for each entry.
    std::size_t dropped = 0;      ///< The number of routine lines left out.

    std::optional<LogEntry> crash;
    std::string activity;  ///< What the game says it was doing.
    std::vector<LogFrame> frames;
    std::vector<Finding> findings;
    bool has_layers = false;
};

/// Files are as the log spells them, and routine entries are still there.
LogContents parse_game_log(std::string_view bytes);

/// Whether a frame is `define 'name'` rather than a file.
bool is_macro_frame(const LogFrame& frame);

}  // namespace extkit::detail

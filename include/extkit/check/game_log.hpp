#pragma once

// The game's `game.log`, and the mistake behind a crash. The format is inferred from a few published excerpts.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/check/check.hpp"

namespace extkit {

namespace detail {
struct LogContents;
}

/// A message of the game, with its repeats.
struct LogEntry {
    std::string message;  ///< Without its time and place, and cut short if very long.
    std::size_t count = 1;
    std::vector<const Rule*> rules;  ///< The built-in rules that can lie behind it.
    std::string file;  ///< As findings name it if the layers have it, else as the log does. Empty if it names none.
    std::uint32_t line = 0;
};

/// A file or macro that the game was reading when it crashed.
struct LogFrame {
    std::string name;        ///< As the log has it.
    std::string file;        ///< The file of the layers that it means; empty if there is none.
    std::uint32_t line = 0;  ///< The game gives one only for the innermost file, at or after the mistake.
};

/// Any bytes are a log: a line that is not understood becomes an entry as it is. Immutable and cheap to copy.
class GameLog {
public:
    explicit GameLog(std::string_view bytes);
    /// Also looks up the files that the log names, in the layers and nowhere else, and checks those of the crash.
    GameLog(std::string_view bytes, const Workspace& workspace, const CheckOptions& options = {});

    /// In the order of their first appearance, without routine messages about files other than the mod's.
    [[nodiscard]] const std::vector<LogEntry>& entries() const;
    /// Null if the log reports no crash.
    [[nodiscard]] const LogEntry* crash() const;
    /// Outermost first.
    [[nodiscard]] const std::vector<LogFrame>& frames() const;
    /// What may have caused the crash, the likeliest first.
    [[nodiscard]] const std::vector<Finding>& findings() const;

    /// Internal.
    [[nodiscard]] const detail::LogContents& contents() const { return *contents_; }

private:
    std::shared_ptr<const detail::LogContents> contents_;
};

/// The path of the user's newest `game.log`, of either game if none is given. Empty if there is none.
[[nodiscard]] std::string find_game_log(std::optional<Game> game = std::nullopt);

}  // namespace extkit

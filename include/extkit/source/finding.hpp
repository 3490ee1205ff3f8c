#pragma once

// What is wrong with an input, and where. All types here are plain values that own their text.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace extkit {

enum class Severity : std::uint8_t {
    note,     ///< Advice.
    warning,  ///< Very likely a mistake.
    error,    ///< The game, or an extkit runtime, refuses it.
};

/// What the game is expected to do about a mistake.
enum class Effect : std::uint8_t {
    silent,  ///< The game shows no sign of it.
    logged,  ///< A line goes to the log, and play goes on.
    fatal,   ///< The game stops, or the thing does not load.
};

[[nodiscard]] std::string_view to_string(Severity severity);
[[nodiscard]] std::string_view to_string(Effect effect);

/// A range within one line of a file. All text is UTF-8.
struct Location {
    std::string file;          ///< The path as it was typed, or `x.pak/entry`.
    std::uint32_t line = 0;    ///< From 1; 0 when the whole file is meant.
    std::uint32_t column = 0;  ///< From 1, in code points.
    std::uint32_t length = 0;  ///< In code points.
    std::uint32_t offset = 0;  ///< In bytes from the start of the file.
    /// The line without its line end. For a very long line, only the part around the column.
    std::string excerpt;
    std::uint32_t excerpt_column = 1;  ///< The column at which `excerpt` starts.
};

/// A further place that explains a finding, such as the macro call that led to it.
struct Note {
    std::string message;
    Location location;
};

/// Replaces `length` bytes at `offset` of a file.
struct Edit {
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
    std::string replacement;  ///< Bytes, in the file's own encoding.
};

/// A repair of the file that a finding points at.
struct Fix {
    std::string title;
    std::vector<Edit> edits;  ///< In rising order, not overlapping.
    /// Whether this is the only possible repair, and not a guess that a person should confirm.
    bool safe = false;
};

struct Finding {
    std::string rule;  ///< A stable name, such as `unclosed-block`.
    Severity severity = Severity::error;
    Effect effect = Effect::fatal;
    std::string message;
    Location location;
    std::string help;
    std::vector<Note> notes;  ///< Related places, then the calls and includes that led here, innermost first.
    std::optional<Fix> fix;
    std::size_t roots = 1;  ///< The number of root files in which it occurs.
    /// The number of places that have this same wrong name. The finding stands at the first, and notes show others.
    std::size_t places = 1;
};

[[nodiscard]] bool has_errors(std::span<const Finding> findings);

/// A kind of finding. A rule does not own its text: give it string literals.
struct Rule {
    std::string_view name;
    Severity severity = Severity::warning;
    Effect effect = Effect::silent;
    std::string_view help;  ///< One line on what to do, for findings that have nothing more exact to say.
    std::string_view explanation;
    /// Text that triggers the rule, as an entity's `.def`. Where more files are needed, each starts with a line such
    /// as `; file: mod/resource/set/a.set` or `; file: base/resource/set/b.set`.
    std::string_view example;
    std::string_view game_message;  ///< What the game says about it, if anything; several are split by `|`.
    bool inferred = false;          ///< It rests on a guess about the engine.
};

}  // namespace extkit

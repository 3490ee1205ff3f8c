#pragma once

// Pasting arguments into a text, while keeping track of where each byte came from.

#include <span>
#include <string_view>
#include <vector>

#include "base/position_table.hpp"
#include "expand/tree.hpp"

namespace extkit {

struct Argument {
    std::string_view name;   ///< Never empty.
    std::string_view value;  ///< A view of the caller's text.

    friend bool operator==(const Argument&, const Argument&) = default;
};

/// A placeholder that an argument fills.
struct Match {
    std::uint32_t offset = 0;  ///< Of the `%`, in the text that was searched.
    const Argument* argument = nullptr;
};

/// Sorts by name, and keeps the last of a repeated name.
void sort_arguments(std::vector<Argument>& arguments);

/// Knows where the `%` signs of a text are. A body is searched once, however often it is called.
class Placeholders {
public:
    struct Found {
        std::span<const std::uint32_t> offsets;
        bool has_glued = false;  ///< One follows the name of another at once.
    };

    /// The text must stay for as long as this does. The result is valid until the next call.
    Found in(std::string_view text);

private:
    struct Entry {
        std::string_view text;
        std::size_t first = 0;  ///< A range of `offsets_`.
        std::size_t count = 0;
        bool has_glued = false;
    };

    std::vector<Entry> entries_;
    PositionTable positions_;
    std::vector<std::uint32_t> offsets_;
};

/// The engine pastes one name after the other, in descending order, so a later name can match in what an earlier one
/// left. Returns whether that can happen here; if not, pasting all names in one pass gives the same text.
bool needs_pass_for_each(const Placeholders::Found& placeholders, std::span<const Argument> arguments);

/// Appends where the `%` signs of a text are.
void find_placeholders(std::string_view text, std::vector<std::uint32_t>& offsets);

/// Finds among those the placeholders of sorted `arguments`. Where several names fit, the longest wins. Returns the
/// size that the text has once they are filled.
std::size_t find_matches(std::string_view text, std::span<const std::uint32_t> offsets,
                         std::span<const Argument> arguments, std::vector<Match>& matches);

/// Fills the matches in `text`, a range of the text of frame `source`, and makes the result the text of `frame`.
void paste(detail::Tree& tree, detail::Frame& frame, std::uint32_t source, std::string_view text,
           std::span<const Match> matches, std::size_t size);

}  // namespace extkit

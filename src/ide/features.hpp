#pragma once

// What an editor can ask about one open file. Those that concern a place take it from the view's cursor.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ide/session/findings.hpp"
#include "ide/view.hpp"

namespace extkit::ide {

std::vector<FileRange> definition(View& view);
std::vector<FileRange> references(View& view, bool with_declarations);

struct Hover {
    std::string markdown;
    Range range;
};

std::optional<Hover> hover(View& view);

struct Completion {
    enum class Kind : std::uint8_t { macro, argument, key, keyword, file, folder, symbol, choice };

    std::string label;
    Kind kind = Kind::choice;
    TextEdit edit;  ///< That of an argument ends in `()`, between which the cursor belongs.
    std::string detail;
    std::string comment;   ///< The mod's own words, as plain text.
    std::string markdown;  ///< The schema's words.
};

/// Nothing where no choice is ever offered, as in a comment.
std::optional<std::vector<Completion>> completions(View& view);

/// The name of a column, to show before its value.
struct Hint {
    Position position;
    std::string label;
};

/// For the whole file if there is no range.
std::vector<Hint> hints(View& view, std::optional<Range> range);

struct QuickFix {
    std::string title;
    ShownFinding finding;
    std::vector<TextEdit> edits;
    bool is_safe = false;
};

/// For the findings of the last check on the lines of `range`: their fixes, then comments that ignore them.
std::vector<QuickFix> quick_fixes(View& view, Range range);

/// Nothing if the text has a syntax error.
std::optional<std::vector<TextEdit>> formatting(View& view);

struct OutlineEntry {
    enum class Kind : std::uint8_t { include, define, row, block };

    std::string name;
    Kind kind = Kind::row;
    Range range;
    Range name_range;
    std::string detail;
    std::vector<OutlineEntry> children;  ///< Nested only a few dozen deep, so the caller may recurse.
};

std::vector<OutlineEntry> outline(const View& view);

struct Fold {
    std::uint32_t first_line = 0;
    std::uint32_t last_line = 0;
    bool is_comment = false;
};

std::vector<Fold> folding(const View& view);

/// What the file yields when it is read through `view.document()`.
std::string expansion(View& view);

}  // namespace extkit::ide

#pragma once

// What an editor can ask about one open file. Those that concern a place take it from the view's cursor.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ide/session/shown_finding.hpp"
#include "ide/view.hpp"

namespace extkit::ide {

std::vector<FileRange> definition(View& view);
std::vector<FileRange> references(View& view, bool with_declarations);

struct FoundName {
    std::string name;
    std::string kind;
    FileRange place;
};

/// The best of the declarations, in all open mods, whose names hold the query in any letter case.
std::vector<FoundName> find_names(Session& session, std::string_view query);

struct RenamePrompt {
    Range range;
    std::string name;
};

/// Nothing if no name of the index is under the cursor.
std::optional<RenamePrompt> rename_prompt(View& view);

struct Renaming {
    struct FileEdits {
        std::string uri;
        std::optional<std::int32_t> version;
        std::vector<TextEdit> edits;
    };
    struct Move {
        std::string from;
        std::string to;
    };

    std::vector<FileEdits> files;
    std::vector<Move> moves;  ///< They follow the edits.
    std::string refusal;      ///< If this is set, nothing may be changed.
};

Renaming rename(View& view, const std::string& after);

struct Hover {
    std::string markdown;
    Range range;
};

std::optional<Hover> hover(View& view);

struct Completion {
    enum class Kind : std::uint8_t { macro, argument, key, keyword, file, folder, symbol, choice };

    std::string label;
    Kind kind = Kind::choice;
    TextEdit edit;
    std::string snippet;  ///< If set, a better text for an editor that can put the cursor at `$1`, `$2` and so on.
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

struct Formatting {
    std::vector<TextEdit> edits;
    std::string refusal;  ///< Why the text is left alone, as it is after a syntax error.
};

Formatting formatting(View& view);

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

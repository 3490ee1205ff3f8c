#pragma once

// Text that is to go into a file, and how it is made to look like that file.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/source/finding.hpp"
#include "syntax/syntax_tree.hpp"

namespace extkit::edit {

/// The habits of one file.
struct FileStyle {
    FileStyle() = default;
    explicit FileStyle(const SyntaxTree& file);

    std::string_view line_end = "\n";
    std::string_view indent = "\t";  ///< One level.
    Brackets brackets = Brackets::braces;
};

/// The blanks at the start of the line that holds `offset`.
std::string_view indent_at(std::string_view bytes, std::size_t offset);

/// The offset of the line that holds `offset`, after any byte order mark.
std::size_t line_start_at(std::string_view bytes, std::size_t offset);

class Snippet {
public:
    explicit Snippet(std::string_view utf8);

    /// Why the text is not whole blocks, forms and comments. The snippet can be used only if there is no reason.
    [[nodiscard]] const std::vector<Finding>& errors() const { return errors_; }
    /// Whether it is one line without a comment, so that other text may follow it.
    [[nodiscard]] bool fits_in_line() const { return !has_lines_ && !ends_in_comment_; }
    [[nodiscard]] bool ends_in_comment() const { return ends_in_comment_; }

    /// The text in UTF-8, with `indent` before each line but the first, and no line end after the last.
    [[nodiscard]] std::string in_style(const FileStyle& style, std::string_view indent) const;

private:
    struct Line {
        std::size_t start = 0;
        std::size_t end = 0;
        std::size_t blanks = 0;
        bool is_in_token = false;  ///< Its blanks are part of a value.
    };

    void find_errors();
    void split_lines();

    ParsedFile file_;
    std::vector<Finding> errors_;
    std::vector<Line> lines_;
    std::size_t margin_ = 0;  ///< The blanks of the outermost level.
    std::size_t step_ = 0;    ///< And of each further one.
    bool has_lines_ = false;
    bool ends_in_comment_ = false;
};

}  // namespace extkit::edit

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace extkit {

/// A pattern for paths of the index. `*` stands for any text within a name, `**` for any number of folders, and `%`
/// for the name that the file declares. Letter case is ignored.
class PathPattern {
public:
    explicit PathPattern(std::string_view text);

    /// Whether it starts at `resource/` rather than at the folder of the file that uses it.
    [[nodiscard]] bool is_absolute() const { return is_absolute_; }
    [[nodiscard]] bool has_wildcards() const { return text_.find('*') != std::string::npos; }
    [[nodiscard]] bool has_name() const { return text_.find('%') != std::string::npos; }
    /// Whether it ends with `/`, and so names a folder.
    [[nodiscard]] bool is_folder() const { return text_.ends_with('/'); }
    /// Whether it fixes how the file's name ends.
    [[nodiscard]] bool has_fixed_end() const { return !text_.empty() && text_.back() != '*' && text_.back() != '%'; }
    /// False if no path with that last byte matches.
    [[nodiscard]] bool may_end_with(char byte) const { return tail_ == 0 || text_.back() == byte; }
    /// The folder below which all its matches lie.
    [[nodiscard]] std::string_view fixed_folder() const;
    /// The more of a pattern is fixed, the more exactly it describes a file.
    [[nodiscard]] std::size_t fixed_length() const { return fixed_length_; }

    /// `path` is spelt as in the index.
    [[nodiscard]] bool matches(std::string_view path) const;
    /// What `%` stands for in a path. Without wildcards before it, that may hold folders.
    [[nodiscard]] std::optional<std::string_view> name_in(std::string_view path) const;
    /// What precedes `%` within its own name, and what follows it.
    [[nodiscard]] std::string_view name_prefix() const;
    [[nodiscard]] std::string_view name_suffix() const;
    /// The path with `name` for `%`, as a file would write it. The pattern must have no wildcards.
    [[nodiscard]] std::string with(std::string_view name) const;

private:
    std::string text_;  ///< In lower case, without a leading slash.
    bool is_absolute_ = false;
    std::size_t fixed_length_ = 0;
    std::size_t head_ = 0;  ///< How many bytes at either end are fixed.
    std::size_t tail_ = 0;
};

}  // namespace extkit

#include "schema/path_pattern.hpp"

#include <algorithm>
#include <vector>

#include "base/disk.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

constexpr std::string_view variables = "*%";

bool is_variable(char c) {
    return c == '*' || c == '%';
}

/// Matches a sequence in which some items stand for any run of others. Only the last of those is ever taken back.
template <typename Sequence>
bool match_with_gaps(const Sequence& pattern, const Sequence& text, auto is_gap, auto is_equal) {
    std::size_t next = 0;
    std::size_t after_gap = 0;
    std::size_t gap_end = 0;
    for (std::size_t at = 0; at < text.size();) {
        if (next < pattern.size() && is_gap(pattern[next])) {
            after_gap = ++next;
            gap_end = at;
        } else if (next < pattern.size() && is_equal(pattern[next], text[at])) {
            ++next;
            ++at;
        } else if (after_gap > 0) {
            next = after_gap;
            at = ++gap_end;
        } else {
            return false;
        }
    }
    return std::all_of(pattern.begin() + static_cast<std::ptrdiff_t>(next), pattern.end(), is_gap);
}

bool matches_name(std::string_view pattern, std::string_view name) {
    return match_with_gaps(pattern, name, is_variable, std::equal_to<>());
}

}  // namespace

PathPattern::PathPattern(std::string_view text) : text_(lower(text)) {
    std::ranges::replace(text_, '\\', '/');
    is_absolute_ = text_.starts_with('/');
    if (is_absolute_) text_.erase(0, 1);
    fixed_length_ = text_.size() - static_cast<std::size_t>(std::ranges::count_if(text_, is_variable));
    head_ = std::min(text_.find_first_of(variables), text_.size());
    tail_ = text_.size() - (text_.find_last_of("*%/") + 1);
}

std::string_view PathPattern::fixed_folder() const {
    return parent_of(std::string_view(text_).substr(0, head_));
}

bool PathPattern::matches(std::string_view path) const {
    const std::string_view text = text_;
    // Each file of a game meets each pattern, and one byte tells most of them apart.
    if (!path.empty() && ((tail_ > 0 && path.back() != text.back()) || (head_ > 0 && path.front() != text.front())))
        return false;
    if (!path.ends_with(text.substr(text.size() - tail_)) || !path.starts_with(text.substr(0, head_))) return false;
    // Nearly all patterns have this form, and what is tested above is all that they ask.
    const std::string_view middle = text.substr(head_, text.size() - head_ - tail_);
    if ((middle == "**/*" || middle == "**/%") && (head_ == 0 || text[head_ - 1] == '/'))
        return !path.empty() && path.back() != '/';
    const auto is_any_folders = [](std::string_view name) { return name == "**"; };
    return match_with_gaps(split(text, "/"), split(path, "/"), is_any_folders, matches_name);
}

std::string_view PathPattern::name_prefix() const {
    return name_of(std::string_view(text_).substr(0, text_.find('%')));
}

std::string_view PathPattern::name_suffix() const {
    return std::string_view(text_).substr(text_.find('%') + 1);
}

std::optional<std::string_view> PathPattern::name_in(std::string_view path) const {
    if (!has_name() || (has_wildcards() && !matches(path))) return std::nullopt;
    const std::string_view before = has_wildcards() ? name_prefix() : std::string_view(text_).substr(0, head_);
    const std::string_view after = name_suffix();
    if (has_wildcards()) path = name_of(path);
    if (path.size() <= before.size() + after.size() || !path.starts_with(before) || !path.ends_with(after))
        return std::nullopt;
    return path.substr(before.size(), path.size() - before.size() - after.size());
}

std::string PathPattern::with(std::string_view name) const {
    if (!has_name()) return concat({is_absolute_ ? "/" : "", text_});
    return concat({is_absolute_ ? "/" : "", std::string_view(text_).substr(0, head_), name, name_suffix()});
}

}  // namespace extkit

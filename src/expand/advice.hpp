#pragma once

// What to tell a modder about a call or an include that went wrong. All of this runs only when something did.

#include <span>

#include "expand/diagnostic_log.hpp"
#include "expand/macro_table.hpp"
#include "expand/paste.hpp"
#include "workspace/store.hpp"

namespace extkit {

Finding wrong_encoding(const ParsedFile& file);

/// The macro that `name` is most likely a misspelling of, or an empty view. With `surely`, only a sure slip counts.
std::string_view nearest_macro(const MacroTable& macros, std::string_view name, bool surely);

/// "did you mean `x`?", naming any foreign letter that makes `written` look just the same.
std::string did_you_mean(std::string_view written, std::string_view meant);

/// Warns of an argument that nothing uses and that is a slip away from a placeholder that nothing fills.
bool warn_of_misspelt_argument(FindingLog& log, const detail::Tree& tree, const detail::Frame& call,
                               std::uint32_t source, std::string_view text, std::span<const Argument> arguments,
                               std::span<const Match> matches);

/// Points at a define of `name` that comes too late, or that a higher layer has hidden. False if there is none.
bool point_at_lost_define(Finding& finding, const detail::Store& store, const detail::Tree& tree,
                          std::string_view name);

/// The path that was probably meant, spelt to stand in for `path`, or an empty string.
std::string nearest_file(const detail::Store& store, const Folder& folder, std::string_view path);

/// Tells of a `%name` that no argument filled, at the call that should have passed it.
Finding unfilled_placeholder(const detail::Tree& tree, FrameRange placeholder, Severity severity);

/// Warns of matches that fill only the start of a longer placeholder.
void warn_of_eaten_placeholders(FindingLog& log, const detail::Tree& tree, const detail::Frame& call,
                                std::uint32_t source, std::string_view text, std::span<const Match> matches);

}  // namespace extkit

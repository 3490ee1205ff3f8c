#pragma once

// What to say to a modder about a call or an include that went wrong. All of this runs only when something did.

#include <string>
#include <string_view>

#include "expand/macro_table.hpp"
#include "expand/tracer.hpp"
#include "workspace/store.hpp"

namespace extkit {

Diagnostic wrong_encoding(const ParsedFile& file);
Diagnostic unreadable_file(std::string name, std::string_view cause);

/// The macro that `name` is most likely a misspelling of, or an empty view. With `surely`, only a sure typo counts.
std::string_view nearest_macro(const MacroTable& macros, std::string_view name, bool surely);

/// "did you mean `x`?", naming any foreign letter that makes `written` look just the same.
std::string did_you_mean(std::string_view written, std::string_view meant);

/// Points at a define of `name` that comes too late, or that a higher layer has hidden. False if there is none.
bool point_at_lost_define(Diagnostic& diagnostic, const detail::Store& store, const detail::Tree& tree,
                          std::string_view name);

/// The path that was probably meant, spelt to stand in for `path`, or an empty string.
std::string nearest_file(const detail::Store& store, const Folder& folder, std::string_view path);

/// For something that is missing while the layers beneath are not known, and that they may well supply.
void defer_to_base(Diagnostic& diagnostic, const detail::Store& store);

/// A `%name` that no argument filled, placed at the call that should have passed it.
Diagnostic unfilled_placeholder(const detail::Tree& tree, Tracer& tracer, FrameRange placeholder, Severity severity);

}  // namespace extkit

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace extkit {

/// What `diff -u` would say of two versions of `file`; empty if they are the same. It is made for reading: the text
/// becomes UTF-8, and control characters other than tabs and line ends are spelt out.
std::string unified_diff(std::string_view file, std::string_view before, std::string_view after, bool colour = false);

/// The same for `git apply` and `patch -p1`, with the file's own bytes. `file` is a relative path with `/` and no dots.
/// Without `before`, the patch makes the file.
std::string unified_patch(std::string_view file, std::optional<std::string_view> before, std::string_view after);

/// A patch for `git apply` that moves a file, and changes it if the texts differ.
std::string moving_patch(std::string_view from, std::string_view to, std::string_view before, std::string_view after);

}  // namespace extkit

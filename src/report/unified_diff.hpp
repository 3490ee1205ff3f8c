#pragma once

#include <string>
#include <string_view>

namespace extkit {

/// What `diff -u` would say of two versions of `file`; empty if they are the same. It is made for reading: the text
/// becomes UTF-8, and control characters other than tabs and line ends are spelt out.
std::string unified_diff(std::string_view file, std::string_view before, std::string_view after, bool colour = false);

}  // namespace extkit

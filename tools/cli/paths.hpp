#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace extkit::cli {

/// A path as the shell gave it, with `/` between the names.
std::string plain_path(std::string_view typed);

/// The files and folders that `*` and `?` in a path stand for, sorted, since Windows shells leave that to the program.
/// The path itself if it exists, has no wildcard or matches nothing.
std::vector<std::string> expand_wildcards(const std::string& path);

}  // namespace extkit::cli

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace extkit::cli {

/// Repairs a Windows command line in which a quoted folder ends in a backslash, as in `".\my mod\" --base auto`, which
/// PowerShell writes after tab completion. Windows would take `\"` for a quote within the argument, and join the rest
/// of the line to it. Quotes that do not follow the name of a folder stay as they are.
std::string close_quoted_folders(std::string_view command_line);

/// What is wrong with a path that has swallowed the arguments after it in that way; else nothing.
std::string joined_arguments_problem(std::string_view path);

/// A path as the shell gave it, with `/` between the names.
std::string plain_path(std::string_view typed);

/// The files and folders that `*` and `?` in a path stand for, sorted, since Windows shells leave that to the program.
/// The path itself if it exists, has no wildcard or matches nothing.
std::vector<std::string> expand_wildcards(const std::string& path);

}  // namespace extkit::cli

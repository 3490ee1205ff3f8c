#pragma once

// What the commands that read files have in common.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "extkit/check/project.hpp"
#include "extkit/document/workspace.hpp"

namespace extkit::cli {

/// Adds --base, --root, --standalone, --game and --flag.
void add_read_options(Command& command, ReadOptions& options);

/// Adds --format, which takes `text`, `json` and `others`. `format` starts as `text`.
void add_format_option(Command& command, std::string& format, const std::vector<std::string>& others = {});

/// Whether the path, the bases and the root are there. If not, says why: the status is then `unusable`.
bool can_open(Console& console, std::string_view path, const ReadOptions& options);

/// Paths with the same key can share a workspace.
std::string root_key(std::string_view path, const ReadOptions& options);

/// The `extkit.ext` of a path's tree, if any, with the command line's options over it. Nothing, after saying why, if it
/// has errors.
std::optional<Project> open_project(Console& console, std::string_view path, const ReadOptions& options);

/// For options that `open_project` has completed. Says which bases `auto` stands for.
Workspace workspace_for(Console& console, std::string_view path, const ReadOptions& options);

/// The workspace that a path of the command line belongs to. Every command opens its files through this.
/// Nothing, after saying why, if the path, a base or the root is not there: the status is then `unusable`.
std::optional<Workspace> open_workspace(Console& console, std::string_view path, const ReadOptions& options);

/// Whether a path is a folder, on disk or among the layers, or an archive.
bool names_many_files(const Workspace& workspace, std::string_view path);

/// Reads FILE as a root: a path, `res:/...`, or `-` for standard input. Nothing, after saying why, if it cannot be
/// opened: the status is then `unusable`. Pass the findings of the document, or of a loader, to `print_findings`.
std::optional<Document> read_document(Console& console, const Workspace& workspace, std::string_view file);

/// The same in the file's own workspace, whose findings it prints.
std::optional<Document> read_document(Console& console, std::string_view file, const ReadOptions& options);

/// Prints findings to standard error. The status is `failed` if one of them is an error.
Status print_findings(Console& console, std::span<const Finding> findings);

/// All of standard input. Nothing, after saying why, if there is more than `limit` bytes.
std::optional<std::string> read_input(Console& console, std::size_t limit = Limits().file_bytes);

}  // namespace extkit::cli

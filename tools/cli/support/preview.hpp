#pragma once

#include <string>
#include <string_view>

#include "cli/console.hpp"
#include "extkit/document/edit.hpp"

namespace extkit::cli {

/// What `--diff` prints for one file: text to read on a terminal, and elsewhere a patch that applies in the current
/// folder. A new file is shown as its changes from `before`, and in a patch it is made whole.
std::string diff_for(const Output& out, std::string_view path, std::string_view before, std::string_view after,
                     bool is_new = false);

/// The same for a file that moves from `source` to `target`.
std::string diff_for_move(const Output& out, const ChangedFile& file);

}  // namespace extkit::cli

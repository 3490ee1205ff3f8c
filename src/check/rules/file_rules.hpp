#pragma once

// The rules that look at one file as it is written, whoever includes it.

#include <vector>

#include "syntax/syntax_tree.hpp"

namespace extkit {

/// `for_the_game` says that the file lies under a `resource/` folder.
std::vector<Diagnostic> check_file(const ParsedFile& file, bool for_the_game);

}  // namespace extkit

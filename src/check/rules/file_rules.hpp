#pragma once

// The rules that look at one file as it is written, whoever includes it.

#include <string>
#include <vector>

#include "syntax/syntax_tree.hpp"

namespace extkit {

struct CheckedFile {
    std::vector<Diagnostic> diagnostics;
    std::string links;  ///< Its `written_links`, which are found in the same pass over its tokens.
};

/// `for_the_game` says that the file lies under a `resource/` folder.
CheckedFile check_file(const ParsedFile& file, bool for_the_game);

}  // namespace extkit

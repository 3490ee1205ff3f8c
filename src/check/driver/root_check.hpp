#pragma once

#include <memory>
#include <string>
#include <vector>

#include "check/context.hpp"
#include "syntax/syntax_tree.hpp"

namespace extkit {

struct RootFinding {
    Finding finding;
    std::string flag;  ///< The flag that has to be on for it, if any.
};

/// What checking one file as a root gave.
struct RootOutcome {
    bool as_fragment = false;
    bool has_includer = false;          ///< See `Root::has_includer`.
    std::vector<RootFinding> findings;  ///< Each once.
    std::vector<const File*> reached;   ///< What it includes, under any flag. Sorted by address.
};

/// Expands a root and runs the topics on it: as the options have it, and once more with each flag that it tests.
RootOutcome check_root(CheckRun& run, const File& file, const std::shared_ptr<const ParsedFile>& parsed,
                       bool as_fragment, bool has_includer = false);

}  // namespace extkit

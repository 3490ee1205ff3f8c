#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/driver/ignores.hpp"
#include "check/driver/root_check.hpp"
#include "index/include_graph.hpp"

namespace extkit {

/// What a `Checker` knows of one file.
struct FileState {
    const File* file = nullptr;
    bool is_target = false;  ///< The user asked for it to be checked.
    bool scanned = false;    ///< Whether the fields below, except `outcome`, are up to date.
    bool scanned_as_target = false;
    std::string name;                         ///< The name that findings give it. Set only for a target.
    Links links;                              ///< Held here until the include graph takes them.
    std::vector<Diagnostic> own_diagnostics;  ///< The diagnostics of the rules over its text.
    std::vector<Ignore> ignores;
    /// Set if it has been checked as a root since the last change to anything that it reads.
    std::optional<RootOutcome> outcome;
};

}  // namespace extkit

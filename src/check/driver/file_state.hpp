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
    bool scanned = false;    ///< What follows, but for `outcome`, is up to date.
    bool scanned_as_target = false;
    std::string name;                         ///< As findings have it. Only for a target.
    Links links;                              ///< Until the include graph takes them.
    std::vector<Diagnostic> own_diagnostics;  ///< Of the rules over its text.
    std::vector<Ignore> ignores;
    std::optional<RootOutcome> outcome;  ///< If it has been checked as a root since anything that it reads changed.
};

}  // namespace extkit

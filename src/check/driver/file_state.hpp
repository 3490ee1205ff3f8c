#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <tuple>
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
    bool is_passed_over = false;              ///< It is read only for its names, and what it includes does not count.
    bool is_root = false;                     ///< Targets are checked through it.
    bool is_unloaded = false;                 ///< It is a root that the game never reads.
    std::string name;                         ///< The name that findings give it. Set only for a target.
    Links links;                              ///< Held here until the include graph takes them.
    std::vector<Diagnostic> own_diagnostics;  ///< The diagnostics of the rules over its text.
    std::vector<Ignore> ignores;
    /// Set if it has been checked as a root since the last change to anything that it reads.
    std::shared_ptr<const RootOutcome> outcome;
    std::shared_ptr<const RootOutcome> discarded;  ///< The last that had sections, until a later one has.
    std::size_t read_in_epoch = 0;  ///< The last epoch of the `NameIndex` in which that asked for its symbols.
    std::shared_ptr<const Diagnostic> unloaded_note;
    std::vector<Occurrence> mod_occurrences;  ///< What the rules over the whole mod raised on it in the last run.

    /// Calls `visit` with all that has been raised on it as a root.
    template <typename Visit>
    void for_each_occurrence(Visit visit) const {
        if (is_root && outcome) std::ranges::for_each(outcome->occurrences, visit);
        std::ranges::for_each(mod_occurrences, visit);
    }
};

inline bool precedes_by_path(const FileState* a, const FileState* b) {
    return std::tie(a->file->path, a->name) < std::tie(b->file->path, b->name);
}

}  // namespace extkit

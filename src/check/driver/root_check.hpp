#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "check/context.hpp"
#include "check/driver/diagnostic_pool.hpp"
#include "syntax/syntax_tree.hpp"

namespace extkit {

/// How a file is treated when it is read as a root.
struct RootRole {
    bool is_fragment = false;   ///< See `Root::is_fragment`.
    bool has_includer = false;  ///< See `Root::has_includer`.

    friend bool operator==(RootRole, RootRole) = default;
};

/// The result of checking one file as a root.
struct RootOutcome {
    RootRole role;
    std::vector<Occurrence> occurrences;  ///< Each mistake once.
    std::vector<std::string> flags;       ///< Those that it tests, in the order in which they were switched on.
    std::vector<const File*> reached;     ///< What it includes, under any flag. Sorted by address.
    std::vector<Skipped> skipped;

    /// The flag that has to be on for an occurrence, if any.
    [[nodiscard]] std::string_view flag_of(const Occurrence& occurrence) const {
        return occurrence.round == 0 ? std::string_view() : flags[occurrence.round - 1];
    }
};

/// Expands a root and runs the topics on it: as the options have it, and once more with each flag that it tests.
RootOutcome check_root(CheckRun& run, const File& file, const std::shared_ptr<const ParsedFile>& parsed, RootRole role);

}  // namespace extkit

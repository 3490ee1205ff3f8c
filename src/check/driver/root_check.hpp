#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "check/context.hpp"
#include "check/driver/diagnostic_pool.hpp"
#include "expand/sections.hpp"
#include "schema/declaring_shapes.hpp"
#include "schema/symbols.hpp"
#include "syntax/syntax_tree.hpp"

namespace extkit {

/// How a file is treated when it is read as a root.
struct RootRole {
    bool is_fragment = false;                 ///< See `Root::is_fragment`.
    bool has_includer = false;                ///< See `Root::has_includer`.
    bool is_for_names = false;                ///< Only its symbols are wanted, so no rule runs.
    bool is_for_declarations = false;         ///< With `is_for_names`. See `RootSymbols::has_only_declarations`.
    const DeclaringShapes* sought = nullptr;  ///< With that, if only one kind is wanted.

    friend bool operator==(RootRole, RootRole) = default;
};

/// The result of checking one file as a root.
struct RootOutcome {
    RootRole role;
    std::vector<Occurrence> occurrences;  ///< Each mistake once.
    std::vector<std::string> flags;       ///< Those that it tests, in the order in which they were switched on.
    RootSymbols symbols;
    std::vector<Skipped> skipped;
    bool is_readable = true;
    std::shared_ptr<const Sections> sections;  ///< Null if it has none.

    [[nodiscard]] bool reaches(const File* file) const { return std::ranges::binary_search(symbols.reached, file); }

    /// The flag that has to be on for an occurrence, if any.
    [[nodiscard]] std::string_view flag_of(const Occurrence& occurrence) const {
        return occurrence.round == 0 || occurrence.round > flags.size() ? std::string_view()
                                                                        : flags[occurrence.round - 1];
    }
};

/// Expands a root and runs the topics on it: as the options have it, and once more with each flag that it tests.
/// It reads the file if `parsed` is null, and a script from the store. It gives null if the memory ran out. `earlier`
/// may be a reading with the same schema and options, of any text and layers, whose sections it then need not read.
std::shared_ptr<const RootOutcome> check_root(CheckRun& run, const File& file, std::shared_ptr<const ParsedFile> parsed,
                                              RootRole role, const RootOutcome* earlier = nullptr);

/// What to report for a root that runs out of memory even when it is read alone.
std::shared_ptr<const RootOutcome> out_of_memory(const File& file, RootRole role);

/// Whether the file is not in the extender format, but has a reader of its own.
bool has_own_reader(const Schema& schema, const File& file);

/// Whether the game reads such a file only through another, and none includes it.
inline bool is_unloaded(const RootSymbols& root) {
    return root.is_fragment && root.kind != nullptr && root.kind->is_unloaded;
}

/// A mistake in a file that nothing loads is no crash.
void soften_for_unloaded_file(Diagnostic& diagnostic);

}  // namespace extkit

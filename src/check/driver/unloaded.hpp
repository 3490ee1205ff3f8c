#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "check/context.hpp"
#include "index/include_graph.hpp"
#include "schema/symbols.hpp"

namespace extkit {

/// Recognises the roots that the game never reads.
class UnloadedFiles {
public:
    UnloadedFiles(CheckRun& run, const IncludeGraph& graph) : run_(run), graph_(graph) {}

    /// The note for a root, if nothing loads it.
    [[nodiscard]] std::optional<Diagnostic> note_for(const RootSymbols& root);

private:
    /// An include that was not resolved may still reach a file, through a placeholder or from the folder of a macro's
    /// caller.
    void add_unresolved_includes_of(const File* file);
    [[nodiscard]] bool may_be_included(const File& file);
    [[nodiscard]] bool knows_includers_of(const File& file) const;
    [[nodiscard]] bool is_backup(const RootSymbols& root) const;

    CheckRun& run_;
    const IncludeGraph& graph_;
    bool are_unresolved_known_ = false;  ///< Whether the next two have been filled.
    std::unordered_set<std::string_view> unresolved_names_;
    /// For a file name with placeholders: what stands before the first one in the path.
    std::unordered_set<std::string_view> unresolved_starts_;
};

}  // namespace extkit

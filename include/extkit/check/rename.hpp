#pragma once

// Renaming a declaration with all its uses. It is first planned, which touches nothing, and then written.

#include <string>
#include <string_view>
#include <vector>

#include "extkit/check/session.hpp"
#include "extkit/document/edit.hpp"

namespace extkit {

struct RenamedName {
    std::string kind;
    std::string before;
    std::string after;
};

struct RenamePlan {
    /// The name that was asked for, and then those that are named after it, such as its wrecks and its text.
    std::vector<RenamedName> names;
    /// Each is at `target`. Its text changes where it is.
    std::vector<ChangedFile> changed;
    /// Each moves from `source` to `target`, which are paths on disk, and its text may change too.
    std::vector<ChangedFile> moved;
};

/// Plans to rename a name of that kind: one of `CheckSession::name_kinds`, or `macro`. A name that belongs to a scene
/// or an entity is renamed only in the roots at or below `path`. The plan is verified by reading the changed roots
/// again.
///
/// It fails, with an empty plan and the place of each obstacle, if the new name is taken, a use is pasted from pieces,
/// a file that is not a loose one of the top layer would have to change, or anything else would change with the name.
/// The session goes on seeing the files as they are.
[[nodiscard]] Loaded<RenamePlan> plan_rename(CheckSession& session, std::string_view kind, std::string_view before,
                                             std::string_view after, std::string_view path = "res:/");

/// Adds all of a plan to a transaction.
void add_change(Transaction& transaction, const RenamePlan& plan);

}  // namespace extkit

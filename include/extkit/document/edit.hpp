#pragma once

// Changing values in files, and no other byte. An edit is first planned, which touches nothing, and then written.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/document/query.hpp"
#include "extkit/document/workspace.hpp"
#include "extkit/source/transaction.hpp"

namespace extkit {

/// What to do to each block that a query finds. Give either `values` or `times`.
struct ValueEdit {
    /// All of the block's new values, or one for `column`. Each is a number, a word or a string; a string may come
    /// without its quotes if it replaces one or is no word.
    std::vector<std::string> values;
    /// A number from 1, or a name such as `speed`. Blocks without that column are skipped. The playback rate of a
    /// strafe row is kept in step with its `speed`.
    std::string column;
    std::optional<double> times;  ///< Scales `column`. Arithmetic is wrapped, as in `(* (+ 1 2) 0.9)`.
    std::optional<int> decimals;  ///< Rounds what is scaled.
    /// Also change values that are written in macros and included files, for all their users.
    bool shared = false;
    /// The folder of a mod that gets a copy of each file that is not yet its own. If it exists, it should be the
    /// workspace's top layer.
    std::string into;

    /// What is wrong with this edit whatever it is applied to. Empty if nothing is. `plan_edit` reports it too.
    [[nodiscard]] std::string error() const;
};

struct ChangedValue {
    std::string path;        ///< The path of its block, as a query.
    std::size_t column = 0;  ///< From 1.
    std::string name;        ///< The name of the column, if it has one.
    Location location;       ///< Where it is written.
    std::string before;      ///< As written, in UTF-8. Empty if the value is added.
    std::string after;       ///< Empty if it is removed.
};

/// A value that changes although its own text does not, or that the query did not ask for.
struct EditEffect {
    /// `before` and `after` are expanded, and `location` is that of the block. Column 0 is the block's key.
    ChangedValue value;
    /// The root in which the value changes, if not the edited file. If there are several, this is the first.
    std::string root;
    /// The flags that are on, if it does not change under those of the workspace.
    std::optional<std::vector<std::string>> flags;
};

struct ChangedFile {
    std::string source;  ///< The file's name, as findings give it.
    std::string target;  ///< The path to write, which differs for a copy. Empty if the file is not on disk.
    std::string before;  ///< All its bytes.
    std::string after;
};

/// A planned edit. It holds no change at all if a finding is an error.
struct EditPlan {
    std::vector<ChangedValue> values;
    std::vector<ChangedFile> files;
    std::vector<Finding> findings;
    std::vector<EditEffect> effects;  ///< Every change that is not among `values`.

    [[nodiscard]] bool ok() const { return !has_errors(findings); }
};

/// Plans an edit of the file at `path`, and verifies it by expanding before and after under each flag that the text
/// tests. A `shared` edit of a file that others can include reads every root of the workspace. Safe to call from
/// several threads, like `Workspace::read`.
[[nodiscard]] EditPlan plan_edit(const Workspace& workspace, std::string_view path, const Query& query,
                                 const ValueEdit& edit);

/// The same for all files at or below `paths`, as one plan. Files in which the query finds nothing are left out.
[[nodiscard]] EditPlan plan_edits(const Workspace& workspace, const std::vector<std::string>& paths, const Query& query,
                                  const ValueEdit& edit);

/// Units that have the blocks of an edit too, but from a file that it leaves alone.
struct Unreached {
    Location location;               ///< The first such block of that file.
    std::vector<std::string> units;  ///< The files that get it.
};

/// Reads every entity of the workspace, if the plan changes a file that entities can include. Call it before writing.
[[nodiscard]] std::vector<Unreached> find_unreached(const Workspace& workspace, const Query& query,
                                                    const EditPlan& plan);

/// Adds a file of a plan to a transaction, so that all of the plan is written or none of it.
void add_change(Transaction& transaction, const ChangedFile& change);

/// Replaces one file atomically, unless it no longer holds `before`, or a copy would overwrite a file. Returns the
/// reason for a failure, or nothing. Call `Workspace::reload` to see the change.
[[nodiscard]] std::optional<Finding> write_change(const ChangedFile& change);

}  // namespace extkit

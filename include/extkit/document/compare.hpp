#pragma once

// What differs in meaning between two documents, or two trees of files.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/document/workspace.hpp"

namespace extkit {

/// It is valid as long as a `Node` of either document is.
struct Difference {
    enum class Kind : std::uint8_t {
        changed,  ///< The block's own values differ. What differs in its blocks is told apart.
        added,
        removed,
        moved,  ///< It has another place among its neighbours, which matters since later blocks win.
    };

    Kind kind = Kind::changed;
    std::string path;  ///< A query for `after`, or for `before` if that was removed. Empty for the top level.
    Node before;       ///< Empty if the block was added.
    Node after;        ///< Empty if it was removed.
};

[[nodiscard]] std::string_view to_string(Difference::Kind kind);

/// The differences below two blocks, usually the roots of two documents, in document order. Layout, comments, the
/// spelling of numbers, the letter case of keys and words, disabled blocks, and whether a value came from a macro or
/// an include make none. Safe to call from any thread.
[[nodiscard]] std::vector<Difference> compare(Node before, Node after);

/// The two versions of one file of a tree.
struct FileComparison {
    std::string name;                ///< Its path below the two folders, in lower case.
    std::optional<Document> before;  ///< Absent if the file is new.
    std::optional<Document> after;   ///< Absent if it is gone.
    std::vector<Difference> differences;
    /// The texts differ and could not be expanded in full, so there may be more differences.
    bool partial = false;
};

/// Reads each file below two folders as a root, and calls `report` for those that are new, gone, different or partial:
/// first the files that others include, then the rest, by name. A file that one side inherits from a layer beneath
/// counts as present there.
void compare_trees(const Workspace& before, std::string_view before_path, const Workspace& after,
                   std::string_view after_path, const std::function<void(const FileComparison&)>& report);

}  // namespace extkit

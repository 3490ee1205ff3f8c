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

/// One difference between two documents. It is valid as long as a `Node` of either document is.
struct Difference {
    enum class Kind : std::uint8_t {
        changed,  ///< The block's own values differ. Differences in its child blocks are reported separately.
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
/// spelling of numbers, the letter case of keys and words, disabled blocks, and whether a value came from a macro or an
/// include are not differences. Safe to call from any thread.
[[nodiscard]] std::vector<Difference> compare(Node before, Node after);

/// The two versions of one file of a tree.
struct FileComparison {
    std::string name;                ///< Its path below the two folders, in lower case.
    std::optional<Document> before;  ///< Absent if the file is new.
    std::optional<Document> after;   ///< Absent if it is gone.
    std::vector<Difference> differences;
    /// The texts differ and could not be expanded in full, so there may be more differences.
    bool partial = false;
    /// The flags that are on, if the differences do not show under those of the workspace.
    std::optional<std::vector<std::string>> flags;
    /// The file is not in the extender format, and its bytes differ. In a tree, such a file has empty documents.
    bool bytes_differ = false;
    std::string skipped;  ///< The parts of the file that were not compared, and why.
};

/// Compares two documents under each flag that they test, and calls `report` once for each set of flags that shows a
/// new difference. Each must come from its workspace, with no reload since. Returns false if the files are of another
/// format, and only their bytes were compared.
bool compare_documents(const Workspace& before, const Document& old_document, const Workspace& after,
                       const Document& new_document, const std::function<void(const FileComparison&)>& report);

/// Compares each file below two folders, as a root under each flag or else by its bytes, and calls `report` for those
/// that are new, gone, different, partial or skipped: first the files that others include, then the rest, by name. One
/// file may be reported several times. A file that one side inherits from a layer beneath counts as present there.
/// The name of a file that lies beside a mod's resources starts with `../`.
void compare_trees(const Workspace& before, std::string_view before_path, const Workspace& after,
                   std::string_view after_path, const std::function<void(const FileComparison&)>& report);

}  // namespace extkit

#pragma once

// The one way in which extkit writes files.

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "extkit/source/finding.hpp"

namespace extkit {

/// Changes to files on disk that are made all together or not at all. Nothing is touched before `commit`.
/// An object is for one thread at a time; any number of them may commit at once, in any number of processes.
class Transaction {
public:
    Transaction();
    Transaction(Transaction&& other) noexcept;
    Transaction& operator=(Transaction&& other) noexcept;
    ~Transaction();

    /// Gives an existing file new contents. `before` must be the very bytes that `after` was worked out from.
    /// Permissions stay, and a symbolic link stays a link to the changed file.
    void replace(std::string path, std::string before, std::string after);

    /// Makes a file that does not exist yet, and the folders on the way.
    void create(std::string path, std::string bytes);

    /// Deletes a file that still holds `before`. A symbolic link is refused.
    void remove(std::string path, std::string before);

    /// Writes every file, or none if one is read-only, no longer holds `before`, is in the way or cannot be written.
    /// Errors say why nothing was written; a warning names a file that was separated from its hard links. The
    /// transaction is empty afterwards.
    ///
    /// Another thread or a signal handler may set `*stop`. The commit then fails, unless files are being replaced
    /// already, which it finishes. A process that is killed outright leaves each file whole, but may leave some old and
    /// some new, and files named `extkit-*.temp`.
    [[nodiscard]] std::vector<Finding> commit(const std::atomic<bool>* stop = nullptr);

private:
    struct Changes;
    Changes& changes();

    std::unique_ptr<Changes> changes_;
};

}  // namespace extkit

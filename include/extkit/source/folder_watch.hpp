#pragma once

#include <memory>
#include <string>
#include <vector>

namespace extkit {

/// Finds changed files by comparing listings, which works alike on every system and on network drives. It starts no
/// thread: call `changes` from time to time, on one thread at a time.
class FolderWatch {
public:
    /// Watches the given files, and all files below the given folders, apart from folders whose name starts with a dot.
    explicit FolderWatch(std::vector<std::string> paths);
    FolderWatch(FolderWatch&& other) noexcept;
    FolderWatch& operator=(FolderWatch&& other) noexcept;
    ~FolderWatch();

    /// The files that have changed, appeared or gone since the last call, or since the watch was made.
    [[nodiscard]] std::vector<std::string> changes();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace extkit

#pragma once

// The platform-specific steps of a `Transaction`. A returned string is the reason for a failure, and is empty on
// success.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace extkit::disk_writing {

/// What a path leads to, with links followed.
struct FileState {
    bool exists = false;
    std::uint64_t hard_links = 0;
    std::string obstacle;  ///< Why it must not be replaced, if it exists.
};

FileState state_of(const std::string& path);

/// Makes a file with the permissions of `model`, if that exists, and flushes it. Leaves none behind if it fails.
[[nodiscard]] std::string write_new_file(const std::string& path, std::string_view bytes, const std::string& model);

/// In one step, whether or not `to` exists.
[[nodiscard]] std::string move_over(const std::string& from, const std::string& to);

[[nodiscard]] std::string remove_file(const std::string& path);

/// False if it did not make the folder, whose parent must exist. Sets `error` unless something has that name.
bool make_folder(const std::string& path, std::string& error);

void remove_empty_folder(const std::string& path);

/// Keeps other transactions, of this process or another, from replacing the same files. It is no file, and the system
/// releases it when the process dies.
class Lock {
public:
    Lock() = default;
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() { release(); }

    /// For paths with their links followed. It never waits, and holds nothing if it fails, so there is no deadlock.
    [[nodiscard]] bool try_acquire(std::span<const std::string_view> files);

private:
    void release();

#ifdef _WIN32
    void* mutex_ = nullptr;
#else
    std::vector<int> folders_;
#endif
};

}  // namespace extkit::disk_writing

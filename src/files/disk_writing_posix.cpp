#ifndef _WIN32

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "files/disk_writing.hpp"

namespace extkit::disk_writing {
namespace {

std::string last_error() {
    return lower(std::generic_category().message(errno));
}

bool write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

/// This is best effort: only root can change a file's owner, and some file systems have no permissions.
void copy_ownership(int file, const struct stat& old) {
    [[maybe_unused]] const bool owned =
        ::fchown(file, old.st_uid, old.st_gid) == 0 || ::fchown(file, static_cast<uid_t>(-1), old.st_gid) == 0;
    ::fchmod(file, old.st_mode & 07777U);
}

std::string_view common_folder(std::span<const std::string_view> files) {
    std::string_view folder = parent_of(files.front());
    for (const std::string_view file : files) {
        while (!is_within(file, folder)) folder = parent_of(folder.substr(0, folder.size() - 1));
    }
    return folder;
}

}  // namespace

FileState state_of(const std::string& path) {
    struct stat status = {};
    if (::stat(path.c_str(), &status) != 0) return {};
    FileState state = {.exists = true, .hard_links = status.st_nlink};
    if (!S_ISREG(status.st_mode)) {
        state.obstacle = "it is not a regular file";
    } else if ((status.st_mode & S_IWUSR) == 0) {  // `access` would let root through.
        state.obstacle = "it is read-only";
    } else if (::access(path.c_str(), W_OK) != 0) {
        state.obstacle = last_error();
    }
    return state;
}

std::string write_new_file(const std::string& path, std::string_view bytes, const std::string& model) {
    struct stat old = {};
    const bool has_model = ::stat(model.c_str(), &old) == 0;
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, has_model ? 0600 : 0666);
    if (file < 0) return last_error();
    if (has_model) copy_ownership(file, old);

    std::string error;
    // Some file systems report a full disk only on the flush.
    if (!write_all(file, bytes) || (::fsync(file) != 0 && errno != EINVAL)) error = last_error();
    if (::close(file) != 0 && error.empty()) error = last_error();
    if (!error.empty()) ::unlink(path.c_str());
    return error;
}

std::string move_over(const std::string& from, const std::string& to) {
    return std::rename(from.c_str(), to.c_str()) == 0 ? "" : last_error();
}

std::string remove_file(const std::string& path) {
    return ::unlink(path.c_str()) == 0 ? "" : last_error();
}

bool make_folder(const std::string& path, std::string& error) {
    if (::mkdir(path.c_str(), 0777) == 0) return true;
    if (errno != EEXIST) error = last_error();
    return false;
}

void remove_empty_folder(const std::string& path) {
    ::rmdir(path.c_str());
}

// The deepest folder that holds all the files is locked exclusively, and each folder above it shared. Two sets with a
// file in common then always collide, on the higher of their two folders, and it takes only a descriptor a level.
bool Lock::try_acquire(std::span<const std::string_view> files) {
    for (std::string_view folder = common_folder(files); !folder.empty();
         folder = parent_of(folder.substr(0, folder.size() - 1))) {
        const int opened = ::open(std::string(folder).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (opened < 0) continue;
        const int mode = folders_.empty() ? LOCK_EX : LOCK_SH;
        folders_.push_back(opened);
        // Any other error means that the file system has no locks. Comparing the bytes is then the only protection.
        if (::flock(opened, mode | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            release();
            return false;
        }
    }
    return true;
}

void Lock::release() {
    for (const int folder : folders_) {
        // A child that was forked meanwhile shares the lock, so closing alone might not end it.
        ::flock(folder, LOCK_UN);
        ::close(folder);
    }
    folders_.clear();
}

}  // namespace extkit::disk_writing

#endif

#ifndef _WIN32

#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "source/replace_file.hpp"

namespace extkit {
namespace {

std::error_code last_error() {
    return {errno, std::generic_category()};
}

bool write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

/// As far as we may: only root can give a file away, and some file systems have no permissions.
void copy_ownership(int file, const struct stat& old) {
    [[maybe_unused]] const bool owned =
        ::fchown(file, old.st_uid, old.st_gid) == 0 || ::fchown(file, static_cast<uid_t>(-1), old.st_gid) == 0;
    ::fchmod(file, old.st_mode & 07777U);
}

}  // namespace

std::error_code write_and_swap(const std::string& target, const std::string& spare, std::string_view bytes) {
    struct stat old = {};
    const bool exists = ::stat(target.c_str(), &old) == 0;
    if (exists && ::access(target.c_str(), W_OK) != 0) return last_error();
    const int file = ::open(spare.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    if (file < 0) return last_error();
    if (exists) copy_ownership(file, old);

    std::error_code error;
    // Some file systems tell of a full disk only on the flush.
    if (!write_all(file, bytes) || (::fsync(file) != 0 && errno != EINVAL)) error = last_error();
    if (::close(file) != 0 && !error) error = last_error();
    if (!error && std::rename(spare.c_str(), target.c_str()) != 0) error = last_error();
    if (error) ::unlink(spare.c_str());
    return error;
}

}  // namespace extkit

#endif
